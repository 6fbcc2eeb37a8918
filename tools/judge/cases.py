"""Judge small cases: does the migrated module mean what the original meant?"""

import re
import shutil
import tempfile
import tomllib
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from judge import migrators, plans, providers, states, strict, toolchain, validation
from judge.echo import server
from judge.trees import copy_writable, snapshot
from judge.values import same

Verdict = tuple[str, str]  # see README.md; the second part is the reason


def read(case: Path) -> dict[str, Any]:
    spec = tomllib.loads((case / "case.toml").read_text())
    return (
        {"providers": providers.KEEP, "options": []}
        | ({"targets": ["1"]} if "providers" in spec else {})
        | spec
    )


def judge(case: Path, tool: str, targets: list[str], strictly: bool = False) -> dict[str, Verdict]:
    """A verdict for each of the targets that the case is for. It is applied once for all of them."""
    spec = read(case)
    targets = [target for target in targets if target in spec.get("targets", targets)]
    is_applied = spec["check"] == "apply" and bool(targets)
    is_on_echo = is_applied and server.is_needed_by(case / "input")
    with tempfile.TemporaryDirectory() as scratch, server.serving() if is_on_echo else nullcontext():
        tree, original = Path(scratch) / "work", Path(scratch) / "original"
        copy_writable(case / "input", tree)
        for link, destination in spec.get("links", {}).items():
            (tree / link).symlink_to(destination)
        if is_applied and (problem := _apply_the_old_way(spec, tree)):
            return dict.fromkeys(targets, ("bad-case", problem))
        before = states.outputs(tree) if is_applied else None
        tree.rename(original)
        verdicts = {}
        for target in targets:
            # A state may hold absolute paths, so each target works where the case was applied.
            shutil.rmtree(tree, ignore_errors=True)
            shutil.copytree(original, tree, symlinks=True)
            verdicts[target] = _judge(spec, tool, tree, target, before, strictly and target == "1")
        return verdicts


def _apply_the_old_way(spec: dict[str, Any], tree: Path) -> str:
    line, _, choice = spec.get("applied_with", "0.11").partition(" and ")
    result = toolchain.init(line, tree, mirror=providers.plugins(line, choice or providers.KEEP))
    if not result.returncode:
        result = toolchain.terraform(line, tree, "apply", "-auto-approve")
    shutil.rmtree(tree / ".terraform", ignore_errors=True)
    if result.returncode:
        return f"{line} does not apply it: {toolchain.first_error(result)}"
    return "" if states.outputs(tree) else "it has no outputs to compare"


def _judge(
    spec: dict[str, Any], tool: str, tree: Path, target: str, before: dict[str, Any] | None, strictly: bool
) -> Verdict:
    choice = spec["providers"]
    if before and "applied_with" not in spec and (problem := _carry_state(tool, tree, target, choice)):
        return "broken", problem
    run = migrators.migrate(tool, tree, target, choice=choice, options=spec["options"])
    if problem := _rerun_problem(tool, tree, target, spec):
        return "silent", problem
    if spec["check"] == "finding":
        return _judge_finding(spec, tool, run)
    if run.failed:
        return "refused", " ".join(run.said.split())[:260]
    if run.warned and spec.get("finding_is_enough"):
        return "pass", ""
    text_problem = _text_problem(spec, tree)
    problem = _terraform_problem(tree, target, choice, before, tool == "official", strictly) or text_problem
    if not problem:
        return ("noisy", "right, with a finding") if run.warned else ("pass", "")
    kind = "silent" if problem.startswith("differs") else "broken"
    return "flagged" if run.warned else kind, problem


def _judge_finding(spec: dict[str, Any], tool: str, run: migrators.Run) -> Verdict:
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


def _rerun_problem(tool: str, tree: Path, target: str, spec: dict[str, Any]) -> str:
    if tool in migrators.BUILT_IN:
        return ""
    once = snapshot(tree)
    migrators.migrate(tool, tree, target, choice=spec["providers"], options=spec["options"])
    return "" if snapshot(tree) == once else "differs: a second run changed the files again"


def _carry_state(tool: str, tree: Path, target: str, choice: str) -> str:
    """Make the state that 0.11 wrote one that the target reads, as a user would. The code stays as it is."""
    if target != "0.12":
        states.qualify_providers(tree, target)
    if choice == providers.KEEP:
        return ""
    between = tree.with_name("between")
    shutil.rmtree(between, ignore_errors=True)
    copy_writable(tree, between)
    migrators.migrate(tool, between, "1")
    problem = states.refresh(between, providers.KEEP)
    shutil.copyfile(between / states.FILE, tree / states.FILE)
    return problem


def _terraform_problem(
    tree: Path, target: str, choice: str, before: dict[str, Any] | None, legacy_sources: bool, strictly: bool
) -> str:
    if failures := validation.initialise(target, tree, choice, legacy_sources):
        return failures[0].message
    # A plan validates too, so `validate` runs only for a case that is not planned, or for its warnings.
    diagnostics = validation.diagnostics(target, tree, choice) if strictly or before is None else []
    if failures := validation.errors(diagnostics, tree):
        return failures[0].message
    problem = "" if before is None else _changes_problem(tree, target, choice, before)
    return problem or (strict.problem(tree, diagnostics, choice) if strictly else "")


def _changes_problem(tree: Path, target: str, choice: str, before: dict[str, Any]) -> str:
    """No resource may change over the old state, and a fresh apply must give the old outputs."""
    plan, problem = plans.make(target, tree)
    changes = plans.changes(plan, new_defaults=choice != providers.KEEP)
    if changes or problem:
        return f"differs: {changes[0]}"[:260] if changes else problem
    toolchain.forget_state(tree)
    with server.serving() if server.is_needed_by(tree) else nullcontext():
        result = toolchain.terraform(target, tree, "apply", "-auto-approve")
    if result.returncode:
        return toolchain.first_error(result)
    after = states.outputs(tree)
    for name in before:
        if not same(before[name], after.get(name)):
            return f"differs: output {name} was {before[name]!r}, is {after.get(name)!r}"[:260]
    return ""
