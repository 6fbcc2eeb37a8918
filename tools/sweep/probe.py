"""Finds out what one release does with each argument of a type, by validating and planning generated code."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from sweep.plugin import UNKNOWN, Json, Plugin, Refused

Path = tuple[str, ...]

# Blocks nest deeper than this only in a few types, where they number thousands.
DEEPEST = 4

# Terraform's own, or never sent to the service.
LEFT_OUT = ("id", "timeouts", "tags_all")

NONSENSE = "no-such-value"
ALLOWED = re.compile(r"one of:? \[([^]]*)\]")
CONFLICT = re.compile(
    r'"([\w.]+)": conflicts with ([\w.]+)|"([\w.]+)": only one of `[^`]*` can be specified, but `([^`]*)`'
)
NEEDS_ONE = re.compile(r"one of `([^`]*)` must be specified")


def facts(plugin: Plugin, type_name: str, schema: Json) -> dict[str, Json]:
    """For each argument or block, by a path such as `site_config.always_on`, whichever of these were learnt.

    required   it must be written
    unset      what a plan has for it if it is not written: a value, None, or "(computed)"
    replaces   a change of it replaces the resource
    allowed    the only strings that it takes
    conflicts  the paths that may not be written with it
    needs_one  for a block, or for "" as the resource: one of these must be written in it
    """
    found: dict[str, Json] = {"": {"is_block": True}}
    for path, block in _blocks(schema, ()):
        probe = _Probe(plugin, type_name, schema, path)
        for name, member in _members(block).items():
            found[probe.dotted(name)] = {"required": _is_required(member), "is_block": "block" in member}
        for step in (probe.defaults, probe.replacements, probe.conflicts, probe.allowed_values):
            with suppress(Refused):
                for name, fact, value in step(block):
                    found[probe.dotted(name)][fact] = value
    return found


class _Probe:
    """Each configuration has only the blocks that lead to `path`, and what is required."""

    def __init__(self, plugin: Plugin, type_name: str, schema: Json, path: Path) -> None:
        self.plugin, self.type_name, self.schema, self.path = plugin, type_name, schema, path

    def dotted(self, name: str) -> str:
        return ".".join(filter(None, (*self.path, name)))

    def config(self, written: Json, required: Any = UNKNOWN) -> Json:
        return configuration(self.schema, self.path, written, required)

    def defaults(self, block: Json) -> Iterator[tuple[str, str, Any]]:
        try:
            planned, _ = self.plugin.plan(self.type_name, None, self.config({}))
        except Refused:  # some checks read an unknown value as an empty one, and others a missing one
            planned, _ = self.plugin.plan(self.type_name, None, self.config({}, required=_sample))
        for name in self.path:
            planned = planned[name]
            if not planned or planned == UNKNOWN:
                return
            planned = planned[0] if isinstance(planned, list) else planned
        for name, member in _members(block).items():
            if not _is_required(member):
                value = planned[name]
                is_inherited = value is not None and value == self.plugin.settings.get(name)  # as `region` is
                is_computed = (
                    isinstance(value, type(UNKNOWN))
                    or is_inherited
                    or (value is None and member.get("computed"))
                )
                is_plain = isinstance(value, str | int | float)
                yield name, "unset", "(computed)" if is_computed else value if is_plain else None

    def replacements(self, block: Json) -> Iterator[tuple[str, str, Any]]:
        """From an object in which each argument has a value, to one in which it is unknown."""
        names = [name for name, member in _members(block).items() if "type" in member]
        unknown, stored = self.config(dict.fromkeys(names, UNKNOWN)), {"id": "1"}
        stored = stored if "id" in self.schema["attributes"] else {}
        try:
            values = {name: _sample(block["attributes"][name]) for name in names}
            _, forcing = self.plugin.plan(self.type_name, self.config(values, _sample) | stored, unknown)
        except Refused:  # it has read a made-up value
            _, forcing = self.plugin.plan(self.type_name, self.config({}, None) | stored, unknown)
        # The path into a set ends at the set.
        for name in names:
            yield name, "replaces", self.dotted(name) in forcing

    def conflicts(self, block: Json) -> Iterator[tuple[str, str, Any]]:
        inside = "".join(f"{name}." for name in self.path)
        needed = {_plain(found) for error in self._errors({}) for found in NEEDS_ONE.findall(error)}
        own = (
            names for names in needed if all(n.rpartition(".")[0] == inside[:-1] for n in names.split(","))
        )
        yield "", "needs_one", sorted(own)
        # A provider names one conflict of each argument, so each round leaves out one that it has named.
        written = {name: _sample(member) for name, member in _members(block).items()}
        pairs: set[tuple[str, str]] = set()
        while (
            named := {pair for error in self._errors(written) for pair in _conflicts(error, inside)} - pairs
        ):
            pairs |= named
            written.pop(min((other for _, other in named if other in written), default=""), None)
        for name in _members(block):
            yield (
                name,
                "conflicts",
                sorted({b for a, b in pairs if a == name} | {a for a, b in pairs if b == name}),
            )

    def allowed_values(self, block: Json) -> Iterator[tuple[str, str, Any]]:
        known = set(self._errors({}))
        for name, member in _members(block).items():
            if member.get("type") in ("string", ["list", "string"], ["set", "string"]):
                errors = (
                    set(self._errors({name: NONSENSE if member["type"] == "string" else [NONSENSE]})) - known
                )
                lists = [found[1] for error in sorted(errors) if (found := ALLOWED.search(error))]
                if lists or not errors:
                    yield name, "allowed", sorted(_words(lists[0])) if lists else None

    def _errors(self, written: Json) -> list[str]:
        """A provider skips a block that holds an unknown value, so every value here is known."""
        return self.plugin.errors(self.type_name, self.config(written, _sample))


def configuration(block: Json, path: Path = (), written: Json | None = None, required: Any = UNKNOWN) -> Json:
    """A value of the block's type, with `written` in the nested block at `path`.

    `required` is the value of each required argument, or a function from its schema to that value.
    """
    value: Json = {}
    for name, attribute in block.get("attributes", {}).items():
        is_made = attribute.get("required") and callable(required)
        value[name] = required(attribute) if is_made else required if attribute.get("required") else None
    for name, nested in block.get("block_types", {}).items():
        if path[:1] == (name,):
            value[name] = _in_collection(nested, configuration(nested["block"], path[1:], written, required))
        elif nested.get("min_items"):
            value[name] = _in_collection(nested, configuration(nested["block"], required=required))
        else:
            value[name] = None if nested["nesting_mode"] == "single" else []
    return value if path else value | (written or {})


def _in_collection(nested: Json, value: Json) -> Any:
    return value if nested["nesting_mode"] == "single" else [value]


def _blocks(block: Json, path: Path) -> Iterator[tuple[Path, Json]]:
    yield path, block
    for name, member in _members(block).items():
        if "block" in member and len(path) < DEEPEST:
            yield from _blocks(member["block"], (*path, name))


def _members(block: Json) -> dict[str, Json]:
    """The arguments and blocks that code can write."""
    attributes = block.get("attributes", {}).items()
    settable = {
        name: member for name, member in attributes if member.get("optional") or member.get("required")
    }
    return {
        name: member
        for name, member in (settable | block.get("block_types", {})).items()
        if name not in LEFT_OUT
    }


def _is_required(member: Json) -> bool:
    return bool(member.get("required") or member.get("min_items"))


def _sample(member: Json) -> Any:
    """A known value of the member's type."""
    if "block" in member:
        return _in_collection(member, configuration(member["block"], required=_sample))
    match member.get("type"):
        case ["list" | "set", element]:
            return [_sample({"type": element})]
        case ["map", element]:
            return {"a": _sample({"type": element})}
        case ["object", types]:
            return dict.fromkeys(types)
        case scalar:
            return {"string": "a", "number": 1, "bool": True}.get(str(scalar))


def _conflicts(error: str, inside: str) -> Iterator[tuple[str, str]]:
    """The pairs of arguments of one block that an error names."""
    for found in CONFLICT.finditer(error):
        first, others = _plain(found[1] or found[3]), _plain(found[2] or found[4]).split(",")
        for other in others:
            pair = first.removeprefix(inside), other.removeprefix(inside)
            if (
                first != other
                and first.startswith(inside)
                and other.startswith(inside)
                and "." not in "".join(pair)
            ):
                yield pair


def _plain(path: str) -> str:
    """`settings.0.tier` without its index."""
    return re.sub(r"\.\d+", "", path)


def _words(listed: str) -> set[str]:
    """Later releases print `"a" "b"`, and earlier ones `a b`."""
    return {word for value in re.findall(r'"([^"]*)"', listed) or [listed] for word in value.split()}
