"""The estate in testdata/carry, live on the mock: applied with 0.11, and looked at from outside."""

import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge import terragrunt, toolchain
from judge.store import Store
from judge.trees import copy_writable

SECRET = "planted-3f9c-secret"
BUCKET = "states"
OLD = toolchain.HOME / "0.11/bin/terraform"


@dataclass(frozen=True)
class Place:
    """One state. `key` is its name in the bucket, or nothing for a local file."""

    root: str
    key: str = ""
    name: str | None = None
    workspace: str = "default"

    @property
    def backend_options(self) -> list[str]:
        return [f"-backend-config=env/{self.name}.backend"] if self.name else []

    @property
    def variables(self) -> list[str]:
        return [f"-var-file=env/{self.name}.tfvars"] if self.name else []


NETWORK = Place("network", "network.tfstate")
STAGING = Place("network", "env:/staging/network.tfstate", workspace="staging")
UNIT = Place("live/queue", "queue.tfstate")
# In the order that they read each other, which is not that of their names.
PLACES = [
    *(NETWORK, STAGING, Place("app", "app-dev.tfstate", "dev"), Place("app", "app-prod.tfstate", "prod")),
    *(Place("audit"), Place("archive"), UNIT),
]


class Failed(Exception):
    """What should hold does not."""


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


@dataclass
class Estate:
    tree: Path
    store: Store
    env: dict[str, str]

    @staticmethod
    def applied(source: Path, tree: Path, url: str, env: dict[str, str]) -> "Estate":
        store = Store(url)
        estate = Estate(tree, store, env | store.env | {"TF_VAR_password": SECRET})
        copy_writable(source, tree)
        for file in [*tree.rglob("*.tf"), *tree.rglob("*.tfvars")]:
            file.write_text(file.read_text().replace("MOCK_URL", url))
        subprocess.run(["git", "init", "--quiet", tree], check=True)
        store.create_bucket(BUCKET)
        store.create_lock_table("locks")
        plugins = f"-plugin-dir={toolchain.HOME / 'flat'}"
        for place in PLACES[:-1]:
            folder = tree / place.root
            if place.workspace == "default":
                estate.run(OLD, folder, None, "init", "-reconfigure", plugins, *place.backend_options)
            else:
                estate.run(OLD, folder, None, "workspace new", place.workspace)
            estate.run(OLD, folder, place.workspace, "apply", "-auto-approve", *place.variables)
        estate._apply_as_terragrunt_did(plugins)
        return estate

    def _apply_as_terragrunt_did(self, plugins: str) -> None:
        """conda-forge lacks Terragrunt 0.18, which ran Terraform in the source, with the unit's files."""
        copy = self.tree.with_name("download")
        copy_writable(self.tree / "modules", copy)
        shutil.copytree(self.tree / UNIT.root, copy / "queue", dirs_exist_ok=True)
        shared = (self.tree / "live/terraform.tfvars").read_text()
        config = [*re.findall(r'(?m)^ {6}(\w+) += "?([^"$[\n]+)"?$', shared), ("key", UNIT.key)]
        settings = [f"-backend-config={name}={value}" for name, value in config]
        self.run(OLD, copy / "queue", None, "init", plugins, *settings)
        values = f"-var-file={self.tree / 'live/stage.tfvars'}"
        self.run(OLD, copy / "queue", None, "apply", "-auto-approve", values)

    def run(self, program: Path, folder: Path, workspace: str | None, command: str, *args: str) -> str:
        env = self.env | ({"TF_WORKSPACE": workspace} if workspace else {})
        result = toolchain.run(program, folder, command, *args, env=env)
        expect(not result.returncode, f"{command} in {folder.name}: {toolchain.first_error(result)}")
        return result.stdout

    def plans(self, program: Path) -> dict[Place, Any]:
        """What the user's own `init` and `plan` give, in their own folders."""

        def in_root(root: str) -> dict[Place, Any]:
            return {place: self._plan(program, place) for place in PLACES if place.root == root}

        with ThreadPoolExecutor(2) as pool:
            by_root = list(pool.map(in_root, dict.fromkeys(place.root for place in PLACES)))
        return {place: plan for plans in by_root for place, plan in plans.items()}

    def _plan(self, program: Path, place: Place) -> Any:
        folder, file = self.tree / place.root, str(self.tree.with_name(f"{place.root[-5:]}.plan"))
        if place == UNIT:
            env = self.env | {"TG_TF_PATH": str(program)}
            for command in (["plan", f"-out={file}"], ["show", "-json", file]):
                result = terragrunt.terragrunt(folder, env, "run", "--", *command)
                expect(not result.returncode, result.stdout + result.stderr)
            return json.loads(result.stdout)
        if place.workspace == "default":
            self.run(program, folder, "default", "init", "-reconfigure", *place.backend_options)
        self.run(program, folder, place.workspace, "plan", f"-out={file}", *place.variables)
        return json.loads(self.run(program, folder, place.workspace, "show", "-json", file))

    def states(self) -> dict[Place, Any]:
        """Every state as its backend holds it, read without Terraform."""
        objects = self.store.states(BUCKET)
        expect(
            set(objects) == {place.key for place in PLACES if place.key}, f"the bucket has {list(objects)}"
        )
        local = {place: self.tree / place.root / "terraform.tfstate" for place in PLACES if not place.key}
        return {
            place: objects[place.key] if place.key else json.loads(local[place].read_text())
            for place in PLACES
        }

    def identities(self) -> dict[Place, tuple[str, set[str]]]:
        """Each state's lineage, and the ids of what it manages. No step may change either."""
        return {place: _identity(state) for place, state in self.states().items()}

    def files(self) -> dict[Path, bytes]:
        """Every file in the tree, apart from git's own and Terraform's downloads."""
        downloads = {".git", ".terraform", ".terragrunt-cache"}
        paths = (path for path in self.tree.rglob("*") if not downloads & set(path.parts))
        return {path.relative_to(self.tree): path.read_bytes() for path in paths if path.is_file()}


def _identity(state: Any) -> tuple[str, set[str]]:
    if state["version"] == 3:
        resources = [item for module in state["modules"] for item in module["resources"].items()]
        ids = {resource["primary"]["id"] for name, resource in resources if not re.match(r"data\.", name)}
    else:
        managed = [resource for resource in state["resources"] if resource["mode"] == "managed"]
        instances = [instance for resource in managed for instance in resource["instances"]]
        ids = {(instance.get("attributes") or instance["attributes_flat"])["id"] for instance in instances}
    return state["lineage"], ids
