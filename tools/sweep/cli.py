"""List what changed in each argument between a provider's releases. See README.md."""

import argparse
import hashlib
import json
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from judge import isolation, toolchain
from judge.echo import server
from schemas import releases
from sweep import probe, rows
from sweep.plugin import Json, Plugin

TABLES = Path(__file__).resolve().parents[2] / "testdata/sweep"
PROVIDERS = ("aws", "azurerm", "google")
COMMON_SHARE = 0.95

# A provider must be configured before it plans. Those of Azure and Google log in to the echo.
SETTINGS: dict[str, Json] = {
    "aws": {"region": "us-east-1", "access_key": "made-up", "secret_key": "made-up", "max_retries": 1}
    | dict.fromkeys(
        ("skip_credentials_validation", "skip_requesting_account_id", "skip_get_ec2_platforms"), True
    ),
    "azurerm": {},
    "google": {"project": "shop", "region": "europe-west1", "zone": "europe-west1-b"},
}


def count_types(args: argparse.Namespace) -> None:
    header = re.compile(rb'^\s*resource\s+"?((?:aws|azurerm|google)_\w+)"?\s', re.M)
    files = (file for folder in args.folders for file in folder.rglob("*.tf") if file.is_file())
    counts = Counter(name.decode() for file in files for name in header.findall(file.read_bytes()))
    ordered = sorted(counts, key=lambda name: (name.split("_")[0], -counts[name], name))
    (TABLES / "blocks.tsv").write_text("".join(f"{name}\t{counts[name]}\n" for name in ordered))


def common_types(provider: str) -> list[str]:
    """The most used types, up to the one with which they make up COMMON_SHARE of the provider's blocks."""
    lines = (line.split("\t") for line in (TABLES / "blocks.tsv").read_text().splitlines())
    counts = {name: int(count) for name, count in lines if name.startswith(f"{provider}_")}
    common: list[str] = []
    for name in counts:
        if sum(counts[other] for other in common) < COMMON_SHARE * sum(counts.values()):
            common.append(name)
    return common


def swept_types(provider: str) -> set[str]:
    """The common types, and those that are rarer in the manifests but hold data or face the internet."""
    others = (TABLES / "other-types.txt").read_text().split()
    return {*common_types(provider), *(name for name in others if name.startswith(f"{provider}_"))}


def sweep(args: argparse.Namespace) -> None:
    versions = releases.EMBEDDED[args.provider]
    schemas = {version: releases.schema(args.provider, version) for version in versions}
    isolation.leave_the_network()
    every = {name for schema in schemas.values() for name in schema["resource_schemas"]}
    names = sorted(every if args.all else args.type or swept_types(args.provider))
    facts = {version: _facts(args.provider, version, schemas[version], names) for version in versions}
    for name in names:
        for old, new in pairwise(versions):
            if name in facts[old] and name in facts[new]:
                for row in rows.between(name, int(new.split(".")[0]), facts[old][name], facts[new][name]):
                    print(*row, sep="\t")


def _facts(provider: str, version: str, schema: Json, names: list[str]) -> dict[str, dict[str, Json]]:
    """A release never changes, so its answers are kept for as long as the questions stay the same."""
    questions = hashlib.sha256(Path(probe.__file__).read_bytes()).hexdigest()[:12]
    cache = releases.CACHE / f"{provider}-{version}-facts-{questions}.json"
    known: dict[str, dict[str, Json]] = json.loads(cache.read_text()) if cache.exists() else {}
    if missing := [name for name in names if name in schema["resource_schemas"] and name not in known]:
        block = schema["provider"]["block"]
        needs_features = provider == "azurerm" and not version.startswith("1.")
        settings = probe.configuration(block, ("features",) if needs_features else ())
        settings |= {name: value for name, value in SETTINGS[provider].items() if name in settings}
        with server.serving() as cloud:
            plugin = Plugin(
                releases.program(provider, version), settings, toolchain.ENV | cloud.environment()
            )
            try:
                for name in missing:
                    known[name] = probe.facts(plugin, name, schema["resource_schemas"][name]["block"])
            finally:
                plugin.stop()
                cache.write_text(json.dumps(known))
    return known


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    count = commands.add_parser("count", help="count the resource blocks under the folders, into blocks.tsv")
    count.add_argument("folders", nargs="+", type=Path)
    count.set_defaults(run=count_types)
    listing = commands.add_parser("rows", help="print the changes of a provider's common types")
    listing.add_argument("provider", choices=PROVIDERS)
    listing.add_argument("--all", action="store_true", help="of every type")
    listing.add_argument("--type", action="append", help="of this type")
    listing.set_defaults(run=sweep)
    args = parser.parse_args()
    args.run(args)
