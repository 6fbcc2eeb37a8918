"""Does 1.x find the state that 0.11 stored on the mock's S3, at the same key?"""

import json
import tomllib
from pathlib import Path
from typing import Any

from judge import mock, proofs, toolchain
from judge.proofs import NEW, NEW_PLUGINS, OLD, OLD_PLUGINS, expect, run
from judge.store import Store

CODE = """
resource "null_resource" "node" {
  triggers {
    place = "${terraform.workspace}"
  }
}

output "node" {
  value = "${null_resource.node.id}"
}
"""

READER = """
data "terraform_remote_state" "app" {
  backend = "s3"

  config {
SETTINGS
  }
}

output "node" {
  value = "${data.terraform_remote_state.app.node}"
}
"""


def prove(data: Path, scratch: Path, tool: str) -> str:
    roots = tomllib.loads((data / "s3.toml").read_text())["root"]
    with mock.running() as url:
        store = Store(url)
        store.create_lock_table("locks")
        for root in roots:
            _prove_root(root, scratch / root["name"], store, tool)
    count = sum(len(root["objects"]) for root in roots)
    return f"{count} states of {len(roots)} roots are found at their keys and plan no change"


def _prove_root(root: dict[str, Any], tree: Path, store: Store, tool: str) -> None:
    bucket, app, reader = root["name"], tree / "app", tree / "reader"
    settings = _for_the_mock(bucket, store.url) + root["settings"]
    options = ["-backend-config=backend.conf"] * root.get("in_file", False)
    store.create_bucket(bucket)
    _write(tree, settings, bool(options))
    run(OLD, app, "init", OLD_PLUGINS, *options)
    for workspace in root["objects"]:
        if workspace != "default":
            run(OLD, app, "workspace new", workspace)
        run(OLD, app, "apply", "-auto-approve")
    lineages = proofs.lineages_of(store, bucket)
    expect(sorted(lineages) == sorted(root["objects"].values()), f"0.11 stored {sorted(lineages)}")

    _write(tree, settings + root.get("role", ""), bool(options))
    proofs.migrate_quietly(tool, tree)
    # This sets up the backend, and then fails on the providers that the old state names.
    toolchain.run(NEW, app, "init", "-reconfigure", NEW_PLUGINS, *options, env=store.env)
    environments = [store.env | {"TF_WORKSPACE": workspace} for workspace in root["objects"]]
    for env in environments:
        run(NEW, app, "state replace-provider", "-auto-approve", "--", "-/null", "hashicorp/null", env=env)
    run(NEW, app, "init", NEW_PLUGINS, *options, env=store.env)
    for env in environments:
        run(NEW, app, "plan", "-detailed-exitcode", env=env)
    proofs.expect_same_states(store, bucket, lineages)

    run(NEW, reader, "apply", "-auto-approve", env=store.env)
    stored = store.states(bucket)[root["objects"]["default"]]["outputs"]["node"]["value"]
    read = json.loads(run(NEW, reader, "output", "-json"))["node"]["value"]
    expect(read == stored, f"the remote state of {bucket} reads {read}, not {stored}")


def _for_the_mock(bucket: str, url: str) -> str:
    texts = {"bucket": bucket, "region": "us-east-1", "access_key": "test", "secret_key": "test"}
    texts |= dict.fromkeys(["endpoint", "dynamodb_endpoint", "iam_endpoint", "sts_endpoint"], url)
    switches = ["force_path_style", "skip_credentials_validation", "skip_metadata_api_check"]
    lines = [f'{name} = "{text}"' for name, text in texts.items()] + [f"{name} = true" for name in switches]
    return "\n".join(lines) + "\n"


def _write(tree: Path, settings: str, in_file: bool) -> None:
    files = {
        "app/main.tf": f'terraform {{\nbackend "s3" {{\n{"" if in_file else settings}}}\n}}\n{CODE}',
        "reader/main.tf": READER.replace("SETTINGS", settings),
    } | ({"app/backend.conf": settings} if in_file else {})
    for name, text in files.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(text)
