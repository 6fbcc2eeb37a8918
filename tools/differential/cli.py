"""Test a migrator on random Terraform 0.11 expressions. See README.md."""

import argparse
import os
import sys
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial

from differential import compare, generate, report, shrink
from differential.migration import Migrator
from differential.outside import Outside
from differential.tree import Probe
from judge import isolation, migrators, toolchain

# Below this, starting Terraform dominates; above it, 0.11's graph does.
BATCH = 200


def main() -> int:
    args = _parser().parse_args()
    toolchain.install()
    isolation.leave_the_network()
    args.migrator = Migrator(args.tool, Outside(args.outside), args.assume_nothing)
    for target in args.targets:
        compare.check_setup(args.migrator, target)
    pool = ThreadPoolExecutor(args.jobs)
    try:
        totals = _explore(args, pool)
        groups = report.grouped(_shrink(totals.unreported, args, pool))
    finally:
        pool.shutdown(cancel_futures=True)
    for group in groups[: args.show]:
        print(report.describe(group))
    print(totals)
    return 1 if totals.unreported else 0


def _explore(args: argparse.Namespace, pool: Executor) -> report.Totals:
    def run(number: int, count: int) -> list[compare.Result]:
        # Providers are slow to start, so resources are gathered in every eighth batch.
        probes = generate.probes(f"{args.seed}/{number}", count, number % 8 == 1, args.migrator.outside)
        return compare.compare(probes, args.migrator, args.targets)

    totals, batches = report.Totals(), 0
    # Later turns make up for what 0.11 rejected.
    while (missing := args.expressions - totals.compared) > 0:
        counts = [min(BATCH, missing - start + 10) for start in range(0, missing, BATCH)]
        numbers = range(batches, batches + len(counts))
        for count, results in zip(counts, pool.map(run, numbers, counts), strict=True):
            totals.add(count, results)
            if sys.stderr.isatty():
                print(
                    f"{totals.compared} compared, {len(totals.unreported)} differ", end="\r", file=sys.stderr
                )
        if not totals.compared:
            raise SystemExit("Terraform 0.11 evaluated nothing; check the installation with `judge setup`")
        batches += len(counts)
    return totals


def _shrink(found: list[compare.Result], args: argparse.Namespace, pool: Executor) -> list[compare.Result]:
    def run(target: str, probes: list[Probe]) -> list[compare.Result]:
        batches = [probes[start : start + BATCH] for start in range(0, len(probes), BATCH)]
        results = pool.map(lambda batch: compare.compare(batch, args.migrator, [target]), batches)
        return [result for batch in results for result in batch]

    # Several turn out to be one kind once they are small, so shrink more than will be shown.
    chosen = [group[0] for group in report.grouped(found)[: 2 * args.show]]
    shrunk = []
    for target in args.targets:
        shrunk += shrink.shrink([r for r in chosen if r.target == target], partial(run, target))
    return shrunk


def _targets(text: str) -> list[str]:
    if not set(text.split(",")) <= {"0.12", "0.13", "1"}:
        raise argparse.ArgumentTypeError("choose from 0.12, 0.13 and 1, separated by commas")
    return text.split(",")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--tool", required=True, type=migrators.locate, help="a tflift binary, or: official, none")
    add("--seed", type=int, default=1)
    add("--expressions", type=int, default=1000, help="compare at least this many (default: 1000)")
    add("--jobs", type=int, default=os.cpu_count())
    add("--targets", type=_targets, default=["0.12", "1"], help="default: 0.12,1")
    add(
        "--outside",
        choices=[each.value for each in Outside],
        default="nothing",
        help="what the tool is not shown",
    )
    add("--assume-nothing", action="store_true", help="give the tool this option")
    add("--show", type=int, default=12, help="how many kinds of difference to shrink and print (default: 12)")
    return parser
