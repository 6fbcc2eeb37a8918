#!/usr/bin/env python3
"""List what a provider's later major release drops, retypes, requires or makes read-only.

The list is where the recipes in rewrites/recipes start; the provider's upgrade guide has the rest.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from schemas.members import Body, Member, read_provider
from schemas.releases import EMBEDDED, schema


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("provider", choices=EMBEDDED)
    parser.add_argument("old", type=int, help="a major release")
    parser.add_argument("new", type=int, help="a later major release")
    parser.add_argument("prefixes", nargs="*", help="only the types that start with one of these")
    parser.add_argument("--since", type=int, help="only the types that this major release had already")
    arguments = parser.parse_intermixed_args()

    old, new = blocks(arguments.provider, arguments.old), blocks(arguments.provider, arguments.new)
    wanted = old if arguments.since is None else blocks(arguments.provider, arguments.since)
    for key in sorted(old.keys() & wanted.keys()):
        if key.removeprefix("data.").removeprefix("resource.").startswith(tuple(arguments.prefixes) or ""):
            changes = list(compare(old[key], new[key], "")) if key in new else ["the type is gone"]
            if changes:
                print(key.removeprefix("resource."), *changes, sep="\n    ")


def blocks(provider: str, major: int) -> dict[str, Body]:
    versions = [version for version in EMBEDDED[provider] if version.startswith(f"{major}.")]
    if not versions:
        raise SystemExit(f"the releases of {provider} are {', '.join(EMBEDDED[provider])}")
    return read_provider(schema(provider, versions[-1]))


def compare(old: Body, new: Body, path: str) -> Iterator[str]:
    """One line for each breaking change. Where a member is gone, the new ones are listed too."""
    for name, member in sorted(old.items()):
        if name not in new:
            yield f"- {path}{name} {describe(member)}"
            continue
        successor = new[name]
        stricter = set("RC1") & (set(successor.flags) - set(member.flags))
        if stricter or successor.type != member.type or ("B" in member.flags) != ("B" in successor.flags):
            yield f"~ {path}{name} {describe(member)} -> {describe(successor)}"
        if member.body is not None and successor.body is not None:
            yield from compare(member.body, successor.body, f"{path}{name}.")
    added = sorted(new.keys() - old.keys())
    yield from (f"! {path}{name} {describe(new[name])}" for name in added if "R" in new[name].flags)
    if added and old.keys() - new.keys():
        yield f"+ {path}{{{', '.join(added)}}}"


def describe(member: Member) -> str:
    words = {"B": "block", "R": "required", "C": "read-only", "1": "at most one", "D": "deprecated"}
    kinds = {"s": "string", "n": "number", "b": "bool", "d": "any", "L": "list", "S": "set", "M": "map"}
    type_ = " of ".join([kinds[letter] for letter in member.type] + ["object"] * (member.body is not None))
    return f"({', '.join([type_, *(words[flag] for flag in member.flags if flag in words)])})"


if __name__ == "__main__":
    main()
