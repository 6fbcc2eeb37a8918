"""Roots with local states that read each other in a chain, and a Terraform that takes next to no time."""

import json

TERRAFORM = r"""#!/bin/sh
for last; do :; done
case "$1 $2" in
  "version "*) echo "Terraform v1.9.0" ;;
  "plan "*) echo '{"format_version": "1.2", "planned_values": {}, "resource_changes": []}' >"${2#-out=}" ;;
  "show "*) cat "$last" ;;
esac
"""

READER = """
data "terraform_remote_state" "previous" {
  backend = "local"

  config {
    path = "../root%d/terraform.tfstate"
  }
}
"""


def chain(count: int) -> dict[str, str]:
    files = {}
    for n in range(count):
        marker = 'resource "null_resource" "a" {\n  count = "${2 / 2}"\n}\n'
        files[f"root{n}/main.tf"] = marker + (READER % (n + 1) if n + 1 < count else "")
        resources = {"null_resource.a": {"primary": {"attributes": {"id": "1"}}, "provider": "provider.null"}}
        state = {"version": 3, "lineage": str(n), "modules": [{"path": ["root"], "resources": resources}]}
        files[f"root{n}/terraform.tfstate"] = json.dumps(state)
    return files
