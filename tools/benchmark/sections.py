"""Each section yields rows: what was run, what it cost, and a remark."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from benchmark import estate, inputs, measure, organisation, states, synthetic
from benchmark.measure import Cost
from judge import toolchain
from judge.trees import copy_writable

ROOT = Path(__file__).resolve().parents[2]
FLOOR = ROOT / "target/release/examples/parse_floor"

# Real repositories hold files that never parsed, which make tflift exit with 2.
ANY_OUTCOME = (0, 1, 2)

Rows = Iterator[tuple[str, Cost, str]]


@dataclass
class Bench:
    tool: str
    corpus: Path
    runs: int
    sample: int
    size: int

    def dry_run(self, *args: str | Path, accept: tuple[int, ...] = ANY_OUTCOME) -> Cost:
        return measure.repeated([self.tool, *args], self.runs, accept)

    @cached_property
    def baseline(self) -> Cost:
        return self.dry_run(self.corpus)


def corpus(bench: Bench, _: Path) -> Rows:
    files = inputs.terraform_files(bench.corpus)
    size = f"{len(files)} files, {sum(file.stat().st_size for file in files) / 1e6:.1f} MB"
    yield "`tflift CORPUS`", bench.baseline, size
    yield "`tflift --jobs 1 CORPUS`", bench.dry_run("--jobs", "1", bench.corpus), ""
    yield "`tflift --target 1 CORPUS`", bench.dry_run("--target", "1", bench.corpus), ""
    upgraded = bench.dry_run("--providers", "latest", bench.corpus)
    yield (
        "`tflift --providers latest CORPUS`",
        upgraded,
        f"{upgraded.wall / bench.baseline.wall:.2f} times the first row",
    )


def fmt(bench: Bench, scratch: Path) -> Rows:
    tree = scratch / "migrated"
    copy_writable(bench.corpus, tree)
    measure.once([bench.tool, "--write", "--target", "1", tree], accept=ANY_OUTCOME)
    # It exits with 3 when a file is not formatted, and with 2 when one does not parse.
    cost = measure.repeated([_terraform("1"), "fmt", "-check", "-recursive", tree], bench.runs, (0, 2, 3))
    what = f"`terraform fmt -check -recursive` {toolchain.RELEASES['1']}, migrated corpus"
    yield what, cost, f"{cost.wall / bench.baseline.wall:.1f} times tflift's wall time"


def upgrade(bench: Bench, scratch: Path) -> Rows:
    modules = inputs.sample(bench.corpus, bench.sample)
    terraform, plugins = _terraform("0.12"), f"-plugin-dir={toolchain.HOME / 'flat'}"

    def official() -> Cost:
        total = Cost(0, 0, 0)
        for module in modules:
            # A fresh copy of the repository, since an upgraded child breaks the next upgrade.
            repository = scratch / module.parts[0]
            copy_writable(bench.corpus / module.parts[0], repository)
            for command in (["init", "-backend=false", plugins], ["0.12upgrade", "-yes", "-force"]):
                total += measure.once([terraform, *command], scratch / module, accept=(0, 1))
            shutil.rmtree(repository)
        return total

    def ours() -> Cost:
        costs = (measure.once([bench.tool, bench.corpus / m], accept=ANY_OUTCOME) for m in modules)
        return sum(costs, Cost(0, 0, 0))

    theirs, mine = measure.median(official, min(bench.runs, 3)), measure.median(ours, bench.runs)
    sample = f"{len(modules)} modules at even steps through the manifest, one after another"
    yield "`terraform init` and `0.12upgrade`", theirs, sample
    yield "`tflift MODULE`", mine, f"the same modules; {theirs.wall / mine.wall:.0f} times as fast"


def floor(bench: Bench, _: Path) -> Rows:
    cost = measure.repeated([FLOOR, bench.corpus], bench.runs)
    remark = f"one thread; tflift takes {bench.baseline.cpu / cost.cpu:.1f} times the CPU time"
    yield "one hcl-edit parse of the corpus", cost, remark


def build_floor() -> None:
    command = ["cargo", "build", "--quiet", "--release", "--example", "parse_floor", "--target-dir", "target"]
    subprocess.run(command, cwd=ROOT, check=True)


def cold(bench: Bench, scratch: Path) -> Rows:
    copy_writable(ROOT / "testdata/example", scratch / "example")
    places = {"a copy on its own": scratch / "example", "in this repository": ROOT / "testdata/example"}
    for place, folder in places.items():
        cost = measure.repeated([bench.tool, folder], max(bench.runs, 21), (0, 1))
        yield f"`tflift testdata/example`, {place}", cost, "a new process, files in the page cache"


def scaling(bench: Bench, scratch: Path) -> Rows:
    single: dict[str, Cost] = {}
    for times in (1, 10, 100):
        tree, listing = scratch / "copies", scratch / "paths"
        repositories = inputs.multiply(bench.corpus, tree, times)
        listing.write_text("".join(f"{path}\n" for path in repositories))
        ways: dict[str, list[str | Path]] = {"one PATH": [tree], "`--paths-from`": ["--paths-from", listing]}
        for way, args in ways.items():
            cost = measure.repeated(
                [bench.tool, *args], min(bench.runs, 3) if times > 10 else bench.runs, ANY_OUTCOME
            )
            growth = f"; {cost.wall / single.setdefault(way, cost).wall:.1f} times the wall time"
            yield f"corpus x {times}, {way}", cost, f"{len(repositories)} repositories{growth * (times > 1)}"
        shutil.rmtree(tree)


def modules(bench: Bench, scratch: Path) -> Rows:
    for shape, build in synthetic.SHAPES.items():
        costs = []
        for count in (bench.size, 10 * bench.size):
            tree = scratch / f"{build.__name__}-{count}"
            inputs.write(build(count), tree)
            costs.append(bench.dry_run(tree, accept=(0, 1)))
            growth = f"{costs[-1].wall / costs[0].wall:.1f} times the wall time" if costs[1:] else ""
            yield f"{count} {shape}", costs[-1], growth


def limits(bench: Bench, scratch: Path) -> Rows:
    tree, count = scratch / "largest", 30_000
    files = synthetic.resources(count)
    inputs.write(files, tree)
    cost = measure.repeated([bench.tool, "--target", "1", tree], min(bench.runs, 3), (0, 1))
    yield f"one file of {count} resources", cost, f"{len(files['main.tf']) / 2**20:.1f} MiB; the limit is 8"
    for count in (bench.size, 10 * bench.size):
        tree, listing = scratch / f"namesakes-{count}", scratch / "paths"
        inputs.write({f"r{n}/terraform/main.tf": synthetic.VARIABLES for n in range(count)}, tree)
        listing.write_text("".join(f"{tree}/r{n}/terraform\n" for n in range(count)))
        cost = bench.dry_run("--paths-from", listing, "--patch-dir", tree / "patches", accept=(0, 1))
        yield f"`--patch-dir` for {count} PATHs with one name", cost, ""


def state(bench: Bench, scratch: Path) -> Rows:
    for size in (10**7, 10**8):
        count, tree, file = states.resources_for(size), scratch / f"root-{size}", scratch / "state.json"
        inputs.write({"main.tf": states.root_module(count)}, tree)
        for version, build in ((3, states.version_3), (4, states.version_4)):
            megabytes = file.write_text(build(count)) / 1e6
            cost = bench.dry_run("--target", "1", "--state", file, tree, accept=(0, 1))
            remark = f"{count * states.INSTANCES} instances"
            yield f"`--state` of {megabytes:.0f} MB, version {version}", cost, remark


def beside(bench: Bench, scratch: Path) -> Rows:
    tree, file = scratch / "root", scratch / "given.json"
    for option, what, build, small in (
        ("--plan", "changes that read one local", states.changed_keys, 3000),
        ("--state", "sets to keep in order", states.ordered_sets, 1000),
    ):
        for count in (small, 10 * small):
            module, given = build(count)
            inputs.write({"main.tf": module}, tree)
            file.write_text(given)
            yield f"`{option}` with {count} {what}", bench.dry_run(option, file, tree, accept=(0, 1)), ""


def carry(bench: Bench, scratch: Path) -> Rows:
    terraform = scratch / "terraform"
    terraform.write_text(estate.TERRAFORM)
    terraform.chmod(0o755)
    command = [
        "env",
        f"TERRAFORM={terraform}",
        f"TMPDIR={scratch}",
        bench.tool,
        "--target",
        "1",
        "--carry",
        "--yes",
    ]

    def on_a_fresh_tree(count: int) -> Cost:
        tree = Path(tempfile.mkdtemp(dir=scratch))
        inputs.write(estate.chain(count), tree)
        return measure.once([*command, tree])

    for count in (50, 200, 800):
        cost = measure.median(partial(on_a_fresh_tree, count), min(bench.runs, 3))
        yield f"`--carry` of {count} roots", cost, f"{cost.cpu / count * 1000:.0f} ms of CPU for each"


def clones(bench: Bench, scratch: Path) -> Rows:
    for count in (100, 1000):
        paths = organisation.write(count, scratch / str(count))
        cost = bench.dry_run("--target", "1", *paths, accept=(1,))
        yield f"{count} repositories that call {organisation.LIBRARIES} others", cost, ""


def _terraform(line: str) -> Path:
    return toolchain.HOME / line / "bin/terraform"


SECTIONS: dict[str, Callable[[Bench, Path], Rows]] = {
    section.__name__: section
    for section in (corpus, fmt, upgrade, floor, cold, scaling, modules, limits, state, beside, carry, clones)
}
