"""Compares what two releases do with a type's arguments."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from sweep.plugin import Json


class Row(NamedTuple):
    type_name: str
    path: str
    major: int  # the later of the two releases
    change: str
    detail: str


def between(type_name: str, major: int, old: dict[str, Json], new: dict[str, Json]) -> Iterator[Row]:
    for path, now in sorted(new.items()):
        # Old code has no new block, so what is inside one cannot matter to it.
        if old.get(path.rpartition(".")[0], {}).get("is_block"):
            changes = _changes(old[path], now, old, path) if path in old else [_novelty(now)]
            yield from (Row(type_name, path, major, *change) for change in changes)


def _novelty(now: Json) -> tuple[str, str]:
    replaces = ", replaces" * bool(now.get("replaces"))
    if now["required"]:
        return "new-required", replaces[2:]
    if "unset" not in now and not now["is_block"]:
        return "new-unprobed", replaces[2:]
    if now.get("unset") == "(computed)":
        return "new-computed", ""
    if now.get("unset") is not None:
        return "new-default", json.dumps(now["unset"]) + replaces
    return ("new-replaces" if replaces else "new-optional"), ""


def _changes(was: Json, now: Json, old: dict[str, Json], path: str) -> Iterator[tuple[str, str]]:
    def differs(fact: str) -> bool:
        return fact in was and fact in now and was[fact] != now[fact]

    if differs("required") and now["required"]:
        yield "required", f"was {json.dumps(was.get('unset'))}"
    if differs("unset"):
        kind = "now-computed" if now["unset"] == "(computed)" else "default"
        yield kind, f"{json.dumps(was['unset'])} to {json.dumps(now['unset'])}"
    if differs("replaces"):
        yield ("replaces" if now["replaces"] else "in-place"), ""
    if differs("allowed") and now["allowed"] is not None:
        if was["allowed"] is None:
            yield "checked", " ".join(now["allowed"])[:200]
        elif gone := sorted(set(was["allowed"]) - set(now["allowed"])):
            yield "values", "without " + " ".join(gone)[:200]
    inside = path[: path.rfind(".") + 1]
    added = set(now.get("conflicts", [])) - set(was.get("conflicts", []))
    # Each pair is listed once, and only if old code could write both.
    if differs("conflicts") and (
        others := sorted(n for n in added if inside + n in old and inside + n > path)
    ):
        yield "conflicts", " ".join(others)
    if differs("needs_one") and now["needs_one"] and not was["needs_one"]:
        yield "needs-one", "; ".join(names.replace(f"{path}.", "") for names in now["needs_one"])[:200]
