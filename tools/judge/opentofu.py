"""OpenTofu, installed beside the Terraform releases when it is first needed."""

import os
import shutil
from pathlib import Path

from judge import providers, toolchain

RELEASE = "1.11.5"
HOME = toolchain.HOME / "opentofu"


def install() -> None:
    toolchain.install_once(HOME, RELEASE, _fill)


def _fill() -> None:
    toolchain.conda(HOME, [f"opentofu={RELEASE}"])
    # A source without a hostname means OpenTofu's own registry, so the mirror needs that folder.
    shutil.copytree(
        toolchain.HOME / "mirror/registry.terraform.io",
        HOME / "mirror/registry.opentofu.org",
        copy_function=os.link,
    )


def problem(module: Path, choice: str = providers.KEEP) -> str:
    """Why OpenTofu does not initialise and validate the module, or nothing."""
    toolchain.forget_init(module)
    mirror = providers.plugins("1", choice)
    result = toolchain.run(HOME / "bin/tofu", module, "init", "-backend=false", f"-plugin-dir={mirror}")
    if not result.returncode:
        running = providers.reattached(choice, module, "registry.opentofu.org")
        result = toolchain.run(HOME / "bin/tofu", module, "validate", env=running)
    return f"OpenTofu: {toolchain.first_error(result)}" if result.returncode else ""
