"""States of a given size in both versions, and the root module that they belong to."""

import json
from typing import Any

INSTANCES = 10  # of each resource
ATTRIBUTES = 40  # of each instance, about as many as an aws_instance has


def root_module(resources: int) -> str:
    blocks = (f'resource "aws_instance" "r{n}" {{\n  count = {INSTANCES}\n}}\n' for n in range(resources))
    picked = 'output "first" {\n  value = "${element(flatten(aws_instance.r0.*.security_groups), 0)}"\n}\n'
    return "\n".join([*blocks, picked])


def resources_for(size: int) -> int:
    """How many resources make a state of at least this many bytes."""
    return size // min(len(version_3(100)), len(version_4(100))) * 100 + 100


def _attributes() -> dict[str, Any]:
    return {"id": "i-0123456789abcdef0"} | {f"attribute_{n}": f"value-{n:020}" for n in range(ATTRIBUTES)}


def version_3(resources: int) -> str:
    groups = {"security_groups.#": "2", "security_groups.9": "b", "security_groups.10": "a"}
    instance = {"primary": {"attributes": _attributes() | groups}, "provider": "provider.aws"}
    stored = {f"aws_instance.r{n}.{index}": instance for n in range(resources) for index in range(INSTANCES)}
    return json.dumps({"version": 3, "modules": [{"path": ["root"], "resources": stored}]}, indent=2)


def version_4(resources: int) -> str:
    attributes = _attributes() | {"security_groups": ["a", "b"]}
    common = {
        "mode": "managed",
        "type": "aws_instance",
        "provider": 'provider["registry.terraform.io/hashicorp/aws"]',
        "instances": [{"index_key": index, "attributes": attributes} for index in range(INSTANCES)],
    }
    stored = [common | {"name": f"r{n}"} for n in range(resources)]
    return json.dumps({"version": 4, "resources": stored}, indent=2)
