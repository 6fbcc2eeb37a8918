#!/usr/bin/env python3
"""Write the provider schemas that tflift embeds, rewrites/schema/data/NAME-MAJOR.txt.

Providers are installed from conda-forge with micromamba and asked for their schemas by
Terraform 1.x. Only the answers stay in the cache, so a second run downloads nothing.
docs/schemas.md describes the format.
"""

import argparse
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tools"))

from judge.toolchain import PROVIDERS, RELEASES  # noqa: E402

DATA = ROOT / "rewrites/schema/data"

# Embedded besides the releases that the judge runs.
ALSO_EMBEDDED = {"aws": ["3.74.1", "4.67.0"], "helm": ["2.17.0", "3.1.2"]}

# Read only to find `@M`: the newest build of each remaining later major on conda-forge.
COMPARED = {
    "archive": ["2.8.0"],
    "aws": ["5.100.0", "6.46.0"],
    "azuread": ["1.5.0", "2.53.1", "3.8.0"],
    "azurerm": ["2.99.0", "3.62.1", "4.74.0"],
    "cloudflare": ["2.8.0"],
    "dns": ["3.5.0"],
    "docker": ["3.9.0", "4.2.0"],
    "external": ["2.4.0"],
    "google": ["3.90.0", "4.84.0", "5.42.0", "6.49.2", "7.33.0"],
    "http": ["2.1.0", "3.6.0"],
    "kubernetes": ["2.38.0", "3.1.0"],
    "local": ["2.9.0"],
    "null": ["3.3.0"],
    "random": ["3.9.0"],
    "tls": ["3.1.0", "4.3.0"],
}

PRIMITIVES = {"string": "s", "number": "n", "bool": "b", "dynamic": "d"}
COLLECTIONS = {"list": "L", "set": "S", "map": "M", "single": "", "group": ""}

Json = dict[str, Any]
Body = dict[str, "Member"]


@dataclass(frozen=True)
class Member:
    """An attribute or nested block. With a `body`, `type` is only the collections around it."""

    flags: str
    type: str
    body: Body | None

    def shape(self) -> str:
        """What decides how the member is written in a configuration."""
        if "B" in self.flags:
            return "block"
        if self.type in ("L", "S"):
            return "sequence of objects"
        if self.type.startswith(("L", "S")):
            return "sequence"
        if self.type.startswith("M") or self.body is not None:
            return "mapping"
        return "dynamic" if self.type == "d" else "scalar"


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the provider schemas that tflift embeds.")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/tflift-schemas")
    parser.add_argument("providers", nargs="*", default=list(PROVIDERS), help="only these")
    arguments = parser.parse_args()
    cache: Path = arguments.cache.resolve()
    cache.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        for name in arguments.providers:
            _, judged = PROVIDERS[name]
            embedded = [judged, *ALSO_EMBEDDED.get(name, [])]
            schemas = {
                major(version): read_provider(fetch(name, version, cache, Path(scratch)))
                for version in embedded + COMPARED.get(name, [])
            }
            for own in map(major, embedded):
                later = {n: schema for n, schema in schemas.items() if n > own}
                path = DATA / f"{name}-{own}.txt"
                path.write_bytes(render(schemas[own], later).encode())
                print(path.relative_to(ROOT), flush=True)


def major(version: str) -> int:
    return int(version.partition(".")[0])


def fetch(name: str, version: str, cache: Path, scratch: Path) -> Json:
    """The schema of one release as Terraform prints it, from the cache if it is there."""
    saved = cache / f"{name}-{version}.json.gz"
    if not saved.exists():
        # Renaming keeps an interrupted run from leaving half a file in the cache.
        partial = scratch / saved.name
        partial.write_bytes(gzip.compress(ask_terraform(name, version, scratch), 1))
        partial.rename(saved)
    schemas: dict[str, Json] = json.loads(gzip.decompress(saved.read_bytes()))["provider_schemas"]
    (schema,) = schemas.values()
    return schema


def ask_terraform(name: str, version: str, scratch: Path) -> bytes:
    terraform = scratch / "terraform/bin/terraform"
    if not terraform.exists():
        install(f"terraform={RELEASES['1']}", scratch / "terraform")
    work = scratch / "provider"
    install(f"terraform-provider-{name}=={version}", work)

    # Packages differ in layout, and a provider runs under any address, so give them all one.
    binary = next(path for path in work.rglob(f"terraform-provider-{name}*") if is_program(path))
    folder = work / f"mirror/registry.terraform.io/hashicorp/{name}/{version}/linux_amd64"
    folder.mkdir(parents=True)
    (folder / f"terraform-provider-{name}_v{version}").hardlink_to(binary.resolve())
    (work / "main.tf").write_text(f'provider "{name}" {{}}\n')

    env = {"HOME": str(work), "CHECKPOINT_DISABLE": "1"}
    subprocess.check_output([terraform, "init", "-plugin-dir=mirror"], cwd=work, env=env)
    output = subprocess.check_output([terraform, "providers", "schema", "-json"], cwd=work, env=env)
    shutil.rmtree(work)
    return output


def install(package: str, prefix: Path) -> None:
    # A package cache beside the prefix is deleted with it; the downloads come to gigabytes.
    env = {**os.environ, "CONDA_PKGS_DIRS": str(prefix.parent / "packages")}
    command = ["micromamba", "create", "-qy", "--no-deps", "-c", "conda-forge", "-p", str(prefix)]
    subprocess.check_output([*command, package], env=env)


def is_program(path: Path) -> bool:
    return path.is_file() and os.access(path, os.X_OK)


def read_provider(schema: Json) -> dict[str, Body]:
    """The top-level blocks of a provider, by KEY."""
    blocks = {"provider": read_block(schema.get("provider", {}).get("block", {}))}
    for kind, section in (("resource", "resource_schemas"), ("data", "data_source_schemas")):
        for name, entry in schema.get(section, {}).items():
            blocks[f"{kind}.{name}"] = read_block(entry["block"])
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


def render(schema: dict[str, Body], later: dict[int, dict[str, Body]]) -> str:
    """The text of one file. `later` holds the schemas of later releases, by major."""
    nested: dict[str, str] = {}
    lines = {
        key: render_body(body, {n: s[key] for n, s in later.items() if key in s}, nested)
        for key, body in sorted(schema.items())
    }
    lines |= {key: members for members, key in nested.items()}
    return "".join(f"{key}\t{members}\n" for key, members in sorted(lines.items()))


def render_body(body: Body, later: dict[int, Body], nested: dict[str, str]) -> str:
    """The members of one line. Definitions that it refers to are given a KEY in `nested`."""
    words = []
    for name, member in sorted(body.items()):
        successors = {n: other[name] for n, other in later.items() if name in other}
        changes = [n for n, other in successors.items() if other.shape() != member.shape()]
        mark = f"@{min(changes)}" if changes else ""
        word = f"{name}:{member.flags}{mark}:{member.type}"
        if member.body is not None:
            bodies = {n: other.body for n, other in successors.items() if other.body}
            members = render_body(member.body, bodies, nested)
            word += nested.setdefault(members, f"#{len(nested)}")
        words.append(word)
    return " ".join(words)


if __name__ == "__main__":
    main()
