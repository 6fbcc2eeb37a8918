"""Take an estate from a 0.11 apply to today's providers by two tflift runs and their runbooks alone."""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge import mock, opentofu, plans, providers, toolchain
from judge.carry_estate import PLACES, SECRET, Estate, Failed, expect, variables

PROGRAMS = {"terraform": toolchain.HOME / "1/bin/terraform", "tofu": opentofu.HOME / "bin/tofu"}

# What a user adds to a runbook's settings.
EXAMPLE = """    # 'app prod') "$@" -var-file=prod.tfvars ;;"""
SETTING = """    'app '*) "$@" -var-file="env/$workspace.tfvars" ;;"""

# Stands in for Terraform, and kills the runbook with all that it started at the second command of a kind.
KILLER = """#!/bin/sh
case "$*" in "$KILL_AT"*) [ -e "$0.seen" ] && rm "$0.seen" && kill -KILL 0; : >"$0.seen" ;; esac
exec "$REAL_TERRAFORM" "$@"
"""


def install() -> None:
    if not shutil.which("shellcheck"):
        raise SystemExit("shellcheck is not on PATH; it is needed to check the runbooks")
    mock.install()
    opentofu.install()


def judge(source: Path, tool: str, program: str, choice: str) -> bool:
    """Print each check as it passes, and say whether all did. With `keep`, stop after the first step."""
    with tempfile.TemporaryDirectory() as scratch, mock.running() as url:
        try:
            with _check(program, "0.11 applies the estate"):
                env = {"TF_CLI_CONFIG_FILE": str(_mirrors(Path(scratch), choice))}
                estate = Estate.applied(source, Path(scratch) / "an estate", url, env)
            Trial(estate, Path(scratch), tool, program).run(choice)
        except Failed as failure:
            print(f"failed   {program}: {failure}", flush=True)
            return False
    return True


@contextmanager
def _check(program: str, claim: str) -> Iterator[None]:
    start = time.monotonic()
    try:
        yield
    except Failed as failure:
        raise Failed(f"{claim}: {failure}") from None
    print(f"pass     {program}: {claim} ({time.monotonic() - start:.0f} s)", flush=True)


def _mirrors(scratch: Path, choice: str) -> Path:
    """Old and new releases are both on offer, as in a registry, so the pins have to choose."""
    folders = {providers.mirror(providers.KEEP), opentofu.HOME / "mirror", providers.mirror(choice)}
    blocks = "".join(f"filesystem_mirror {{ path = {json.dumps(str(folder))} }}\n" for folder in folders)
    (scratch / "terraformrc").write_text(f"provider_installation {{\n{blocks}}}\n")
    return scratch / "terraformrc"


def _changes(output: plans.Json) -> bool:
    return bool(output["actions"] != ["no-op"])


