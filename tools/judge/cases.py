"""Judge small cases: does the migrated module mean what the original meant?"""

import json
import re
import shutil
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from judge import migrators, strict, toolchain
from judge.trees import copy_writable, snapshot
from judge.values import same


def judge(case: Path, tool: str, target: str, strictly: bool = False) -> tuple[str, str]:
    """A verdict (see README.md) and its reason."""
    spec = tomllib.loads((case / "case.toml").read_text())
    if target not in spec.get("targets", [target]):
        return "skipped", ""
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch) / "work"
        copy_writable(case / "input", tree)
        for link, destination in spec.get("links", {}).items():
            (tree / link).symlink_to(destination)
        before = None
        if spec["check"] == "apply":
            before, problem = _apply("0.11", tree)
            if problem:
                return "bad-case", f"0.11 does not apply it: {problem}"
        run = migrators.migrate(tool, tree, target)
        if problem := _rerun_problem(tool, tree, target):
            return "silent", problem
        if spec["check"] == "finding":
            return _judge_finding(spec, tool, run)
        if run.failed:
            return "refused", " ".join(run.said.split())[:260]
        text_problem = _text_problem(spec, tree)
        problem = _terraform_problem(tree, target, before, legacy_sources=tool == "official") or text_problem
        if strictly and target == "1" and not problem:
            problem = strict.problem(tree)
        if run.warned and spec.get("finding_is_enough"):
            return "pass", ""
        if not problem:
            return ("noisy", "right, with a finding") if run.warned else ("pass", "")
        kind = "silent" if problem.startswith("differs") else "broken"
        return "flagged" if run.warned else kind, problem


def _judge_finding(spec: dict[str, Any], tool: str, run: migrators.Run) -> tuple[str, str]:
    if not (run.warned or run.failed):
        return "silent", "no finding was reported"
    if tool == "official" or (run.warned and re.search(spec["finding"], run.findings)):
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


def _rerun_problem(tool: str, tree: Path, target: str) -> str:
    if tool in migrators.BUILT_IN:
        return ""
    once = snapshot(tree)
    migrators.migrate(tool, tree, target)
    return "" if snapshot(tree) == once else "differs: a second run changed the files again"


def _terraform_problem(tree: Path, target: str, before: dict[str, Any] | None, legacy_sources: bool) -> str:
    if before is not None and target != "0.12":
        _qualify_providers_in_state(tree, target)
    for result in (
        toolchain.init(target, tree, legacy_sources),
        toolchain.terraform(target, tree, "validate"),
    ):
        if result.returncode:
            return toolchain.first_error(result)
    if before is None:
        return ""
    if problem := _plan_problem(tree, target):
        return problem
    toolchain.forget_state(tree)
    after, problem = _apply(target, tree, legacy_sources)
    for name in [] if problem else before:
        if not same(before[name], after.get(name)):
            return f"differs: output {name} was {before[name]!r}, is {after.get(name)!r}"[:260]
    return problem


def _qualify_providers_in_state(tree: Path, target: str) -> None:
    """Give the old state the provider addresses that 0.13 introduced, as a user would."""
    state = tree / "terraform.tfstate"
    with tempfile.TemporaryDirectory() as empty:
        for name in set(re.findall(r'"provider": "[^"]*?provider\.(\w+)', state.read_text())):
            new = (
                f"{toolchain.PROVIDERS[name][0]}/{name}"
                if name != "terraform"
                else "terraform.io/builtin/terraform"
            )
            toolchain.terraform(
                target,
                Path(empty),
                "state replace-provider",
                "-auto-approve",
                f"-state={state}",
                f"registry.terraform.io/-/{name}",
                new,
            )


def _plan_problem(tree: Path, target: str) -> str:
    """Plan over the state that 0.11 wrote: no managed resource may change."""
    result = toolchain.terraform(target, tree, "plan", "-out=judge.plan")
    if result.returncode:
        return toolchain.first_error(result)
    plan = json.loads(toolchain.terraform(target, tree, "show", "-json", "judge.plan").stdout)
    for resource in plan.get("resource_changes", []):
        change = resource["change"]
        if resource["mode"] == "managed" and change["actions"] != ["no-op"]:
            return f"differs: {resource['address']} {change['before']} -> {change['after']}"[:260]
    return ""


def _apply(line: str, tree: Path, legacy_sources: bool = False) -> tuple[dict[str, Any], str]:
    for result in (
        toolchain.init(line, tree, legacy_sources),
        toolchain.terraform(line, tree, "apply", "-auto-approve"),
    ):
        if result.returncode:
            return {}, toolchain.first_error(result)
    outputs = json.loads(toolchain.terraform(line, tree, "output", "-json").stdout or "{}")
    shutil.rmtree(tree / ".terraform", ignore_errors=True)
    if not outputs:
        return {}, "it has no outputs to compare"
    return {name: output["value"] for name, output in outputs.items()}, ""
