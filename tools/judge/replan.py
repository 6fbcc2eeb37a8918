"""The whole promise on AWS configurations: apply with 0.11 on the mock, migrate, and the plan is empty."""

import json
import re
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge import migrators, mock, plans, providers, states, toolchain
from judge.trees import copy_writable
from judge.values import same

OVERRIDE = "judge_override.tf"


@dataclass(frozen=True)
class Estate:
    """Root modules of one tree that are applied on one mock, each after those whose state it reads."""

    tree: Path
    roots: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.tree.name}/{'+'.join(self.roots)}".removesuffix("/.")


@dataclass
class Root:
    folder: Path
    region: str
    outputs: dict[str, Any] = field(default_factory=dict)
    drifting: set[str] = field(default_factory=set)  # what 0.11 itself would change again


@dataclass
class Outcome:
    resources: int = 0
    announced: list[str] = field(default_factory=list)
    unannounced: list[str] = field(default_factory=list)


class Stopped(Exception):
    """Terraform failed. The arguments are the verdict and its reason."""


def listed(manifest: Path, folder: Path) -> list[Estate]:
    estates = []
    for repo in tomllib.loads(manifest.read_text())["repo"]:
        tree = folder / repo["name"].replace("/", "+")
        for roots in repo.get("applied", []):
            estates.append(Estate(tree, (roots,) if isinstance(roots, str) else tuple(roots)))
    return estates


def judge(estate: Estate, tool: str, choice: str = providers.KEEP) -> tuple[str, str]:
    """A verdict and its reason."""
    with tempfile.TemporaryDirectory() as scratch, mock.running() as url:
        tree = Path(scratch) / "work"
        copy_writable(estate.tree, tree)
        try:
            roots = [apply(tree / root, url) for root in estate.roots]
            if choice == providers.KEEP:
                outcome = step(tool, tree, roots, url, "0.12", choice)
            else:
                outcome = step(tool, tree, roots, url, "1", providers.KEEP)
                if not outcome.unannounced:
                    outcome = step(tool, tree, roots, url, "1", choice)
        except Stopped as stopped:
            return stopped.args[0], stopped.args[1]
    if outcome.unannounced:
        return "silent", "".join(f"\n    {change}" for change in outcome.unannounced)
    excused = sum(len(root.drifting) for root in roots)
    announced = "".join(f"\n    announced: {change}" for change in outcome.announced)
    return "pass", f"{outcome.resources} resources, {excused} excused{announced}"


def apply(folder: Path, url: str) -> Root:
    text = "".join(f.read_text(errors="replace") for f in folder.glob("*.tf"))
    region = re.search(r'"([a-z]{2}-[a-z]+-\d)"', text)
    root = Root(folder, region[1] if region else "us-east-1")
    (folder / OVERRIDE).write_text(mock.provider_block(url, root.region))
    # The refresh brings in what resources changed in each other, such as the address of an instance.
    for result in (
        toolchain.init("0.11", folder),
        toolchain.terraform("0.11", folder, "apply", "-auto-approve"),
        toolchain.terraform("0.11", folder, "refresh"),
    ):
        if result.returncode:
            raise Stopped("bad-case", toolchain.first_error(result))
    drift = re.findall(
        r"^ {0,2}(?:[~+-]|-/\+) (\S+)", toolchain.terraform("0.11", folder, "plan").stdout, re.M
    )
    root.drifting = {address.removesuffix("[0]") for address in drift if "." in address}
    outputs = json.loads(toolchain.terraform("0.11", folder, "output", "-json").stdout or "{}")
    root.outputs = {name: output["value"] for name, output in outputs.items()}
    return root


def step(tool: str, tree: Path, roots: list[Root], url: str, target: str, choice: str) -> Outcome:
    """Migrate the tree, then plan each root. On 1.x its state is written too, for what reads it next."""
    for root in roots:
        (root.folder / OVERRIDE).unlink()
    run = migrators.migrate(tool, tree, target, [root.folder for root in roots], choice)
    major = int(providers.chosen(choice).get("aws", "2").split(".")[0])
    outcome = Outcome()
    for root in roots:
        (root.folder / OVERRIDE).write_text(mock.provider_block(url, root.region, major))
        plan = _plan(root.folder, target, choice)
        outcome.resources += len(plans.managed(plan))
        for change in _changes(root, plan, new_defaults=target == "1"):
            is_announced = any(_announces(finding, change) for finding in run.findings)
            (outcome.announced if is_announced else outcome.unannounced).append(str(change))
        is_read_again = choice == providers.KEEP or root is not roots[-1]
        if target == "1" and is_read_again and (problem := states.refresh(root.folder, choice)):
            raise Stopped("broken", problem)
    return outcome


def _announces(finding: migrators.Finding, change: plans.Change) -> bool:
    """A finding in that declaration, or that names it. For an update it must name each changed argument."""
    arguments = {path.split(".")[0] for path in change.values} if change.action == "update" else set()
    is_about_it = finding.subject == change.subject or change.subject in finding.message.split()
    return is_about_it and all(name in finding.message for name in arguments)


def _plan(folder: Path, target: str, choice: str) -> plans.Json:
    if target == "1" and choice == providers.KEEP:
        states.qualify_providers(folder, target)
    result = toolchain.init(target, folder, mirror=providers.mirror(choice) if target == "1" else None)
    plan, problem = ({}, toolchain.first_error(result)) if result.returncode else plans.make(target, folder)
    if problem:
        raise Stopped("broken", f"with --target {target} --providers {choice}: {problem}")
    return plan


def _changes(root: Root, plan: plans.Json, new_defaults: bool) -> list[plans.Change]:
    changes = plans.changes(plan, new_defaults)
    planned = plan["planned_values"].get("outputs", {})
    for name, old in root.outputs.items():
        new = planned.get(name, {}).get("value", plans.UNKNOWN)
        if new != plans.UNKNOWN and not same(old, new):  # what makes an output unknown is listed itself
            changes.append(plans.Change(f"output.{name}", "changes", {"value": (old, new)}))
    return [change for change in changes if change.address.removesuffix("[0]") not in root.drifting]
