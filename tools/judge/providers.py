"""The provider releases that `--providers` asks for, offered to Terraform 1.x without their usual cost.

aws 6 is a program of 1.3 GB, which Terraform would hash in every command. So the mirror holds a
two-line script that starts it, and `validate` talks to one copy that stays running.
"""

import atexit
import fcntl
import json
import re
import shlex
import subprocess
import threading
from pathlib import Path

from judge import toolchain
from schemas import releases

KEEP = "keep"

# What `latest` upgrades. Every other provider stays at the release in toolchain.PROVIDERS.
UPGRADED = [
    *("aws", "azurerm", "google"),
    *("archive", "azuread", "cloudinit", "dns", "docker", "external", "helm"),
    *("http", "kubernetes", "local", "null", "random", "tls"),
]

# The flag with which the newest release of a provider that is slow to start stays running.
STAYS_RUNNING = {"aws": "-debug", "azurerm": "-debuggable", "google": "-debug"}

_running: dict[str, dict[str, object]] = {}
_starting = threading.Lock()


def chosen(choice: str) -> dict[str, str]:
    """The release of each provider that `keep`, `latest` or `aws=4,tls=3` upgrades to."""
    if choice in (KEEP, "latest"):
        return {name: releases.EMBEDDED[name][-1] for name in UPGRADED if choice == "latest"}
    versions = {}
    for part in choice.split(","):
        name, _, major = part.partition("=")
        builds = [v for v in releases.EMBEDDED[name] if v.startswith(f"{major}.")] if name in UPGRADED else []
        if not builds:
            raise SystemExit(f"the judge has no provider release for {part!r}")
        versions[name] = builds[-1]
    return versions


def mirror(choice: str) -> Path:
    """A `-plugin-dir` with one release of each provider, so `init` fails on a pin that excludes it."""
    return toolchain.HOME / ("mirror" if choice == KEEP else f"mirror-{choice}")


def plugins(line: str, choice: str) -> Path:
    """The same providers as scripts that start them, which spares `init` the copying and hashing."""
    folder = toolchain.HOME / f"mirror-{choice}"
    return folder / "flat" if line in ("0.11", "0.12") else folder


def install(choice: str) -> None:
    programs = {name: (version, releases.program(name, version)) for name, version in chosen(choice).items()}
    if "google" in programs:  # conda-forge has no google-beta, so what only that has does not validate
        programs["google-beta"] = programs["google"]
    for name, (_, version) in toolchain.PROVIDERS.items():
        old = next((toolchain.HOME / "flat").glob(f"terraform-provider-{name}_v*"))
        programs.setdefault(name, (version, old))
    with open(f"{plugins('1', choice)}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for name, (version, program) in programs.items():
            for registry in ("registry.terraform.io", "registry.opentofu.org"):
                folder = plugins("1", choice) / registry / toolchain.source(name) / version / "linux_amd64"
                _write_launcher(folder / f"terraform-provider-{name}_v{version}", program)
        for program in (toolchain.HOME / "flat").iterdir() if choice == KEEP else []:
            _write_launcher(plugins("0.11", choice) / program.name, program)


def _write_launcher(path: Path, program: Path) -> None:
    script = f'#!/bin/sh\nexec {shlex.quote(str(program))} "$@"\n'
    if not (path.exists() and path.read_text() == script):  # another judge may be running it
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(script)
        path.chmod(0o755)


def reattached(choice: str, module: Path, registry: str = "registry.terraform.io") -> dict[str, str]:
    """The environment in which an initialised module uses running providers.

    A running provider holds one configuration, so this suits `validate` and never `plan`.
    """
    lock = module / ".terraform.lock.hcl"
    locked = lock.read_text() if lock.exists() else ""
    attached: dict[str, object] = {}
    for name, version in chosen(choice).items():
        is_newest = version == releases.EMBEDDED[name][-1]
        if name in STAYS_RUNNING and is_newest and f'/{toolchain.source(name)}"' in locked:
            with _starting:
                if name not in _running:
                    _running[name] = _start(name, version)
            attached[f"{registry}/{toolchain.source(name)}"] = _running[name]
    return {"TF_REATTACH_PROVIDERS": json.dumps(attached)} if attached else {}


def _start(name: str, version: str) -> dict[str, object]:
    """Start a provider for as long as the judge runs, and say how Terraform reaches it."""
    server = subprocess.Popen(
        [releases.program(name, version), STAYS_RUNNING[name]],
        env=toolchain.ENV | {"TF_LOG_SDK": "off", "TF_LOG_PROVIDER": "off"},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    atexit.register(server.terminate)
    for line in server.stdout or []:
        if found := re.search(r"TF_REATTACH_PROVIDERS='(.*)'", line):
            (address,) = json.loads(found[1]).values()
            return dict(address)
    raise SystemExit(f"{name} {version} did not stay running with {STAYS_RUNNING[name]}")
