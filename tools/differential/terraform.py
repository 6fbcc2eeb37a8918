"""Evaluates a module's outputs as cheaply as each release allows."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

from differential.outline import NAME, Outline
from differential.outside import OPTIONS_FILE
from judge import toolchain

# The runs are so short that they can collect garbage even less often. Without `TF_FORK`, releases before 1.0
# start twice and copy megabytes of log to a file.
ENV = toolchain.ENV | toolchain.THRIFT | {"GOGC": "800", "TF_FORK": "0"}
# 0.11 then leaves out an output that fails, which saves running again without it.
OLD_ENV = ENV | {"TF_WARN_OUTPUT_ERRORS": "1"}
DIAGNOSTIC = re.compile(r"^(?=Error\b|Warning: )", re.M)
PLACE = re.compile(r"([\w/]+\.tf(?:vars)?)(?: line |: At |:)(\d+)")


class Rejected(Exception):
    """Terraform, or the migrator, did not accept the module. The argument is what it printed."""


def outputs(line: str, folder: Path, has_resources: bool) -> dict[str, Any]:
    given = [own for file in folder.glob(OPTIONS_FILE) for own in file.read_text().splitlines()]
    options = ["-input=false", *(f"-var={own}" for own in given)]
    if has_resources:
        plugins = toolchain.HOME / ("flat" if line in ("0.11", "0.12") else "mirror")
        _run(line, folder, "init", "-backend=false", f"-plugin-dir={plugins}")
        _run(line, folder, "apply", "-auto-approve", "-refresh=false", *options)
    else:
        if any(folder.glob("*/main.tf")):
            _run(line, folder, "get")
        # This walks the graph once less than `apply`.
        _run(line, folder, "refresh", *options)
    # An int has no negative zero, and its text is what is compared.
    state = json.loads(
        (folder / "terraform.tfstate").read_bytes(),
        parse_int=lambda text: text if text == "-0" else int(text),
    )
    found = (state["modules"][0] if line == "0.11" else state)["outputs"]
    return {name: output["value"] for name, output in found.items()}


def _run(line: str, folder: Path, command: str, *args: str) -> None:
    result = subprocess.run(
        [toolchain.HOME / line / "bin/terraform", command, "-no-color", *args],
        cwd=folder,
        env=OLD_ENV if line == "0.11" else ENV,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        # Under TF_FORK=0 the log goes to stderr, and all else to stdout behind "o:" or "e:".
        stderr=subprocess.STDOUT if line == "1" else subprocess.DEVNULL,
        timeout=300,
    )
    if result.returncode:
        said = re.sub(r"(?m)^[oe]:", "", result.stdout.decode(errors="replace"))
        said = said.replace(f"{folder}/", "")
        errors = [part for part in DIAGNOSTIC.split(said) if part.startswith("Error")]
        raise Rejected("".join(errors) or f"Error: exit status {result.returncode}\n{said[-400:]}")


def blame(said: str, outline: Outline) -> dict[str, str]:
    """The declarations that the errors are about, each with its error on one line."""
    blamed: dict[str, str] = {}
    for error in DIAGNOSTIC.split(said):
        place = PLACE.search(error)
        owner = outline.owner(place[1], int(place[2])) if place else ""
        for name in [owner] if owner else [found[0] for found in NAME.finditer(error)]:
            blamed.setdefault(name, " ".join(error.split())[:300])
    return blamed
