"""The whole promise on real AWS configurations: apply with 0.11, migrate, and the plan is empty.

AWS is played by moto on loopback, in a network namespace that has no other interface.
"""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from judge import migrators, toolchain
from judge.trees import copy_writable

MOTO = toolchain.HOME / "moto"
SERVICES = [
    "acm",
    "apigateway",
    "applicationautoscaling",
    "autoscaling",
    "cloudtrail",
    "cloudwatch",
    "cloudwatchevents",
    "cloudwatchlogs",
    "dynamodb",
    "ec2",
    "ecr",
    "ecs",
    "efs",
    "elasticache",
    "elb",
    "iam",
    "kinesis",
    "kms",
    "lambda",
    "rds",
    "redshift",
    "route53",
    "s3",
    "secretsmanager",
    "ses",
    "sns",
    "sqs",
    "ssm",
    "sts",
]
OVERRIDE = """provider "aws" {{
  region                      = "{region}"
  access_key                  = "test"
  secret_key                  = "test"
  skip_metadata_api_check     = true
  skip_credentials_validation = true
  skip_get_ec2_platforms      = true
  s3_force_path_style         = true
  max_retries                 = 1

  endpoints {{
{endpoints}
  }}
}}
"""


def install() -> None:
    if not (MOTO / "bin/moto_server").exists():
        subprocess.run([sys.executable, "-m", "venv", MOTO], check=True)
        subprocess.run([MOTO / "bin/pip", "-q", "install", "moto[server]==5.2.7"], check=True)


def judge(repo: Path, root: str, tool: str) -> tuple[str, str]:
    """A verdict and its reason. A resource that 0.11 itself would change again is excused."""
    with tempfile.TemporaryDirectory() as scratch, _moto() as url:
        tree = Path(scratch) / "work"
        copy_writable(repo, tree)
        module = tree / root
        text = "".join(f.read_text(errors="replace") for f in module.glob("*.tf"))
        region = re.search(r'"([a-z]{2}-[a-z]+-\d)"', text)
        settings = OVERRIDE.format(
            region=region[1] if region else "us-east-1",
            endpoints="\n".join(f'    {service} = "{url}"' for service in SERVICES),
        )
        override = module / "judge_override.tf"
        override.write_text(settings)
        for result in (
            toolchain.init("0.11", module),
            toolchain.terraform("0.11", module, "apply", "-auto-approve"),
        ):
            if result.returncode:
                return "bad-case", toolchain.first_error(result)
        drift = re.findall(
            r"^ {0,2}(?:[~+-]|-/\+) (\S+)", toolchain.terraform("0.11", module, "plan").stdout, re.M
        )
        override.unlink()
        run = migrators.migrate(tool, tree, "0.12", roots=[module])
        override.write_text(settings)
        for result in (
            toolchain.init("0.12", module),
            toolchain.terraform("0.12", module, "plan", "-out=judge.plan"),
        ):
            if result.returncode:
                return "broken", toolchain.first_error(result)
        plan = json.loads(toolchain.terraform("0.12", module, "show", "-json", "judge.plan").stdout)
    managed = [r for r in plan.get("resource_changes", []) if r["mode"] == "managed"]
    excused = {address.removesuffix("[0]") for address in drift}
    changed = [
        r
        for r in managed
        if r["change"]["actions"] != ["no-op"] and r["address"].removesuffix("[0]") not in excused
    ]
    if changed:
        return "flagged" if run.warned else "silent", "; ".join(map(_describe, changed))[:400]
    return "pass", f"{len(managed)} resources, {len(excused)} excused"


def _describe(resource: dict[str, Any]) -> str:
    before, after = (resource["change"][side] or {} for side in ("before", "after"))
    keys = [key for key in after if before.get(key) != after[key]]
    return f"{resource['address']} {'/'.join(resource['change']['actions'])} {keys}"


@contextmanager
def _moto() -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [str(MOTO / "bin/moto_server"), "-H", "127.0.0.1", "-p", str(port)]
    env = {"MOTO_IAM_LOAD_MANAGED_POLICIES": "true"}
    server = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        for _ in range(150):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()
