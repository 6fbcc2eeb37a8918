"""What the echo's services share: a request, a reply, and the values that a service fills in."""

import copy
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Request:
    method: str
    host: str
    path: str
    query: dict[str, str] = field(default_factory=dict)
    body: Json = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)
    text: str = ""  # the body as it came, for a service that takes XML


@dataclass(frozen=True)
class Reply:
    body: Json | str  # text is XML
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


def service_values(name: str) -> dict[str, Json]:
    """For each kind of object in NAME.toml, its documented defaults and its placeholders together."""
    tables = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text())
    return patched(tables["placeholder"], tables["documented"])


def fill(target: Json, defaults: Json) -> Json:
    """Add to `target` what it lacks. A default of the form `[{...}]` is for each object of a list."""
    for key, default in defaults.items():
        is_for_each = isinstance(default, list) and bool(default) and isinstance(default[0], dict)
        if is_for_each:
            for element in target.get(key) or []:
                fill(element, default[0])
        elif isinstance(default, dict):
            target[key] = fill(target.get(key) or {}, default)
        elif target.get(key) in (None, ""):
            target[key] = copy.deepcopy(default)
    return target


def patched(stored: Json, patch: Json) -> Json:
    """`stored` after a JSON merge patch."""
    result = dict(stored)
    for key, value in patch.items():
        is_nested = isinstance(value, dict) and isinstance(stored.get(key), dict)
        result[key] = patched(stored[key], value) if is_nested else value
    return result


def without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [without_nulls(inner) for inner in value if inner is not None]
    return value
