"""The estate in testdata/carry, live on the mock: applied with 0.11, and looked at from outside."""

import json
import re
import subprocess
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from judge import toolchain
from judge.trees import copy_writable

SECRET = "planted-3f9c-secret"
BUCKET = "states"

# In the order that they read each other, which is not that of their names.
WORKSPACES = {"network": ["default", "staging"], "app": ["default", "staging"], "audit": ["default"]}
PLACES = [(root, workspace) for root, workspaces in WORKSPACES.items() for workspace in workspaces]


class Failed(Exception):
    """What should hold does not."""


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


@dataclass
class Estate:
    tree: Path
    url: str
    env: dict[str, str]

    @staticmethod
    def applied(source: Path, tree: Path, url: str, env: dict[str, str]) -> "Estate":
        estate = Estate(tree, url, env | {"TF_VAR_password": SECRET})
        copy_writable(source, tree)
        for file in tree.rglob("*.tf"):
            file.write_text(file.read_text().replace("MOCK_URL", url))
        subprocess.run(["git", "init", "--quiet", tree], check=True)
        estate._ask_s3("", "PUT")
        old = toolchain.HOME / "0.11/bin/terraform"
        for root, workspace in PLACES:
            if workspace == "default":
                estate.run(old, root, None, "init", f"-plugin-dir={toolchain.HOME / 'flat'}")
            else:
                estate.run(old, root, None, "workspace new", workspace)
            estate.run(old, root, workspace, "apply", "-auto-approve", *variables(root, workspace))
        return estate

    def run(self, program: Path, root: str, workspace: str | None, command: str, *args: str) -> str:
        env = self.env | ({"TF_WORKSPACE": workspace} if workspace else {})
        result = toolchain.run(program, self.tree / root, command, *args, env=env)
        expect(not result.returncode, f"{command} in {root}: {toolchain.first_error(result)}")
        return result.stdout

    def _ask_s3(self, key: str, method: str = "GET") -> bytes:
        # The mock checks no signature, but routes by this header.
        signed = {"Authorization": "AWS4-HMAC-SHA256 Credential=test/20200101/us-east-1/s3/aws4_request"}
        request = urllib.request.Request(f"{self.url}/{BUCKET}/{key}", method=method, headers=signed)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return bytes(answer.read())

    def states(self) -> dict[tuple[str, str], bytes]:
        """Every state as its backend holds it, read without Terraform."""
        found = {}
        for root, workspace in PLACES:
            if root == "network":
                prefix = "" if workspace == "default" else f"env:/{workspace}/"
                found[root, workspace] = self._ask_s3(f"{prefix}network.tfstate")
            else:
                folder = "." if workspace == "default" else f"terraform.tfstate.d/{workspace}"
                found[root, workspace] = (self.tree / root / folder / "terraform.tfstate").read_bytes()
        return found

    def identities(self) -> dict[tuple[str, str], tuple[str, list[str]]]:
        """Each state's lineage, and the ids of what it manages. No step may change either."""
        return {place: _identity(state) for place, state in self.states().items()}

    def files(self) -> dict[Path, bytes]:
        """Every file in the tree, apart from git's own and Terraform's downloads."""
        paths = (path for path in self.tree.rglob("*") if not {".git", ".terraform"} & set(path.parts))
        return {path.relative_to(self.tree): path.read_bytes() for path in paths if path.is_file()}


def variables(root: str, workspace: str) -> list[str]:
    return [f"-var-file=env/{workspace}.tfvars"] if root == "app" else []


def _identity(text: bytes) -> tuple[str, list[str]]:
    state = json.loads(text)
    if state["version"] == 3:
        resources = [item for module in state["modules"] for item in module["resources"].items()]
        ids = [resource["primary"]["id"] for name, resource in resources if not re.match(r"data\.", name)]
    else:
        managed = [resource for resource in state["resources"] if resource["mode"] == "managed"]
        instances = [instance for resource in managed for instance in resource["instances"]]
        ids = [(instance.get("attributes") or instance["attributes_flat"])["id"] for instance in instances]
    return state["lineage"], sorted(ids)
