"""Compares what two releases of a provider send for the same code.

A value that the old release sent unasked is in no schema, and a plan may not show its loss.
"""

import re
from collections.abc import Iterator
from typing import Any

from judge.echo.server import Cloud

# For each object, by its kind and name, the values in the first request that wrote it.
Written = dict[str, dict[str, Any]]


def written(cloud: Cloud) -> Written:
    found: Written = {}
    for request, _ in cloud.log:
        if request.method in ("PUT", "POST") and request.body:
            name = request.body.get("name", "") if request.method == "POST" else ""
            steps = [*request.path.lower().split("/"), *str(name).split("/")[-1:] * bool(name)]
            found.setdefault("/".join(steps[-2:]), dict(_leaves(request.body, "")))
    return found


def differences(old: Written, new: Written) -> Iterator[str]:
    """The values that the old release sent, and that the new one changes or leaves out."""
    for name in sorted(old.keys() & new.keys()):
        for path, was in old[name].items():
            now = new[name].get(path)
            if (was or was is False or now) and _plain(was) != _plain(now):
                yield f"{name} {path}: {was!r} -> {now!r}"


def _leaves(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{path}{key}.")
    elif value is not None:
        yield path[:-1], value


def _plain(value: Any) -> str:
    """The same for a link in any API version, and for a word in any case."""
    return re.sub(r"^.*?(?=projects/)", "", str(value)).lower()
