"""Take an estate from a 0.11 apply to today's providers by `tflift --carry` and one tflift.toml alone."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from judge import mock, opentofu, plans, providers, terragrunt, toolchain
from judge.carry_estate import NETWORK, OLD, PLACES, SECRET, STAGING, Estate, Failed, Place, expect

PROGRAMS = {"terraform": toolchain.HOME / "1/bin/terraform", "tofu": opentofu.HOME / "bin/tofu"}
FIRST_STEP = ("--target", "1")

# Stands in for Terraform. Once, after the first command that starts with $AFTER, it runs $THEN.
WRAPPER = """#!/bin/sh
"$REAL_TERRAFORM" "$@" || exit
case "$*" in "$AFTER"*) if mkdir "$0.once" 2>/dev/null; then eval "$THEN" >/dev/null; fi ;; esac
"""

# 0.11 had no `for_each`, so this is applied between the two steps.
# aws 5 makes a resource of `capacity_providers`.
CLUSTERS = {
    "network/clusters.tf": """module "clusters" {
  source   = "../modules/clusters"
  for_each = toset(["eu", "us"])
  prefix   = "${terraform.workspace}-${each.key}"
}
""",
    "modules/clusters/main.tf": """variable "prefix" {
  type = string
}

resource "aws_ecs_cluster" "jobs" {
  for_each           = toset(["day", "night"])
  name               = "${var.prefix}-${each.key}"
  capacity_providers = ["FARGATE"]
}
""",
}


def install() -> None:
    mock.install()
    opentofu.install()
    terragrunt.install()


def judge(source: Path, tool: str, program: str, choice: str) -> bool:
    """Print each check as it passes, and say whether all did. With `keep`, stop after the first step."""
    with tempfile.TemporaryDirectory() as scratch, mock.running() as url:
        try:
            with _check(program, "0.11 applies the estate"):
                env = {"TF_CLI_CONFIG_FILE": str(mirrors(Path(scratch), choice))}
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


def mirrors(scratch: Path, choice: str) -> Path:
    """Old and new releases are both on offer, as in a registry, so the pins have to choose."""
    folders = {providers.mirror(providers.KEEP), opentofu.HOME / "mirror", providers.mirror(choice)}
    blocks = "".join(f"filesystem_mirror {{ path = {json.dumps(str(folder))} }}\n" for folder in folders)
    (scratch / "terraformrc").write_text(f"provider_installation {{\n{blocks}}}\n")
    return scratch / "terraformrc"


class Run:
    """What one run of tflift said."""

    def __init__(self, result: subprocess.CompletedProcess[str]) -> None:
        self.status, self.said = result.returncode, result.stderr
        self.record: Any = json.loads(result.stdout or "{}")

    def row(self, place: Place) -> Any:
        wanted = [place.root, place.name, place.workspace]
        rows = self.record.get("states", [])
        return next((row for row in rows if [row["root"], row["name"], row["workspace"]] == wanted), {})

    def expect(self, status: int, others: str, **verdicts: str) -> None:
        """`verdicts` are for the places that have such a name or workspace, and `others` for the rest."""
        for place in PLACES:
            wanted = verdicts.get(place.name or place.workspace, others).split(" or ")
            expect(self.row(place).get("verdict") in wanted, f"{place} is not {wanted}:\n{self.said}")
        expect(self.status == status and len(self.record["states"]) == len(PLACES), self.said)


class Trial:
    def __init__(self, estate: Estate, scratch: Path, tool: str, program: str) -> None:
        self.estate, self.scratch, self.tool, self.program = estate, scratch, tool, program
        self.original = estate.states()
        self.said = ""  # all that tflift printed and logged
        (scratch / "tmp").mkdir()

    def run(self, choice: str) -> None:
        """The first step alone is what CI runs, so what takes long and adds little waits for the second."""
        identities, is_thorough = self.estate.identities(), choice != providers.KEEP
        with _check(self.program, "tflift drafts tflift.toml, and stops"):
            self.draft()
        if is_thorough:
            with _check(self.program, "a rehearsal passes every state, and changes no state and no file"):
                self.rehearse()
        with _check(self.program, "a planted change stops its state"):
            self.plant_a_change()
        with _check(self.program, "a state that someone writes meanwhile is not replaced"):
            self.write_meanwhile()
        with _check(self.program, "killed twice and run again, it ends with empty plans"):
            self.kill("plan")
            self.kill("state push")
            self.carry(*FIRST_STEP)
            expect(self.estate.identities() == identities, "a state has another lineage or other objects")
        with _check(self.program, "every state has a backup as 0.11 wrote it"):
            self.check_backups()
        if is_thorough:
            with _check(self.program, "a second run changes nothing"):
                self.run_again(*FIRST_STEP)
            with _check(self.program, f"with --providers {choice}, no plan changes a value"):
                self.upgrade(choice)
            with _check(self.program, "a second upgrade changes nothing"):
                self.run_again("--providers", choice)
        with _check(self.program, "the planted secret is only in states and their backups"):
            self.check_secret()

    def tflift(self, *options: str, **env: str) -> Run:
        settings = {
            "TERRAFORM": str(PROGRAMS[self.program]),
            "TERRAFORM_0_11": str(OLD),
            "TERRAGRUNT": str(terragrunt.HOME / "bin/terragrunt"),
            "TMPDIR": str(self.scratch / "tmp"),
        }
        result = subprocess.run(
            [self.tool, "--format", "json", *options],
            cwd=self.estate.tree,
            env=toolchain.ENV | toolchain.THRIFT | self.estate.env | settings | env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            start_new_session=True,
            timeout=3600,
        )
        logs = "".join(log.read_text() for log in self.scratch.glob("tmp/*.log"))
        self.said += result.stdout + result.stderr + logs
        return Run(result)

    def interfered_with(self, after: str, then: str, *options: str) -> Run:
        wrapper = Path(tempfile.mkdtemp(dir=self.scratch)) / "terraform"
        wrapper.write_text(WRAPPER)
        wrapper.chmod(0o755)
        env = {"TERRAFORM": str(wrapper), "REAL_TERRAFORM": str(PROGRAMS[self.program])}
        return self.tflift(*FIRST_STEP, "--carry", "--yes", *options, **env, AFTER=after, THEN=then)

    def draft(self) -> None:
        before = self.estate.files()
        run = self.tflift(*FIRST_STEP, "--carry", "--yes")
        after = self.estate.files()
        draft = after.pop(Path("tflift.toml"), b"").decode()
        expect(run.status == 1 and draft.count("[[state]]") == 2, run.said + draft)
        expect((after, self.estate.states()) == (before, self.original), "something else changed")

    def rehearse(self) -> None:
        before = self.estate.states(), self.estate.files()
        self.tflift(*FIRST_STEP, "--rehearse").expect(0, "ready")
        expect((self.estate.states(), self.estate.files()) == before, "something changed")

    def plant_a_change(self) -> None:
        file = self.estate.tree / "network/main.tf"
        file.write_text(file.read_text().replace("as-applied", "planted"))
        options = ("--carry", "--yes", "--environment", "staging", "--environment", "dev")
        run = self.tflift(*FIRST_STEP, *options, TF_VAR_password=f"another-{SECRET}")
        text = file.read_text()
        file.write_text(text.replace("planted", "as-applied"))
        run.expect(1, "left", staging="changes", dev="waiting")
        line = text[: text.index("planted")].count("\n") + 1
        changes = [(found["path"], found["line"], found["subject"]) for found in run.record["findings"]]
        expect(("network/main.tf", line, "aws_vpc.main") in changes, run.said)
        expect(self.estate.states() == self.original, "a state changed")

    def write_meanwhile(self) -> None:
        """A colleague pushes a later revision with 0.11, from a folder that has only the backend block."""
        colleague = self.scratch / "colleague"
        colleague.mkdir()
        (colleague / ".terraform").mkdir()
        cached = self.estate.tree / "network/.terraform/terraform.tfstate"
        settings = json.loads(cached.read_text())["backend"]["config"]
        (colleague / "main.tf.json").write_text(json.dumps({"terraform": {"backend": {"s3": settings}}}))
        toolchain.run(OLD, colleague, "init", "-get-plugins=false", env=self.estate.env)
        # 0.11 pushes only a state that differs. Any refresh undoes this difference.
        (colleague / "later").write_text(json.dumps(self.original[STAGING]).replace("as-applied", "theirs"))
        push = f"cd '{colleague}' && '{OLD}' state push later"
        run = self.interfered_with("apply -refresh-only", push, "--environment", "staging")
        run.expect(2, "left", staging="error")
        now = self.estate.states()[STAGING]
        expect("meanwhile" in run.said and now["version"] == 3 and "theirs" in str(now), run.said)
        self.original[STAGING] = now

    def kill(self, command: str) -> None:
        run = self.interfered_with(command, "kill -KILL 0", "--jobs", "1")
        expect(run.status == -9, f"it never came to `{command}`: {run.said}")

    def carry(self, *options: str, new_defaults: bool = False) -> None:
        """With `new_defaults`, print the updates that fill one in, which tflift may not apply."""
        run = self.tflift(*options, "--carry", "--yes")
        run.expect(0, "stored or current")
        litter = [path for path, text in self.estate.files().items() if b"TODO(tflift)" in text]
        litter += [path for path in self.estate.files() if "override" in path.name]
        expect(not litter and not list(self.scratch.glob("tmp/tflift-work-*")), f"it left {litter}")
        expect(str(self.scratch / "tmp") not in str(self.estate.states()), "a state names a path of the copy")
        for place, plan in self.estate.plans(PROGRAMS[self.program]).items():
            changes = "; ".join(map(str, plans.changes(plan, new_defaults)))
            expect(not changes, f"{place}: {changes}")
            outputs = plan.get("output_changes", {}).items()
            expect(
                all(output["actions"] == ["no-op"] for _, output in outputs), f"{place}: an output changes"
            )
            filled_in = plans.changes(plan)
            expect(not filled_in or run.row(place)["harmless_updates"] > 0, run.said)
            for change in filled_in:
                print(f"default  {self.program}: {place.root}: {change}", flush=True)

    def run_again(self, *options: str) -> None:
        before = self.estate.states(), self.estate.files()
        self.tflift(*options, "--carry", "--yes").expect(0, "current")
        expect((self.estate.states(), self.estate.files()) == before, "something changed")

    def upgrade(self, choice: str) -> None:
        for name, text in CLUSTERS.items():
            (self.estate.tree / name).parent.mkdir(exist_ok=True)
            (self.estate.tree / name).write_text(text)
        program, folder = PROGRAMS[self.program], self.estate.tree / "network"
        self.estate.run(program, folder, "default", "init")
        for place in (NETWORK, STAGING):
            self.estate.run(program, folder, place.workspace, "apply", "-auto-approve")
        before = self.estate.identities()
        self.carry("--providers", choice, new_defaults=True)
        after = self.estate.identities()
        expect(all(after[place][0] == before[place][0] for place in PLACES), "a state has another lineage")
        expect(all(after[place][1] >= before[place][1] for place in PLACES), "a state has lost an object")
        code = "".join(file.read_text() for file in self.estate.tree.glob("*/*.tf"))
        expect("import {" not in code, "an import block is left")
        locked = "".join(file.read_text() for file in self.estate.tree.glob("*/.terraform.lock.hcl"))
        wanted = providers.chosen(choice).get("aws", toolchain.PROVIDERS["aws"][1])
        expect(locked.count(f'"{wanted}"') == 2 and "template" not in locked, locked)

    def check_backups(self) -> None:
        def content(state: Any) -> Any:
            return state["version"], state["lineage"], state.get("modules")

        files = self.estate.files().items()
        backups = [content(json.loads(text)) for path, text in files if "backups" in path.parts]
        for place, state in self.original.items():
            expect(content(state) in backups, f"{place} has none")

    def check_secret(self) -> None:
        expect(SECRET in str(self.original[NETWORK]), "it was never planted")
        expect(SECRET not in self.said, "it was printed or logged")
        holders = [path for path, text in self.estate.files().items() if SECRET.encode() in text]
        expect(all("backups" in path.parts for path in holders), f"it is in {holders}")
        modes = [(self.estate.tree / path).stat().st_mode for path in holders]
        expect(all(mode & 0o077 == 0 for mode in modes), "others can read a backup")
        command = ["git", "ls-files", "--others", "--exclude-standard"]
        unignored = subprocess.run(command, cwd=self.estate.tree, capture_output=True, text=True).stdout
        expect(".tflift" not in unignored, "git would commit a backup")
