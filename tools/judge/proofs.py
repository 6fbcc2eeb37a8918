"""What the proofs of `judge surroundings` share. Each gives a sentence on what held, or raises `Failed`."""

import subprocess
from pathlib import Path

from judge import toolchain
from judge.store import Store

OLD = toolchain.HOME / "0.11/bin/terraform"
NEW = toolchain.HOME / "1/bin/terraform"
OLD_PLUGINS = f"-plugin-dir={toolchain.HOME / 'flat'}"
NEW_PLUGINS = f"-plugin-dir={toolchain.HOME / 'mirror'}"


class Failed(Exception):
    """What should hold does not."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


def run(program: Path, folder: Path, command: str, *args: str, env: dict[str, str] | None = None) -> str:
    result = toolchain.run(program, folder, command, *args, env=env)
    expect(not result.returncode, f"{command} in {folder.name}: {toolchain.first_error(result)}")
    return result.stdout


def migrate_quietly(tool: str, tree: Path, *options: str) -> None:
    """Migrate to 1.x. There must be no finding, and nothing for a second run to do."""
    for mode in ("--write", "--check"):
        command = [tool, mode, "--target", "1", *options, "."]
        result = subprocess.run(command, cwd=tree, capture_output=True, text=True)
        expect(not result.returncode, f"tflift {mode}: {result.stderr[:600]}")


def git(repository: Path, *arguments: str) -> None:
    settings = ("user.name=judge", "user.email=judge@example.invalid", "init.defaultBranch=main")
    command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
    subprocess.run(command, cwd=repository, env=toolchain.ENV, check=True, capture_output=True)


def release(repository: Path, tag: str) -> None:
    git(repository, "add", "--all")
    git(repository, "commit", "--message", tag)
    git(repository, "tag", tag)


def fill_in(tree: Path, placeholder: str, value: str) -> None:
    for file in [*tree.rglob("*.tf"), *tree.rglob("*.tfvars")]:
        file.write_text(file.read_text().replace(placeholder, value))


def expect_same_states(store: Store, bucket: str, lineages: dict[str, str]) -> None:
    """The bucket holds the states that 0.11 made, at the same keys, and 1.x has written each."""
    states = store.states(bucket)
    expect(lineages_of(store, bucket) == lineages, f"{sorted(lineages)} became {sorted(states)}")
    expect(all(state["version"] == 4 for state in states.values()), "1.x did not write every state")


def lineages_of(store: Store, bucket: str) -> dict[str, str]:
    return {key: state["lineage"] for key, state in store.states(bucket).items()}
