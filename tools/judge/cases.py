"""Judge small cases: does the migrated module mean what the original meant?"""

import json
import re
import shutil
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from judge import migrators, plans, providers, states, strict, toolchain, validation
from judge.trees import copy_writable, snapshot
from judge.values import same


def read(case: Path) -> dict[str, Any]:
    spec = tomllib.loads((case / "case.toml").read_text())
    return {"providers": providers.KEEP} | ({"targets": ["1"]} if "providers" in spec else {}) | spec


def judge(case: Path, tool: str, target: str, strictly: bool = False) -> tuple[str, str]:
    """A verdict (see README.md) and its reason."""
    spec = read(case)
    choice = spec["providers"]
    if target not in spec.get("targets", [target]):
        return "skipped", ""
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch) / "work"
        copy_writable(case / "input", tree)
        for link, destination in spec.get("links", {}).items():
            (tree / link).symlink_to(destination)
        before = None
        if spec["check"] == "apply":
            old = spec.get("applied_with", "0.11")
            before, problem = _apply(old, tree)
            if problem:
                return "bad-case", f"{old} does not apply it: {problem}"
            if old == "0.11" and (problem := _carry_state(tool, tree, target, choice)):
                return "broken", problem
        run = migrators.migrate(tool, tree, target, choice=choice)
        if problem := _rerun_problem(tool, tree, target, choice):
            return "silent", problem
        if spec["check"] == "finding":
            return _judge_finding(spec, tool, run)
        if run.failed:
            return "refused", " ".join(run.said.split())[:260]
        text_problem = _text_problem(spec, tree)
        problem = (
            _terraform_problem(tree, target, choice, before, legacy_sources=tool == "official")
            or text_problem
        )
        if strictly and target == "1" and not problem:
            problem = strict.problem(tree, choice)
        if run.warned and spec.get("finding_is_enough"):
            return "pass", ""
        if not problem:
            return ("noisy", "right, with a finding") if run.warned else ("pass", "")
        kind = "silent" if problem.startswith("differs") else "broken"
        return "flagged" if run.warned else kind, problem


def _judge_finding(spec: dict[str, Any], tool: str, run: migrators.Run) -> tuple[str, str]:
    if not (run.warned or run.failed):
        return "silent", "no finding was reported"
    reported = "".join(f"{finding.rule}: {finding.message}\n" for finding in run.findings)
    if tool == "official" or (run.warned and re.search(spec["finding"], reported)):
        return "pass", ""
    return "refused" if run.failed else "flagged", f"no finding matches {spec['finding']!r}"


def _text_problem(spec: dict[str, Any], tree: Path) -> str:
    text = b"\n".join(snapshot(tree).values()).decode(errors="replace")
    text = re.sub(r"(?m)^[ \t]*# TODO\(tflift\).*\n", "", text)
    for pattern in spec.get("must_match", []):
        if not re.search(pattern, text):
            return f"differs: the result lacks {pattern!r}"
    for pattern in spec.get("must_not_match", []):
        if re.search(pattern, text):
            return f"differs: the result has {pattern!r}"
    return ""


def _rerun_problem(tool: str, tree: Path, target: str, choice: str) -> str:
    if tool in migrators.BUILT_IN:
        return ""
    once = snapshot(tree)
    migrators.migrate(tool, tree, target, choice=choice)
    return "" if snapshot(tree) == once else "differs: a second run changed the files again"


def _carry_state(tool: str, tree: Path, target: str, choice: str) -> str:
    """Make the state that 0.11 wrote one that the target reads, as a user would. The code stays as it is."""
    if target != "0.12":
        states.qualify_providers(tree, target)
    if choice == providers.KEEP:
        return ""
    between = tree.with_name("between")
    copy_writable(tree, between)
    migrators.migrate(tool, between, "1")
    problem = states.refresh(between, providers.KEEP)
    shutil.copyfile(between / states.FILE, tree / states.FILE)
    return problem


def _terraform_problem(
    tree: Path, target: str, choice: str, before: dict[str, Any] | None, legacy_sources: bool
) -> str:
    if failures := validation.failures(target, tree, choice, legacy_sources):
        return failures[0].message
    if before is None:
        return ""
    if problem := _plan_problem(tree, target, choice):
        return problem
    toolchain.forget_state(tree)
    mirror = None if choice == providers.KEEP else providers.mirror(choice)
    after, problem = _apply(target, tree, legacy_sources, mirror)
    for name in [] if problem else before:
        if not same(before[name], after.get(name)):
            return f"differs: output {name} was {before[name]!r}, is {after.get(name)!r}"[:260]
    return problem


def _plan_problem(tree: Path, target: str, choice: str) -> str:
    """Plan over the old state: no managed resource may change."""
    plan, problem = plans.make(target, tree)
    changes = plans.changes(plan, new_defaults=choice != providers.KEEP)
    return f"differs: {changes[0]}"[:260] if changes else problem


def _apply(
    line: str, tree: Path, legacy_sources: bool = False, mirror: Path | None = None
) -> tuple[dict[str, Any], str]:
    for result in (
        toolchain.init(line, tree, legacy_sources, mirror),
        toolchain.terraform(line, tree, "apply", "-auto-approve"),
    ):
        if result.returncode:
            return {}, toolchain.first_error(result)
    outputs = json.loads(toolchain.terraform(line, tree, "output", "-json").stdout or "{}")
    shutil.rmtree(tree / ".terraform", ignore_errors=True)
    if not outputs:
        return {}, "it has no outputs to compare"
    return {name: output["value"] for name, output in outputs.items()}, ""
