"""A mock AWS: moto on loopback, in the judge's network namespace, which has no other interface."""

import functools
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge import isolation, toolchain

HOME = toolchain.HOME / "moto"

# The provider asks for a bucket's tags at ACCOUNT.HOST, where HOST is the s3control endpoint.
HOSTS = "127.0.0.1 localhost 123456789012.localhost\n"

SERVICES = """
    acm apigateway applicationautoscaling athena autoscaling batch cloudformation cloudfront cloudtrail
    cloudwatch cloudwatchevents cloudwatchlogs codebuild cognitoidp dynamodb ec2 ecr ecs efs eks elasticache
    elb es firehose glue iam kinesis kms lambda rds redshift route53 s3 secretsmanager servicediscovery ses
    sns sqs ssm stepfunctions sts
""".split()  # noqa: SIM905

_preparing = threading.Lock()


def install() -> None:
    if not (HOME / "bin/moto_server").exists():
        subprocess.run([sys.executable, "-m", "venv", HOME], check=True)
        subprocess.run([HOME / "bin/pip", "-q", "install", "moto[server]==5.2.7"], check=True)


def provider_block(url: str, region: str = "us-east-1", major: int = 2) -> str:
    """A block that points one major release of the aws provider at the mock, for an override file."""
    old_settings = ["s3_force_path_style = true", "skip_get_ec2_platforms = true"]
    endpoints = dict.fromkeys(SERVICES + ["elbv2"] * (major >= 3) + ["apigatewayv2"] * (major >= 4), url)
    endpoints["s3control"] = url.replace("127.0.0.1", "localhost")
    lines = [
        'provider "aws" {',
        f'region = "{region}"',
        'access_key = "test"',
        'secret_key = "test"',
        "skip_metadata_api_check = true",
        "skip_credentials_validation = true",
        "max_retries = 1",
        *(["s3_use_path_style = true"] if major >= 4 else old_settings),
        "endpoints {",
        *(f'{service} = "{address}"' for service, address in endpoints.items()),
        "}",
        "}",
    ]
    return "\n".join(lines) + "\n"


@contextmanager
def running(log: Path | None = None) -> Iterator[str]:
    """Start an empty mock, and give its URL. It adds a line to `log` for each request that may write."""
    with _preparing:
        _prepare_namespace()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    program = Path(__file__).with_name("mock_server.py")
    command = [str(HOME / "bin/python"), "-I", str(program), "-H", "127.0.0.1", "-p", str(port)]
    env = {"MOTO_IAM_LOAD_MANAGED_POLICIES": "true", "WRITES": str(log or os.devnull)}
    server = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        _wait_for(server, port)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


@functools.cache
def _prepare_namespace() -> None:
    isolation.start_loopback()
    with tempfile.NamedTemporaryFile("w") as hosts:
        hosts.write(HOSTS)
        hosts.flush()
        subprocess.run(["mount", "--bind", hosts.name, "/etc/hosts"], check=True)


def _wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise SystemExit(f"the mock did not start; try {HOME / 'bin/moto_server'}")
