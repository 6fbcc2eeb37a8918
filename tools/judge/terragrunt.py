"""Terragrunt 1.x, and the proof that a converted layout plans no change over the states that 0.11 wrote."""

import re
import shutil
import subprocess
from pathlib import Path

from judge import mock, proofs, toolchain
from judge.proofs import NEW, OLD, OLD_PLUGINS, expect, run
from judge.store import Store
from judge.trees import copy_writable

RELEASE = "1.0.6"
HOME = toolchain.HOME / "terragrunt"

BUCKET = "units"
IGNORED, SECRET = "live/prod/vault/terraform.tfvars", "planted-3f9c-secret"


def install() -> None:
    toolchain.install_once(HOME, RELEASE, lambda: toolchain.conda(HOME, [f"terragrunt={RELEASE}"]))


def terragrunt(folder: Path, env: dict[str, str], *arguments: str) -> subprocess.CompletedProcess[str]:
    settings = {"TG_TF_PATH": str(NEW), "TG_NON_INTERACTIVE": "true", "TG_NO_COLOR": "true"}
    return subprocess.run(
        [HOME / "bin/terragrunt", *arguments],
        cwd=folder,
        env=toolchain.ENV | toolchain.THRIFT | settings | env,
        capture_output=True,
        text=True,
        errors="replace",
        stdin=subprocess.DEVNULL,
        timeout=600,
    )


def prove(data: Path, scratch: Path, tool: str) -> str:
    tree = scratch / "layout"
    copy_writable(data / "terragrunt", tree)
    (tree / ".gitignore").write_text(f"/{IGNORED}\n")
    subprocess.run(["git", "init", "--quiet", tree], check=True)
    units = sorted(values.parent for values in tree.glob("live/*/*/terraform.tfvars"))
    with mock.running() as url:
        store = Store(url)
        store.create_bucket(BUCKET)
        store.create_lock_table("locks")
        proofs.fill_in(tree, "MOCK_URL", url)
        for unit in units:
            _apply_as_terragrunt_did(tree, unit, scratch / f"old-{unit.name}", store)
        lineages = proofs.lineages_of(store, BUCKET)

        proofs.migrate_quietly(tool, tree)
        expect(all(SECRET not in file.read_text() for file in tree.rglob("*.hcl")), "an ignored value moved")
        _take_the_manuals_steps(tree / "live", scratch, store)
        proofs.expect_same_states(store, BUCKET, lineages)
    expect((tree / "live/prod/web/planned").exists(), "the hook did not run")
    return f"{len(units)} units plan no change with Terragrunt {RELEASE}, over states at the same keys"


def _apply_as_terragrunt_did(tree: Path, unit: Path, copy: Path, store: Store) -> None:
    """conda-forge has no Terragrunt 0.18, which ran Terraform in the source with the unit's files added."""
    copy_writable(tree, copy)
    settings = (unit / "terraform.tfvars").read_text()
    source = re.search(r'source = ".*//(.*)"', settings)
    folder = copy / (source[1] if source else unit.relative_to(tree))
    shutil.copytree(unit, folder, dirs_exist_ok=True)
    config = re.findall(r'(?m)^ {6}(\w+) += "?([^"$[\n]+)"?$', (tree / "live/terraform.tfvars").read_text())
    config += [("bucket", BUCKET), ("key", f"{unit.relative_to(tree / 'live')}/terraform.tfstate")]
    options = [f"-backend-config={name}={value}" for name, value in config]
    run(OLD, folder, "init", OLD_PLUGINS, *options, env=store.env)
    files = [unit.parent / "stage.tfvars", *re.findall(r'required_var_files = \["(.*)"', settings)]
    run(OLD, folder, "apply", "-auto-approve", *(f"-var-file={file}" for file in files), env=store.env)


def _take_the_manuals_steps(top: Path, scratch: Path, store: Store) -> None:
    """The commands of docs/terragrunt.md."""
    mirror = f'provider_installation {{\nfilesystem_mirror {{ path = "{toolchain.HOME / "mirror"}" }}\n}}\n'
    (scratch / "terraformrc").write_text(mirror)
    env = store.env | {"TF_CLI_CONFIG_FILE": str(scratch / "terraformrc")}
    # This sets up the backends, and then fails on the providers that the old states name.
    terragrunt(top, env, "run", "--all", "--queue-ignore-errors", "--", "init", "-reconfigure")
    for step in (
        "--no-auto-init -- state replace-provider -auto-approve registry.terraform.io/-/null hashicorp/null",
        "-- init",
        "-- plan -detailed-exitcode",
        "-- apply -refresh-only",
    ):
        result = terragrunt(top, env, "run", "--all", *step.split())
        expect(not result.returncode, f"run --all {step}:\n{result.stdout}{result.stderr}")
