"""A provider's schema, reduced to what tflift needs. docs/schemas.md explains the letters."""

from dataclasses import dataclass
from typing import Any

from schemas.releases import Json

PRIMITIVES = {"string": "s", "number": "n", "bool": "b", "dynamic": "d"}
COLLECTIONS = {"list": "L", "set": "S", "map": "M", "single": "", "group": ""}

# The member that stands for a type itself, where that is deprecated.
ITSELF = "!"

Body = dict[str, "Member"]


@dataclass(frozen=True)
class Member:
    """An attribute or nested block. With a `body`, `type` is only the collections around it."""

    flags: str
    type: str
    body: Body | None


def read_provider(schema: Json) -> dict[str, Body]:
    """The top-level blocks of a provider, by KEY."""
    blocks = {"provider": read_block(schema.get("provider", {}).get("block", {}))}
    for kind, section in (("resource", "resource_schemas"), ("data", "data_source_schemas")):
        for name, entry in schema.get(section, {}).items():
            blocks[f"{kind}.{name}"] = read_block(entry["block"])
            if entry["block"].get("deprecated"):
                blocks[f"{kind}.{name}"][ITSELF] = Member("D", "b", None)
    return blocks


def read_block(block: Json) -> Body:
    body = {name: read_attribute(entry) for name, entry in block.get("attributes", {}).items()}
    for name, entry in block.get("block_types", {}).items():
        inner = entry.get("block", {})
        flags = letters(
            ("B", True),
            ("R", entry.get("min_items", 0) >= 1),
            ("1", entry.get("max_items") == 1),
            ("D", inner.get("deprecated")),
        )
        body[name] = Member(flags, COLLECTIONS[entry["nesting_mode"]], read_block(inner))
    return body


def read_attribute(attribute: Json) -> Member:
    nested = attribute.get("nested_type", {})
    flags = letters(
        ("R", attribute.get("required")),
        ("C", attribute.get("computed") and not attribute.get("optional")),
        ("S", attribute.get("sensitive")),
        ("1", nested.get("max_items") == 1),
        ("N", nested),
        ("D", attribute.get("deprecated")),
    )
    if nested:
        return Member(flags, COLLECTIONS[nested["nesting_mode"]], read_block(nested))
    return Member(flags, *read_type(attribute["type"]))


def read_type(value: str | list[Any]) -> tuple[str, Body | None]:
    if isinstance(value, str):
        return PRIMITIVES[value], None
    if value[0] == "object":
        return "", {name: Member("", *read_type(inner)) for name, inner in value[1].items()}
    element, body = read_type(value[1])
    return COLLECTIONS[value[0]] + element, body


def letters(*flags: tuple[str, object]) -> str:
    return "".join(letter for letter, applies in flags if applies)
