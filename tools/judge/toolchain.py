"""Real Terraform releases and providers, installed once from conda-forge and run offline."""

import fcntl
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

HOME = Path(os.environ.get("JUDGE_HOME", Path.home() / ".cache" / "tflift-judge"))

RELEASES = {"0.11": "0.11.14", "0.12": "0.12.31", "0.13": "0.13.7", "1": "1.15.5"}

# name: (registry namespace, a release that speaks to both Terraform 0.11 and 1.x)
PROVIDERS = {
    "archive": ("hashicorp", "1.3.0"),
    "aws": ("hashicorp", "2.70.0"),
    "azuread": ("hashicorp", "0.11.0"),
    "azurerm": ("hashicorp", "1.44.0"),
    "cloudflare": ("cloudflare", "1.18.1"),
    "cloudinit": ("hashicorp", "2.3.2"),  # 0.12 and later only
    "datadog": ("datadog", "2.12.0"),
    "digitalocean": ("digitalocean", "1.20.0"),
    "dns": ("hashicorp", "2.2.0"),
    "docker": ("kreuzwerker", "2.5.0"),
    "external": ("hashicorp", "1.2.0"),
    "google": ("hashicorp", "2.18.1"),
    "helm": ("hashicorp", "1.2.4"),
    "heroku": ("heroku", "2.5.0"),
    "http": ("hashicorp", "1.2.0"),
    "kubernetes": ("hashicorp", "1.11.4"),
    "local": ("hashicorp", "1.4.0"),
    "null": ("hashicorp", "2.1.2"),
    "openstack": ("terraform-provider-openstack", "1.31.0"),
    "pagerduty": ("pagerduty", "1.7.4"),
    "random": ("hashicorp", "2.3.0"),
    "template": ("hashicorp", "2.2.0"),
    "tls": ("hashicorp", "2.2.0"),
}

ENV = {
    "PATH": os.environ["PATH"],
    "HOME": str(HOME),
    "CHECKPOINT_DISABLE": "1",
    "TF_IN_AUTOMATION": "1",
    "TF_INPUT": "0",
    "TF_SKIP_PROVIDER_VERIFY": "1",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}

# A command starts each provider several times. These spare each start a certificate and most of its garbage
# collection, which are three quarters of the work. The benchmark runs Terraform without them.
THRIFT = {"TF_DISABLE_PLUGIN_TLS": "1", "GOGC": "400", "GOMAXPROCS": "1"}

Result = subprocess.CompletedProcess[str]

_added: ContextVar[dict[str, str] | None] = ContextVar("added", default=None)


@contextmanager
def environment(variables: dict[str, str]) -> Iterator[None]:
    """Give these variables to each Terraform that this thread runs meanwhile."""
    token = _added.set(variables)
    try:
        yield
    finally:
        _added.reset(token)


def variables() -> dict[str, str]:
    """The whole environment of a Terraform that this thread runs."""
    return ENV | THRIFT | (_added.get() or {})


def install() -> None:
    install_once(HOME, repr((RELEASES, PROVIDERS)), _fill)


def install_once(home: Path, wanted: str, fill: Callable[[], None]) -> None:
    """Empty `home` and fill it, unless it already holds what is `wanted`."""
    done = home / "complete"
    home.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{home}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # a second judge would empty the folder under the first
        if done.exists() and done.read_text() == wanted:
            return
        if not shutil.which("micromamba"):
            raise SystemExit("micromamba is not on PATH; it is needed to install Terraform from conda-forge")
        shutil.rmtree(home, ignore_errors=True)
        fill()
        done.write_text(wanted)


def _fill() -> None:
    for line, version in RELEASES.items():
        conda(HOME / line, [f"terraform={version}"])
    conda(HOME / "providers", [f"terraform-provider-{n}={v}" for n, (_, v) in PROVIDERS.items()])
    for name, (namespace, version) in PROVIDERS.items():
        binary = next((HOME / "providers").rglob(f"terraform-provider-{name}_v{version}*"))
        protocol = "x5" if name == "cloudinit" else "x4"
        filename = f"terraform-provider-{name}_v{version}_{protocol}"
        tail = f"{name}/{version}/linux_amd64"
        for folder in (
            HOME / "flat",
            HOME / "mirror/registry.terraform.io" / namespace / tail,
            HOME / "mirror-legacy/registry.terraform.io/hashicorp" / tail,
        ):
            folder.mkdir(parents=True, exist_ok=True)
            os.link(binary.resolve(), folder / filename)


def source(provider: str) -> str:
    namespace = PROVIDERS[provider][0] if provider in PROVIDERS else "hashicorp"
    return f"{namespace}/{provider}"


def conda(prefix: Path, packages: list[str]) -> None:
    command = ["micromamba", "create", "-qy", "--no-deps", "-c", "conda-forge", "-p", str(prefix)]
    subprocess.run(command + packages, check=True, stdout=subprocess.DEVNULL)


def terraform(line: str, folder: Path, command: str, *args: str, env: dict[str, str] | None = None) -> Result:
    """Run one command of the release that RELEASES names for `line`."""
    return run(HOME / line / "bin/terraform", folder, command, *args, env=env)


def run(program: Path, folder: Path, command: str, *args: str, env: dict[str, str] | None = None) -> Result:
    argv = [str(program), *command.split(), "-no-color", *args]
    return subprocess.run(
        argv,
        cwd=folder,
        env=variables() | (env or {}),
        capture_output=True,
        text=True,
        errors="replace",
        stdin=subprocess.DEVNULL,
        timeout=600,
    )


def init(line: str, folder: Path, legacy_sources: bool = False, mirror: Path | None = None) -> Result:
    """Initialise afresh. `legacy_sources` forgives a missing `required_providers` source."""
    forget_init(folder)
    plugins = "flat" if line in ("0.11", "0.12") else "mirror-legacy" if legacy_sources else "mirror"
    return terraform(line, folder, "init", "-backend=false", f"-plugin-dir={mirror or HOME / plugins}")


def forget_init(folder: Path) -> None:
    shutil.rmtree(folder / ".terraform", ignore_errors=True)
    (folder / ".terraform.lock.hcl").unlink(missing_ok=True)


def forget_state(folder: Path) -> None:
    for state in folder.glob("terraform.tfstate*"):
        state.unlink()


def first_error(result: Result) -> str:
    """The first error that a run printed, on one line."""
    text = result.stderr + result.stdout
    return " ".join(text[max(text.find("Error"), 0) :].split())[:260]


def errors(result: Result) -> str:
    """Every error that a run printed, one to a line, and where a provider crashed."""
    text = result.stderr + result.stdout
    crashes = re.findall(r"panic: .*(?:\n.*){0,12}?\n.*?(/[\w.]+/\w+\.go:\d+)", text)
    found = [" ".join(part.split())[:420] for part in re.split(r"(?m)^(?=Error|\* |Warning)", text)]
    found = [
        part
        for part in found
        if part.startswith(("Error", "* "))
        and not re.search("rpc error|did not respond|shut down|cancelled|crashed", part)
    ]
    return "".join(
        f"\n    {line}" for line in [*(f"crash at {place}" for place in crashes), *found][:20]
    ) or first_error(result)
