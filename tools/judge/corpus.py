"""Judge real repositories, as they stood while Terraform 0.11 was current."""

import os
import re
import shutil
import subprocess
import tempfile
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from judge import migrators, providers, validation
from judge.trees import copy_writable, snapshot

# One release of each provider is installed, so a repository's pins go, unless it has `keep_pins`.
PIN = re.compile(rb'^[ \t]*(?:required_)?version[ \t]*=[ \t]*"[^"$\n]*"[ \t]*\r?\n', re.M)
PINNING_BLOCK = re.compile(rb"^(?:provider\s|terraform\s*\{).*?^\}", re.M | re.S)
COMMENT = re.compile(rb'(?:^|\s)((?:#|//)[^"$\r\n]{4,})\r?$', re.M)
GUARD = re.compile(rb"\b(?:try|tostring|tonumber|tobool|tolist|flatten|abspath)\(")
TODO = re.compile(rb"TODO\(tflift\)|TF-UPGRADE-TODO")
TEMPLATE_FILE = re.compile(rb'^data\s+"?template_file\b', re.M)

UNREPORTED = "modules that fail at a line with no finding"
WARNED = "modules with a deprecation warning"
UNNAMED = "deprecation warnings with no finding"
SHOWN_FAILURES = 5


def extract(manifest: Path, clones: Path, out: Path) -> None:
    """Unpack each repository of the manifest from its clone, CLONES/owner+name[/repo]."""
    for repo in tomllib.loads(manifest.read_text())["repo"]:
        name = repo["name"].replace("/", "+")
        clone = next((p for p in (clones / name / "repo", clones / name) if p.is_dir()), None)
        if clone is None:
            raise SystemExit(f"no clone of {repo['name']} in {clones}")
        tree = out / name
        shutil.rmtree(tree, ignore_errors=True)
        tree.mkdir(parents=True)
        _check_out(clone, repo["commit"], tree.resolve())
        for file in [] if repo.get("keep_pins") else tree.rglob("*.tf"):
            if file.is_file() and not file.is_symlink():
                file.write_bytes(PINNING_BLOCK.sub(lambda block: PIN.sub(b"", block[0]), file.read_bytes()))
        (tree / ".judged").write_text("\n".join(repo["modules"]))


def _check_out(clone: Path, commit: str, tree: Path) -> None:
    """Write a commit's files, passing over large blobs that a partial clone lacks."""
    with tempfile.TemporaryDirectory() as scratch:
        env = os.environ | {"GIT_INDEX_FILE": f"{scratch}/index"}
        git = ["git", "-C", str(clone), f"--work-tree={tree}"]
        subprocess.run([*git, "read-tree", commit], env=env, check=True)
        subprocess.run([*git, "checkout-index", "--all"], env=env, stderr=subprocess.DEVNULL)
    for vendored in list(tree.glob("**/vendor")):
        shutil.rmtree(vendored, ignore_errors=True)


def judge(
    repo: Path,
    tool: str,
    target: str,
    choice: str = providers.KEEP,
    start: str = "0.11",
    options: Sequence[str] = (),
) -> tuple[Counter[str], list[str]]:
    """Migrate a whole repository once, then validate each of its listed modules."""
    tally: Counter[str] = Counter()
    problems = []
    listed = (repo / ".judged").read_text().splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        before, tree = Path(scratch) / "before", Path(scratch) / "work"
        copy_writable(repo, before)
        if start == "0.12upgrade":
            migrators.migrate("official", before, "0.12", roots=[before / module for module in listed])
        copy_writable(before, tree)
        run = migrators.migrate(tool, tree, target, [tree / module for module in listed], choice, options)
        if tool not in migrators.BUILT_IN:
            once = snapshot(tree)
            migrators.migrate(tool, tree, target, choice=choice, options=options)
            tally["files changed by a second run"] = len(snapshot(tree).items() - once.items())
        for module in listed:
            tally.update(_measure(before / module, tree / module))
            failures = validation.initialise(target, tree / module, choice, legacy_sources=tool == "official")
            found = [] if failures else validation.diagnostics(target, tree / module, choice)
            failures += validation.errors(found, tree / module)
            if options:
                warnings = validation.deprecations(found, tree / module)
                unnamed = validation.unreported_warnings(warnings, run.findings)
                tally.update({WARNED: int(bool(warnings)), UNNAMED: len(unnamed)})
                for warning in unnamed[:SHOWN_FAILURES] or warnings[:1]:
                    verdict = "silent" if unnamed else "warned"
                    problems.append(f"{verdict:8} {repo.name}/{module}: {warning.message}")
            unreported = [failure for failure in failures if not failure.is_reported(run.findings)]
            tally.update({"modules": 1, "valid": int(not failures), UNREPORTED: int(bool(unreported))})
            for failure in (unreported or failures)[:SHOWN_FAILURES]:
                verdict = "broken" if unreported else "flagged"
                problems.append(f"{verdict:8} {repo.name}/{module}: {failure.message}")
    return tally, problems


def _measure(old: Path, new: Path) -> dict[str, int]:
    before, after = (
        b"\n".join(f.read_bytes() for f in sorted(m.glob("*.tf")) if f.is_file()) for m in (old, new)
    )
    return {
        "comments lost": sum(comment.strip() not in after for comment in COMMENT.findall(before)),
        "modules with a TODO": int(bool(TODO.search(after))),
        "guard calls added": len(GUARD.findall(after)) - len(GUARD.findall(before)),
        "lines changed": (Counter(before.splitlines()) - Counter(after.splitlines())).total(),
        "lines before": len(before.splitlines()),
        "lines after": len(after.splitlines()),
        "template_file before": len(TEMPLATE_FILE.findall(before)),
        "template_file after": len(TEMPLATE_FILE.findall(after)),
    }
