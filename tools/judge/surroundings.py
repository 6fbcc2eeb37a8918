"""The commands `judge surroundings` and `judge render`."""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

from judge import (
    backend_arguments,
    backend_s3,
    mock,
    opentofu,
    organisation,
    terragrunt,
    terragrunt_render,
    vendoring,
)
from judge.proofs import Failed
from judge.store import Store

PROOFS = {
    "backends": backend_arguments.prove,
    "s3": backend_s3.prove,
    "vendor": vendoring.prove,
    "terragrunt": terragrunt.prove,
    "organisation": organisation.prove,
}


def install() -> None:
    mock.install()
    opentofu.install()
    terragrunt.install()


def prove(args: argparse.Namespace) -> int:
    failures = 0
    for name in args.only or PROOFS:
        start = time.monotonic()
        with tempfile.TemporaryDirectory() as scratch:
            try:
                verdict, said = "pass", PROOFS[name](args.folder.resolve(), Path(scratch), args.tool)
            except Failed as failure:
                verdict, said, failures = "failed", str(failure), failures + 1
        print(f"{verdict:8} {name}: {said} ({time.monotonic() - start:.0f} s)", flush=True)
    return int(failures > 0)


def render(args: argparse.Namespace) -> int:
    total: Counter[str] = Counter()
    with mock.running() as url:
        for repo in sorted(listing.parent for root in args.folders for listing in root.rglob(".judged")):
            tally, problems = terragrunt_render.judge(repo, args.tool, Store(url))
            total.update(tally)
            print(*problems, f"{repo.name}: {_summary(tally)}", sep="\n", flush=True)
    print(f"in all: {_summary(total)}")
    return 0 if 0 < total["right"] == total["units"] else 1


def _summary(tally: Counter[str]) -> str:
    rest = (f"{count} {what}" for what, count in tally.items() if what not in ("right", "units"))
    return f"{tally['right']}/{tally['units']} units render as expected; {', '.join(rest)}"
