"""States and plans of a given size, and the root modules that they belong to."""

import json
from typing import Any

INSTANCES = 10  # of each resource
ATTRIBUTES = 40  # of each instance, about as many as an aws_instance has


def root_module(resources: int) -> str:
    blocks = (f'resource "aws_instance" "r{n}" {{\n  count = {INSTANCES}\n}}\n' for n in range(resources))
    picked = 'output "first" {\n  value = "${element(flatten(aws_instance.r0.*.security_groups), 0)}"\n}\n'
    return "\n".join([*blocks, picked])


def ordered_sets(count: int) -> tuple[str, str]:
    """A module that picks from each of some sets, and a state in which 0.11's order is not the sorted one."""
    block = 'data "aws_subnet_ids" "s{0}" {{}}\n\n'
    block += 'output "s{0}" {{\n  value = "${{data.aws_subnet_ids.s{0}.ids[0]}}"\n}}\n'
    stored = {"primary": {"attributes": {"ids.#": "2", "ids.11": "subnet-b", "ids.22": "subnet-a"}}}
    module = {"path": ["root"], "resources": {f"data.aws_subnet_ids.s{n}": stored for n in range(count)}}
    return "\n".join(map(block.format, range(count))), json.dumps({"version": 3, "modules": [module]})


def changed_keys(count: int) -> tuple[str, str]:
    """A module in which each resource reads one key of a large local, and a plan that changes every one."""
    entries = "".join(f'    k{n} = "ami-{n}"\n' for n in range(count))
    blocks = (f'resource "aws_instance" "r{n}" {{\n  ami = local.images["k{n}"]\n}}\n' for n in range(count))
    change = {"actions": ["update"], "before": {"ami": "old"}, "after": {"ami": "new"}}
    changes = [{"address": f"aws_instance.r{n}", "mode": "managed", "change": change} for n in range(count)]
    module = f"locals {{\n  images = {{\n{entries}  }}\n}}\n" + "".join(blocks)
    return module, json.dumps({"format_version": "1.2", "resource_changes": changes})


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
