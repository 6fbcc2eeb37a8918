"""The provider releases whose schemas tflift embeds, installed once from conda-forge.

The cache holds each release's program and its schema as Terraform prints it. Several
processes may ask for the same release at once; it is downloaded only by the first.
"""

import fcntl
import gzip
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

CACHE = Path(os.environ.get("PROVIDERS_HOME", Path.home() / ".cache" / "tflift-providers"))

TERRAFORM = "1.15.5"

# The newest build of each major release that conda-forge has and Terraform 1.x can run, oldest
# first. docker has two builds of major 2, because `labels` changed from a map to blocks within it.
EMBEDDED = {
    "archive": ["1.3.0", "2.8.0"],
    "aws": ["2.70.0", "3.74.1", "4.67.0", "5.100.0", "6.46.0"],
    "azuread": ["0.11.0", "1.5.0", "2.53.1", "3.8.0"],
    "azurerm": ["1.44.0", "2.99.0", "3.62.1", "4.74.0"],
    "cloudflare": ["1.18.1", "2.8.0"],
    "cloudinit": ["2.4.0"],
    "consul": ["2.23.0"],
    "datadog": ["2.12.0"],
    "digitalocean": ["1.20.0"],
    "dns": ["2.2.0", "3.5.0"],
    "docker": ["2.5.0", "2.23.1", "3.9.0", "4.2.0"],
    "external": ["1.2.0", "2.4.0"],
    "github": ["4.31.0", "5.45.0"],
    "gitlab": ["3.20.0", "16.4.1"],
    "google": ["2.18.1", "3.90.0", "4.84.0", "5.42.0", "6.49.2", "7.33.0"],
    "grafana": ["4.29.0"],
    "helm": ["1.3.2", "2.17.0", "3.1.2"],
    "heroku": ["2.5.0"],
    "http": ["1.2.0", "2.1.0", "3.6.0"],
    "keycloak": ["4.4.0", "5.7.0"],
    "kubernetes": ["1.13.3", "2.38.0", "3.1.0"],
    "local": ["1.4.0", "2.9.0"],
    "null": ["2.1.2", "3.3.0"],
    "oci": ["8.3.0"],
    "openstack": ["1.31.0"],
    "pagerduty": ["1.7.4"],
    "postgresql": ["1.26.0"],
    "rancher2": ["13.1.4"],
    "random": ["2.3.0", "3.9.0"],
    "template": ["2.2.0"],
    "time": ["0.14.0"],
    "tls": ["2.2.0", "3.1.0", "4.3.0"],
    "vault": ["3.0.1", "5.9.0"],
}

Json = dict[str, Any]


def program(name: str, version: str) -> Path:
    """The executable of one release of a provider."""
    path = CACHE / f"terraform-provider-{name}_v{version}"
    return _cached(path, lambda scratch: _install(f"terraform-provider-{name}", version, scratch))


def schema(name: str, version: str) -> Json:
    """What `terraform providers schema -json` prints for one release of a provider."""
    path = _cached(CACHE / f"{name}-{version}.json.gz", lambda scratch: _ask(name, version, scratch))
    schemas: dict[str, Json] = json.loads(gzip.decompress(path.read_bytes()))["provider_schemas"]
    (only,) = schemas.values()
    return only


def _cached(path: Path, make: Callable[[Path], Path]) -> Path:
    """`make` fills a scratch folder and names its result, which appears at `path` whole or not at all."""
    if not path.exists():
        (CACHE / "locks").mkdir(parents=True, exist_ok=True)
        with open(CACHE / "locks" / path.name, "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not path.exists():
                with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                    make(Path(scratch)).rename(path)
    return path


def _install(package: str, version: str, scratch: Path) -> Path:
    # A package cache inside the scratch folder is deleted with it; the downloads come to gigabytes.
    env = {**os.environ, "CONDA_PKGS_DIRS": str(scratch / "packages")}
    command = ["micromamba", "create", "-qy", "--no-deps", "-c", "conda-forge", "-p", str(scratch / "prefix")]
    subprocess.check_output([*command, f"{package}=={version}"], env=env)
    found = (scratch / "prefix").rglob(f"{package}*")
    return next(path for path in found if path.is_file() and os.access(path, os.X_OK)).resolve()


def _ask(name: str, version: str, scratch: Path) -> Path:
    terraform = _cached(CACHE / f"terraform-{TERRAFORM}", lambda into: _install("terraform", TERRAFORM, into))

    # A provider runs under any address, so all get the one that needs no `required_providers`.
    executable = program(name, version)
    folder = scratch / f"mirror/registry.terraform.io/hashicorp/{name}/{version}/linux_amd64"
    folder.mkdir(parents=True)
    (folder / executable.name).hardlink_to(executable)
    (scratch / "main.tf").write_text(f'provider "{name}" {{}}\n')

    env = {"HOME": str(scratch), "CHECKPOINT_DISABLE": "1"}
    subprocess.check_output([terraform, "init", "-plugin-dir=mirror"], cwd=scratch, env=env)
    output = subprocess.check_output([terraform, "providers", "schema", "-json"], cwd=scratch, env=env)
    saved = scratch / "schema.json.gz"
    saved.write_bytes(gzip.compress(output, 1))
    return saved
