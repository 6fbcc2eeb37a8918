"""The whole promise on cloud configurations: apply on a mock, migrate, and the plan is empty."""

import re
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge import clouds, migrators, mock, plans, providers, states, toolchain
from judge.echo import requests, server
from judge.trees import copy_writable

OVERRIDE = "judge_override.tf"
FROM_0_11 = "0.11"


@dataclass(frozen=True)
class Estate:
    """Root modules of one tree that are applied on one mock, each after those whose state it reads."""

    tree: Path
    roots: tuple[str, ...]
    start: str = FROM_0_11  # or the provider release that 1.x applies it with, such as google=4
    unproved: tuple[str, ...] = ()  # TYPE.PATH, where the mock cannot say what the service returns

    def __str__(self) -> str:
        name = f"{self.tree.name}/{'+'.join(self.roots)}".removesuffix("/.")
        return name if self.start == FROM_0_11 else f"{name} from {self.start}"


@dataclass
class Root:
    folder: Path
    region: str
    outputs: dict[str, Any] = field(default_factory=dict)
    drifting: set[str] = field(default_factory=set)  # what the old release itself would change again


@dataclass
class Outcome:
    resources: int = 0
    announced: list[str] = field(default_factory=list)
    unannounced: list[str] = field(default_factory=list)


class Stopped(Exception):
    """Terraform failed. The arguments are the verdict and its reason."""


def listed(manifest: Path, folder: Path) -> list[Estate]:
    settings = tomllib.loads(manifest.read_text())
    estates = []
    for repo in settings["repo"]:
        tree, unproved = folder / repo["name"].replace("/", "+"), tuple(settings.get("unproved", []))
        for roots in repo.get("applied", []):
            together = (roots,) if isinstance(roots, str) else tuple(roots)
            estates += [Estate(tree, together, start, unproved) for start in repo.get("starts", [FROM_0_11])]
    return estates


def judge(
    estate: Estate, tool: str, choice: str = providers.KEEP, compare_requests: bool = False
) -> tuple[str, str]:
    """A verdict and its reason."""
    with tempfile.TemporaryDirectory() as scratch, clouds.empty(estate.tree) as cloud:
        tree = Path(scratch) / "work"
        copy_writable(estate.tree, tree)
        replan = Replan(estate, tool, tree, cloud)
        try:
            replan.apply()
            sent = requests.written(cloud) if isinstance(cloud, server.Cloud) else {}
            outcome = replan.migrate_and_plan(choice)
        except Stopped as stopped:
            return stopped.args[0], stopped.args[1]
        lines = [*outcome.unannounced, *(f"announced: {change}" for change in outcome.announced)]
        if compare_requests and sent:
            lines += [
                f"sent: {difference}" for difference in requests.differences(sent, replan.sent_afresh())
            ]
    excused = sum(len(root.drifting) for root in replan.roots)
    details = "".join(f"\n    {line}" for line in lines)
    return (
        "silent" if outcome.unannounced else "pass",
        f"{outcome.resources} resources, {excused} excused{details}",
    )


