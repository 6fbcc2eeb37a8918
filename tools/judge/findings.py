"""Run tflift, and read where its findings stand."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from judge import migrators, providers


@dataclass(frozen=True)
class Finding:
    file: Path
    line: int
    subject: str  # the declaration that it is in, such as aws_instance.web
    message: str


def migrate(
    tool: str, tree: Path, target: str, choice: str, roots: list[Path] | None = None
) -> tuple[migrators.Run, list[Finding]]:
    if tool in migrators.BUILT_IN:
        return migrators.migrate(tool, tree, target, roots), []
    options = ["--providers", choice] * (choice != providers.KEEP)
    command = [tool, "--write", "--target", target, *options, "--format", "json", "."]
    result = subprocess.run(command, cwd=tree, capture_output=True, text=True, errors="replace", timeout=60)
    found = [
        Finding((tree / f["path"]).resolve(), f["line"], f["subject"] or "", f["message"])
        for record in result.stdout.splitlines()
        for f in json.loads(record)["findings"]
    ]
    return migrators.Run(result.returncode not in (0, 1), result.returncode == 1, result.stderr), found
