"""Do two callers of a library plan no change once all three are migrated in one run, tagged and repointed?"""

import json
import shutil
import subprocess
from pathlib import Path

from judge import plans, proofs, states, terragrunt, toolchain
from judge.proofs import NEW, NEW_PLUGINS, OLD, OLD_PLUGINS, expect, git, run
from judge.trees import copy_writable

CALLERS = ("shop", "live")


def prove(data: Path, scratch: Path, tool: str) -> str:
    top = scratch / "clones"
    copy_writable(data / "organisation", top)
    library, shop, unit = top / "library", top / "shop", top / "live/stock"
    proofs.fill_in(top, "REPOSITORY", library.as_uri())
    for name in ("library", *CALLERS):
        git(top / name, "init")
        git(top / name, "remote", "add", "origin", (top / name).as_uri())
    proofs.release(library, "v1")
    proofs.fill_in(library, '"first"', '"second"')
    proofs.release(library, "v2")

    run(OLD, shop, "init", OLD_PLUGINS)
    run(OLD, shop, "apply", "-auto-approve")
    toolchain.forget_init(shop)
    # conda-forge has no Terragrunt 0.18, which ran Terraform in the source with the unit's files added.
    old_copy = Path(shutil.copytree(library / "database", scratch / "stock"))
    shutil.copy(unit / "terraform.tfvars", old_copy)
    run(OLD, old_copy, "init", OLD_PLUGINS)
    run(OLD, old_copy, "apply", "-auto-approve")

    waves = [record.get("wave") for record in _migrate(tool, top, 1, "library", *CALLERS)]
    expect(waves == [1, 2, 2], f"the waves are {waves}")
    proofs.release(library, "v2.1")
    git(library, "switch", "--detach", "v1")
    _migrate(tool, top, 0, "library")
    proofs.release(library, "v1.1")
    refs = [f"--module-ref={library.as_uri()}?ref={tag}={tag}.1" for tag in ("v1", "v2")]
    _migrate(tool, top, 0, *refs, "library", *CALLERS)

    states.qualify_providers(shop, "1")
    run(NEW, shop, "init", NEW_PLUGINS)
    plan, problem = plans.make("1", shop)
    expect(not problem and not plans.changes(plan), problem or ", ".join(map(str, plans.changes(plan))))
    states.qualify_providers(old_copy, "1")
    env = {"TF_CLI_ARGS_init": NEW_PLUGINS}
    state = f"-state={old_copy / states.FILE}"
    result = terragrunt.terragrunt(unit, env, "run", "--", "plan", state)
    # 0.11 stored a lone counted instance without its index, which the plan lists as a move.
    expect(
        "0 to add, 0 to change, 0 to destroy" in result.stdout,
        f"Terragrunt's plan:\n{result.stdout}{result.stderr}",
    )
    return "a root and a Terragrunt unit plan no change on new tags of the library that they call"


def _migrate(tool: str, top: Path, status: int, *arguments: str) -> list[plans.Json]:
    command = [tool, "--write", "--target", "1", "--format", "json", *arguments]
    result = subprocess.run(command, cwd=top, capture_output=True, text=True)
    expect(result.returncode == status, f"tflift exited with {result.returncode}: {result.stderr[:1500]}")
    return [json.loads(line) for line in result.stdout.splitlines()]