class Replan:
    def __init__(self, estate: Estate, tool: str, tree: Path, cloud: clouds.Cloud) -> None:
        self.estate, self.tool, self.tree, self.cloud = estate, tool, tree, cloud
        self.roots = [Root(tree / name, _region(tree / name)) for name in estate.roots]

    def apply(self) -> None:
        """For a later start than 0.11, the tool first takes the code to that release."""
        line, choice = (
            ("0.11", providers.KEEP) if self.estate.start == FROM_0_11 else ("1", self.estate.start)
        )
        if line == "1":
            self._migrate(line, choice)
        for root in self.roots:
            self.point_at_aws(root, choice)
            # The refresh brings in what resources changed in each other, such as the address of an instance.
            must("bad-case", toolchain.init(line, root.folder, mirror=providers.plugins(line, choice)))
            must(
                "bad-case",
                toolchain.terraform(line, root.folder, "apply", "-auto-approve", "-parallelism=40"),
            )
            must("bad-case", toolchain.terraform(line, root.folder, "refresh", "-parallelism=40"))
            root.drifting, root.outputs = _drifting(line, root.folder), states.outputs(root.folder)

    def migrate_and_plan(self, choice: str) -> Outcome:
        if self.estate.start != FROM_0_11:
            return self._step("1", choice)
        if choice == providers.KEEP:
            return self._step("0.12", choice)
        outcome = self._step("1", providers.KEEP)
        return outcome if outcome.unannounced else self._step("1", choice)

    def sent_afresh(self) -> requests.Written:
        """What the upgraded code sends to an empty cloud. A resource that fails to apply is left out."""
        with server.serving() as cloud:
            for root in self.roots:
                toolchain.forget_state(root.folder)
                toolchain.terraform("1", root.folder, "apply", "-auto-approve", "-parallelism=40")
            return requests.written(cloud)

    def _step(self, target: str, choice: str) -> Outcome:
        """Migrate the tree, then plan each root. On 1.x its state is written too, for what reads it next."""
        run, outcome = self._migrate(target, choice), Outcome()
        for root in self.roots:
            self.point_at_aws(root, choice)
            plan = _plan(root.folder, target, choice)
            outcome.resources += len(plans.managed(plan))
            for change in self._changes(root, plan, target, choice):
                is_announced = any(_announces(finding, change) for finding in run.findings)
                (outcome.announced if is_announced else outcome.unannounced).append(str(change))
            is_read_again = choice == providers.KEEP or root is not self.roots[-1]
            if target == "1" and is_read_again and (problem := states.refresh(root.folder, choice)):
                raise Stopped("broken", problem)
        return outcome

    def _changes(self, root: Root, plan: plans.Json, target: str, choice: str) -> list[plans.Change]:
        # A default that a new provider fills in passes only if `tflift --plan` knows it to be harmless.
        doubted = migrators.doubted(self.tool, root.folder, plan) if choice != providers.KEEP else None
        changes = plans.changes(plan, target == "1", doubted, self.estate.unproved)
        changes += plans.changed_outputs(plan, root.outputs)
        return [change for change in changes if change.address.removesuffix("[0]") not in root.drifting]

    def _migrate(self, target: str, choice: str) -> migrators.Run:
        for root in self.roots:
            (root.folder / OVERRIDE).unlink(missing_ok=True)
        return migrators.migrate(self.tool, self.tree, target, [root.folder for root in self.roots], choice)

    def point_at_aws(self, root: Root, choice: str) -> None:
        if isinstance(self.cloud, clouds.Aws):
            major = int(providers.chosen(choice).get("aws", "2").split(".")[0])
            (root.folder / OVERRIDE).write_text(mock.provider_block(self.cloud.url, root.region, major))


def _region(folder: Path) -> str:
    text = "".join(f.read_text(errors="replace") for f in folder.glob("*.tf"))
    region = re.search(r'"([a-z]{2}-[a-z]+-\d)"', text)
    return region[1] if region else "us-east-1"


def must(verdict: str, result: toolchain.Result) -> None:
    if result.returncode:
        raise Stopped(verdict, toolchain.errors(result))


def _drifting(line: str, folder: Path) -> set[str]:
    if line == "0.11":
        found = re.findall(
            r"^ {0,2}(?:[~+-]|-/\+) (\S+)", toolchain.terraform(line, folder, "plan").stdout, re.M
        )
    else:
        found = [change.address for change in plans.changes(plans.make(line, folder)[0], new_defaults=True)]
    return {address.removesuffix("[0]") for address in found if "." in address}


def _announces(finding: migrators.Finding, change: plans.Change) -> bool:
    """A finding in that declaration, or that names it. For an update it must name each changed argument."""
    paths = change.values if change.action == "update" else {}
    is_about_it = finding.subject == change.subject or change.subject in finding.message.split()
    return is_about_it and all(any(name in finding.message for name in plans.names(path)) for path in paths)


def _plan(folder: Path, target: str, choice: str) -> plans.Json:
    if target == "1" and choice == providers.KEEP:
        states.qualify_providers(folder, target)
    result = toolchain.init(target, folder, mirror=providers.plugins(target, choice))
    plan, problem = ({}, toolchain.errors(result)) if result.returncode else plans.make(target, folder)
    if problem:
        raise Stopped("broken", f"with --target {target} --providers {choice}: {problem}")
    return plan
