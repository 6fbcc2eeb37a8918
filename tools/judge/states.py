"""Take a local state that 0.11 wrote to a later release, with the commands that a user would run."""

import json
import re
import tempfile
from pathlib import Path
from typing import Any

from judge import providers, toolchain

FILE = "terraform.tfstate"


def outputs(module: Path) -> dict[str, Any]:
    """The root module's outputs, in a state of any release."""
    state = json.loads((module / FILE).read_text()) if (module / FILE).exists() else {}
    root = next((own for own in state.get("modules", []) if own["path"] == ["root"]), state)
    return {name: output["value"] for name, output in root.get("outputs", {}).items()}


def qualify_providers(module: Path, target: str) -> None:
    """Give the old state the provider addresses that 0.13 introduced."""
    state = module / FILE
    with tempfile.TemporaryDirectory() as empty:
        for name in set(re.findall(r'"provider": "[^"]*?provider\.(\w+)', state.read_text())):
            new = "terraform.io/builtin/terraform" if name == "terraform" else toolchain.source(name)
            arguments = ["-auto-approve", f"-state={state}", f"registry.terraform.io/-/{name}", new]
            toolchain.terraform(target, Path(empty), "state replace-provider", *arguments)


def refresh(module: Path, choice: str) -> str:
    """Have 1.x write the state, or say why it cannot. New providers do not read the format of 0.11."""
    result = toolchain.init("1", module, mirror=providers.plugins("1", choice))
    if not result.returncode:
        result = toolchain.terraform("1", module, "apply", "-refresh-only", "-auto-approve")
    return toolchain.first_error(result) if result.returncode else ""
