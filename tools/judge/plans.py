"""Make a plan, and list what it would really change."""

import json
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge import toolchain
from judge.values import same

Json = dict[str, Any]

UNKNOWN = "(known after apply)"


@dataclass(frozen=True)
class Change:
    address: str
    action: str
    values: dict[str, tuple[Any, Any]]  # for each path, such as `ebs.0.size`: before and after

    @property
    def subject(self) -> str:
        """The declaration as tflift's findings name it: without its module and index."""
        return re.sub(r"^(module\.[^.]+\.)*", "", re.sub(r"\[[^]]*\]", "", self.address))

    def __str__(self) -> str:
        values = (f" {path}: {_contrast(repr(old), repr(new))}" for path, (old, new) in self.values.items())
        return f"{self.address} {self.action}{','.join(values)}"


def _contrast(old: str, new: str) -> str:
    """Two values, from shortly before where they first differ."""
    start = max(len(os.path.commonprefix([old, new])) - 60, 0)
    return " -> ".join("..." * bool(start) + text[start : start + 120] for text in (old, new))


def make(line: str, module: Path) -> tuple[Json, str]:
    """The plan of an initialised module, or why there is none."""
    result = toolchain.terraform(line, module, "plan", "-out=judge.plan", "-parallelism=40")
    if result.returncode:
        return {}, toolchain.errors(result).strip()
    return json.loads(toolchain.terraform(line, module, "show", "-json", "judge.plan").stdout), ""


def managed(plan: Json) -> list[Json]:
    return [resource for resource in plan.get("resource_changes", []) if resource["mode"] == "managed"]


def changes(
    plan: Json,
    new_defaults: bool = False,
    doubted: Collection[str] | None = None,
    unproved: tuple[str, ...] = (),
) -> list[Change]:
    """With `new_defaults`, an update in place is no change if it only fills in what had no value.

    `doubted` takes that back for some, each given as `ADDRESS PATH`, and then `""` is no value either.
    What starts with an `unproved` `TYPE.PATH` is passed over. A path has no indexes in either.
    """
    found = []
    for resource in managed(plan):
        change = resource["change"]
        action = "/".join(change["actions"])
        values = {}
        if change["before"] is not None and change["after"] is not None:
            compared = _differences(change["before"], change["after"], change.get("after_unknown", {}), "")
            values = {path: (old, new) for path, old, new in compared}
        if new_defaults:
            for path, pair in list(values.items()):
                plain = ".".join(names(path))
                is_trusted = _is_filled_in(*pair)
                if doubted is not None:
                    is_doubted = any(own.startswith(f"{resource['address']} {plain}") for own in doubted)
                    is_trusted = _is_empty(pair[0]) and not is_doubted
                if is_trusted or f"{resource.get('type')}.{plain}".startswith(unproved):
                    del values[path]
        if forcing := {".".join(map(str, path)) for path in change.get("replace_paths", [])}:
            values = {path: pair for path, pair in values.items() if path.startswith(tuple(forcing))}
            action += f" for {', '.join(sorted(forcing))}"
        if action not in ("no-op", "forget") and (values or action != "update" or not new_defaults):
            found.append(Change(resource["address"], action, values))
    return found


def changed_outputs(plan: Json, before: Json) -> list[Change]:
    planned = plan["planned_values"].get("outputs", {})
    pairs = {name: (old, planned.get(name, {}).get("value", UNKNOWN)) for name, old in before.items()}
    # What makes an output unknown is listed itself.
    changed = {
        name: (old, new) for name, (old, new) in pairs.items() if new != UNKNOWN and not same(old, new)
    }
    return [Change(f"output.{name}", "changes", {"value": pair}) for name, pair in changed.items()]


def names(path: str) -> list[str]:
    return [name for name in path.split(".") if not name.isdigit()]


def _is_filled_in(old: Any, new: Any) -> bool:
    return old is None or (_is_empty(old) and _is_empty(new))


def _is_empty(value: Any) -> bool:
    """0.11 states hold `timeouts` as an object of nulls."""
    return value in (None, "", []) or (isinstance(value, dict) and all(v is None for v in value.values()))


def _differences(old: Any, new: Any, unknown: Any, path: str) -> Iterator[tuple[str, Any, Any]]:
    if unknown is True:
        yield path[:-1], old, UNKNOWN
    elif isinstance(old, dict) and isinstance(new, dict):
        if _has_other_keys(old, new, unknown) and path:
            yield path[:-1], old, new
            return
        for key in sorted(old.keys() | new.keys()):
            yield from _differences(old.get(key), new.get(key), (unknown or {}).get(key), f"{path}{key}.")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(pair[0], pair[1], unknown[index] if unknown else None, f"{path}{index}.")
    elif old != new:
        yield path[:-1], old, new


def _has_other_keys(old: Json, new: Json, unknown: Json | None) -> bool:
    """Only a map gains or loses keys, and a new tag must not pass for a default that is filled in."""
    return old.keys() != new.keys() | (unknown or {}).keys()
