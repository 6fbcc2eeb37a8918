#!/usr/bin/env python3
"""Write the provider schemas that tflift embeds, rewrites/schema/data/NAME.txt.

One table holds all the embedded releases of a provider. docs/schemas.md describes the format.
"""

import argparse
import sys
from pathlib import Path
from string import ascii_lowercase

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tools"))

from schemas.members import Body, read_provider  # noqa: E402
from schemas.releases import EMBEDDED, schema  # noqa: E402

DATA = ROOT / "rewrites/schema/data"


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the provider schemas that tflift embeds.")
    parser.add_argument("providers", nargs="*", default=list(EMBEDDED), help="only these")
    for name in parser.parse_args().providers:
        path = DATA / f"{name}.txt"
        releases = {version: read_provider(schema(name, version)) for version in EMBEDDED[name]}
        path.write_bytes(render(releases).encode())
        print(path.relative_to(ROOT), flush=True)


def render(releases: dict[str, dict[str, Body]]) -> str:
    """The text of one table. `releases` holds each release's top-level blocks, oldest first."""
    by_letter = dict(zip(ascii_lowercase, releases.values(), strict=False))
    nested: dict[str, str] = {}
    lines = {}
    for key in sorted({key for blocks in releases.values() for key in blocks}):
        bodies = {letter: blocks[key] for letter, blocks in by_letter.items() if key in blocks}
        lines[key] = f"{mark(''.join(bodies), ''.join(by_letter))} {render_body(bodies, nested)}".strip()
    lines |= {key: members for members, key in nested.items()}
    rows = "".join(f"{key}\t{members}\n" for key, members in sorted(lines.items()))
    return f"{' '.join(releases)}\n{rows}"


def render_body(bodies: dict[str, Body], nested: dict[str, str]) -> str:
    """The members of one block in all its releases. Blocks inside it are given a KEY in `nested`."""
    words = []
    for name in sorted({name for body in bodies.values() for name in body}):
        members = {letter: body[name] for letter, body in bodies.items() if name in body}
        inner = {letter: member.body for letter, member in members.items() if member.body is not None}
        key = nested.setdefault(render_body(inner, nested), f"#{len(nested)}") if inner else ""
        forms: dict[str, str] = {}
        for letter, member in members.items():
            form = f"{name}:{member.flags}:{member.type}{key if letter in inner else ''}"
            forms[form] = forms.get(form, "") + letter
        words += [form + mark(letters, "".join(bodies)) for form, letters in forms.items()]
    return " ".join(words)


def mark(letters: str, of_parent: str) -> str:
    return "" if letters == of_parent else f"@{letters}"


if __name__ == "__main__":
    main()