class Trial:
    def __init__(self, estate: Estate, scratch: Path, tool: str, program: str) -> None:
        self.estate, self.scratch, self.tool, self.program = estate, scratch, tool, program
        self.original = estate.states()
        self.identities = estate.identities()
        self.said = ""  # all that tflift and the runbooks printed

    def run(self, choice: str) -> None:
        with _check(self.program, "tflift writes a runbook that passes shellcheck"):
            self.migrate("first.sh", "--target", "1")
        with _check(self.program, "a rehearsal changes no state and no file"):
            self.rehearse("first.sh")
        with _check(self.program, "a planted change stops it before any state changes"):
            self.plant_a_change("first.sh")
        with _check(self.program, "killed twice and run again, it ends with empty plans"):
            self.kill("first.sh", "plan")
            self.kill("first.sh", "state push")
            self.apply("first.sh")
        with _check(self.program, "every state has a backup as 0.11 wrote it"):
            self.check_backups()
        if choice != providers.KEEP:
            with _check(self.program, f"with --providers {choice}, no plan changes a value"):
                self.migrate("second.sh", "--providers", choice)
                filled_in = self.apply("second.sh", new_defaults=True)
                self.check_releases(choice)
            for default in filled_in:
                print(f"default  {self.program}: {default}", flush=True)
        with _check(self.program, "the planted secret is only in states and their backups"):
            self.check_secret()

    def _run(self, *command: str, **env: str) -> subprocess.CompletedProcess[str]:
        programs = {
            "TERRAFORM": str(PROGRAMS[self.program]),
            "TERRAFORM_0_11": str(toolchain.HOME / "0.11/bin/terraform"),
        }
        result = subprocess.run(
            command,
            cwd=self.estate.tree,
            env=toolchain.ENV | self.estate.env | programs | env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            timeout=3600,
        )
        self.said += result.stdout
        return result

    def migrate(self, runbook: str, *options: str) -> None:
        states = []
        for (root, workspace), state in self.estate.states().items():
            file = self.scratch / f"{root}-{workspace}.json"
            file.write_bytes(state)
            states += ["--state", f"{root}={file}"]
        result = self._run(self.tool, "--write", "--format", "json", *options, *states, "--runbook", runbook)
        expect(result.returncode in (0, 1) and "is a set" not in result.stdout, result.stdout)
        script = self.estate.tree / runbook
        script.write_text(script.read_text().replace(EXAMPLE, SETTING))
        result = self._run("shellcheck", runbook)
        expect(not result.returncode, result.stdout)

    def rehearse(self, runbook: str) -> None:
        before = self.estate.states(), self.estate.files()
        result = self._run("sh", runbook)
        expect(not result.returncode, result.stdout)
        planned = [line for line in result.stdout.splitlines() if ", workspace " in line and line[0] != " "]
        expect(planned == [f"{root}, workspace {name}" for root, name in PLACES], f"it took {planned}")
        expect((self.estate.states(), self.estate.files()) == before, "something changed")

    def plant_a_change(self, runbook: str) -> None:
        file = self.estate.tree / "network/main.tf"
        text = file.read_text()
        line = text[: text.index("as-applied")].count("\n") + 1
        file.write_text(text.replace("as-applied", "planted"))
        result = self._run("sh", runbook, "apply", TF_VAR_password=f"another-{SECRET}")
        file.write_text(text)
        told = [f"main.tf:{line}: aws_vpc.main: tags.Name", "password: description", "The backups are in"]
        expect(result.returncode == 1 and all(text in result.stdout for text in told), result.stdout)
        expect(self.estate.states() == self.original, "a state changed")

    def kill(self, runbook: str, command: str) -> None:
        killer = self.scratch / "killer"
        killer.write_text(KILLER)
        killer.chmod(0o755)
        env = {"TERRAFORM": str(killer), "REAL_TERRAFORM": str(PROGRAMS[self.program]), "KILL_AT": command}
        result = self._run("sh", runbook, "apply", **env)
        expect(result.returncode == -9, f"it never came to a second `{command}`: {result.stdout}")

    def apply(self, runbook: str, new_defaults: bool = False) -> list[str]:
        """With `new_defaults`, give the updates that fill one in, which a runbook may not apply."""
        result = self._run("sh", runbook, "apply")
        expect(not result.returncode, result.stdout)
        expect(self.estate.identities() == self.identities, "a state has another lineage or other objects")
        litter = [path for path in self.estate.files() if "tflift_" in path.name or "work-" in str(path)]
        expect(not litter, f"it left {litter}")
        program, plan = PROGRAMS[self.program], str(self.scratch / "plan")
        filled_in = []
        for root, workspace in PLACES:
            self.estate.run(program, root, workspace, "plan", f"-out={plan}", *variables(root, workspace))
            shown = json.loads(self.estate.run(program, root, workspace, "show", "-json", plan))
            changes = "; ".join(map(str, plans.changes(shown, new_defaults)))
            expect(not changes, f"{root}, workspace {workspace}: {changes}")
            outputs = [name for name, output in shown.get("output_changes", {}).items() if _changes(output)]
            expect(not outputs, f"{root}, workspace {workspace}: the outputs {outputs} change")
            filled_in += [f"{root}, workspace {workspace}: {change}" for change in plans.changes(shown)]
        expect(bool(filled_in) == ("updates are left" in result.stdout), result.stdout)
        return filled_in

    def check_backups(self) -> None:
        files = self.estate.files()
        backups = [json.loads(text) for path, text in files.items() if "backups" in path.parts]
        for place, state in self.original.items():
            expect(json.loads(state) in backups, f"{place} has none")

    def check_releases(self, choice: str) -> None:
        locked = "".join(file.read_text() for file in self.estate.tree.glob("*/.terraform.lock.hcl"))
        wanted = providers.chosen(choice).get("aws", toolchain.PROVIDERS["aws"][1])
        expect(locked.count(f'"{wanted}"') == 2 and "template" not in locked, locked)

    def check_secret(self) -> None:
        expect(SECRET.encode() in self.original["network", "default"], "it was never planted")
        expect(SECRET not in self.said, "it was printed")
        holders = [path for path, text in self.estate.files().items() if SECRET.encode() in text]
        expect(all("backups" in path.parts for path in holders), f"it is in {holders}")
        unignored = self._run("git", "ls-files", "--others", "--exclude-standard").stdout
        expect(".tflift-runbook" not in unignored, "git would commit a backup")
