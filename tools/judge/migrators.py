"""The migrators that can be judged. Each rewrites a tree in place."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge import providers, toolchain

BUILT_IN = ("official", "none")


@dataclass(frozen=True)
class Finding:
    rule: str
    message: str
    file: Path
    line: int
    subject: str  # the declaration that it is in, such as aws_instance.web


@dataclass
class Run:
    failed: bool = False
    warned: bool = False  # it told the user that something needs a person
    said: str = ""
    findings: list[Finding] = field(default_factory=list)


def locate(tool: str) -> str:
    """The value of `--tool`. A path becomes absolute, since the tool runs in another folder."""
    if tool in BUILT_IN:
        return tool
    if not (path := shutil.which(tool)):
        raise SystemExit(f"{tool} is not a program; build it with `cargo build --release`")
    return os.path.abspath(path)


def migrate(
    tool: str,
    tree: Path,
    target: str,
    roots: list[Path] | None = None,
    choice: str = providers.KEEP,
    options: Sequence[str] = (),
) -> Run:
    """`tool` is the path of a tflift binary, or one of BUILT_IN. `choice` is its `--providers`."""
    if tool == "none":
        return Run()
    if tool == "official":
        return _official(roots or sorted({f.parent for f in tree.rglob("*.tf")}))
    upgrade = [] if choice == providers.KEEP else ["--providers", choice]
    result = subprocess.run(
        [tool, "--write", "--format", "json", "--target", target, *upgrade, *options, "."],
        cwd=tree,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=60,
    )
    return Run(
        result.returncode not in (0, 1), result.returncode == 1, result.stderr, findings(result.stdout, tree)
    )


def findings(report: str, tree: Path) -> list[Finding]:
    """Those in what `--format json` printed."""
    return [
        Finding(f["rule"], f["message"], (tree / f["path"]).resolve(), f["line"], f["subject"] or "")
        for record in map(json.loads, report.split("\n")[:-1])
        for f in record["findings"]
    ]


def doubted(tool: str, root: Path, plan: dict[str, Any]) -> set[str]:
    """`ADDRESS PATH` without indexes, for each attribute that `tflift --plan` takes for a real change."""
    if tool in BUILT_IN:
        return set()
    command = [tool, "--plan", "-", "--format", "json", "."]
    result = subprocess.run(command, cwd=root, input=json.dumps(plan), capture_output=True, text=True)
    changes = json.loads(result.stdout)["findings"]
    return {f["subject"] + " " + re.sub(r"\[\d+\]", "", f["message"].split()[0]) for f in changes}


def _children_first(modules: list[Path], seen: set[Path]) -> Iterator[Path]:
    for module in map(Path.resolve, modules):
        if module not in seen and module.is_dir():
            seen.add(module)
            text = "".join(f.read_text(errors="replace") for f in module.glob("*.tf") if f.is_file())
            called = [module / source for source in re.findall(r'\bsource\s*=\s*"([^"$:]+)"', text)]
            yield from _children_first([m for m in called if any(m.glob("*.tf"))], seen)
            yield module


def _official(roots: list[Path]) -> Run:
    """`terraform 0.12upgrade` in each module, children first, after the `init` that it needs."""
    run = Run()
    for module in _children_first(roots, set()):
        toolchain.init("0.12", module)
        result = toolchain.terraform("0.12", module, "0.12upgrade", "-yes", "-force")
        todo = any(b"TF-UPGRADE-TODO" in f.read_bytes() for f in module.glob("*.tf") if f.is_file())
        run.warned |= todo or "Warning:" in result.stdout + result.stderr
        if result.returncode:
            run.failed, run.said = True, toolchain.first_error(result)
        shutil.rmtree(module / ".terraform", ignore_errors=True)
    return run
