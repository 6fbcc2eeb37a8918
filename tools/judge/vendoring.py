"""Does a root that calls a git module written only for 0.11 plan no change after `--vendor`?"""

import json
import shutil
from pathlib import Path

from judge import migrators, plans, proofs, registry, states, toolchain
from judge.proofs import NEW, NEW_PLUGINS, OLD, OLD_PLUGINS, expect, run
from judge.trees import copy_writable
from judge.values import same


def prove(data: Path, scratch: Path, tool: str) -> str:
    library, root = scratch / "library", scratch / "root"
    _publish(data / "vendor/library", library)
    copy_writable(data / "vendor/root", root)
    proofs.fill_in(root, "REPOSITORY", library.as_uri())
    with registry.serving(library, scratch / "terraformrc") as env:
        run(OLD, root, "init", OLD_PLUGINS, env=env)
    run(OLD, root, "apply", "-auto-approve")
    outputs = {
        name: output["value"] for name, output in json.loads(run(OLD, root, "output", "-json")).items()
    }

    copy_writable(root, scratch / "unvendored")
    findings = migrators.migrate(tool, scratch / "unvendored", "1").findings
    reported = sorted(finding.subject for finding in findings if finding.rule == "downloaded-modules")
    expect(
        reported == ["module.blue", "module.green", "module.listed", "module.next"],
        f"without --vendor, reported {reported}",
    )

    downloads = _files(root / ".terraform")
    proofs.migrate_quietly(tool, root, "--vendor", "vendor")
    expect(_files(root / ".terraform") == downloads, "tflift changed a download")
    copies = sorted(path.name for path in (root / "vendor").iterdir())
    expect(copies == ["library-v1", "library-v2", "team-library-null-1.2.0"], f"the copies are {copies}")
    expect(all((root / "vendor" / copy / "LICENSE").exists() for copy in copies), "a copy has no licence")

    shutil.rmtree(library)
    toolchain.forget_init(root)
    states.qualify_providers(root, "1")
    run(NEW, root, "init", NEW_PLUGINS)
    plan, problem = plans.make("1", root)
    expect(not problem and not plans.changes(plan), problem or ", ".join(map(str, plans.changes(plan))))
    planned = {name: output["value"] for name, output in plan["planned_values"]["outputs"].items()}
    expect(same(outputs, planned), f"the outputs were {outputs}, and are {planned}")
    return f"{len(plans.managed(plan))} resources of modules from git and from a registry plan no change"


def _publish(source: Path, library: Path) -> None:
    """Make a git repository with the tags v1 and v2, whose labels differ."""
    copy_writable(source, library)
    (library / "cluster/common").symlink_to("../shared")
    proofs.git(library, "init")
    for tag in ("v1", "v2"):
        proofs.release(library, tag)
        proofs.fill_in(library / "label", 'join("-"', 'join("."')


def _files(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
