"""`--modernize --carry` on an applied estate: no warning is left, nothing is written or planned."""

import json
import subprocess
import tempfile
from pathlib import Path

from judge import carry, clouds, migrators, plans, providers, replan, toolchain, validation
from judge.replan import Stopped
from judge.trees import copy_writable, snapshot

LATEST = "latest"


def judge(estate: replan.Estate, tool: str) -> tuple[str, str]:
    """A verdict and its reason. The estate has one root."""
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch) / "work"
        copy_writable(estate.tree, tree)
        try:
            with clouds.empty(tree) as cloud:
                trial = replan.Replan(estate, tool, tree, cloud)
                summary = _carry_along(trial, carry.mirrors(Path(scratch), LATEST))
            with clouds.empty(tree) as trial.cloud:
                _apply_afresh(trial)
        except Stopped as stopped:
            return stopped.args[0], stopped.args[1]
    return "pass", summary


def _carry_along(trial: replan.Replan, mirrors: Path) -> str:
    (root,) = trial.roots
    trial.apply()
    toolchain.forget_init(root.folder)
    written = trial.cloud.writes()
    _expect(bool(written), "bad-case", "the mock logs no write of the first apply")
    if trial.estate.start == replan.FROM_0_11:
        _carry(trial, mirrors, "--target", "1")
    findings = _carry(trial, mirrors, "--providers", LATEST, "--modernize")
    once = snapshot(trial.tree)
    migrators.migrate(trial.tool, trial.tree, "1", choice=LATEST, options=["--modernize"])
    _expect(snapshot(trial.tree) == once, "silent", "a second run changed the files again")

    plan = _plan(root.folder)
    changes = plans.changes(
        plan, True, migrators.doubted(trial.tool, root.folder, plan), trial.estate.unproved
    )
    changes += plans.changed_outputs(plan, root.outputs)
    _expect(not changes, "silent", "".join(f"\n    {change}" for change in changes))
    found = validation.diagnostics("1", root.folder, LATEST)
    warnings = validation.deprecations(found, root.folder)
    unreported = [warning.message for warning in validation.unreported_warnings(warnings, findings)]
    _expect(not unreported, "silent", "".join(f"\n    {warning}" for warning in unreported))
    later = trial.cloud.writes()[len(written) :]
    _expect(not later, "silent", f"it wrote to the mock: {later}")
    return f"{len(plans.managed(plan))} resources, {len(warnings)} reported warnings left"


def _carry(trial: replan.Replan, mirrors: Path, *options: str) -> list[migrators.Finding]:
    env = {"TERRAFORM": str(carry.PROGRAMS["terraform"]), "TF_CLI_CONFIG_FILE": str(mirrors)}
    env["TERRAFORM_0_11"] = str(toolchain.HOME / "0.11/bin/terraform")
    command = [trial.tool, "--format", "json", "--carry", "--yes", *options]
    result = subprocess.run(
        command, cwd=trial.tree, env=toolchain.variables() | env, capture_output=True, text=True
    )
    verdicts = [state["verdict"] for state in json.loads(result.stdout or "{}").get("states", [])]
    _expect(
        verdicts == ["stored"], "flagged", f"{' '.join(options)} did not store the state:\n{result.stderr}"
    )
    return migrators.findings(result.stdout, trial.tree)


def _apply_afresh(trial: replan.Replan) -> None:
    (root,) = trial.roots
    toolchain.forget_state(root.folder)
    trial.point_at_aws(root, LATEST)
    replan.must("broken", toolchain.terraform("1", root.folder, "apply", "-auto-approve", "-parallelism=40"))
    changes = plans.changes(_plan(root.folder), True, unproved=trial.estate.unproved)
    _expect(not changes, "silent", "in a new environment:" + "".join(f"\n    {change}" for change in changes))


def _plan(folder: Path) -> plans.Json:
    replan.must("broken", toolchain.init("1", folder, mirror=providers.plugins("1", LATEST)))
    plan, problem = plans.make("1", folder)
    _expect(not problem, "broken", problem)
    return plan


def _expect(holds: bool, verdict: str, reason: str) -> None:
    if not holds:
        raise Stopped(verdict, reason)
