"""Git repositories of which each calls one of ten module repositories by a tag."""

import subprocess
from pathlib import Path

from benchmark import inputs

LIBRARIES = 10
MODULE = 'variable "on" {\n  type = "string"\n}\n\noutput "flag" {\n  value = "--on=${var.on}"\n}\n'
CALL = 'module "a" {\n  source = "git::https://example.com/team/library%d.git?ref=v1"\n  on     = true\n}\n'


def write(callers: int, top: Path) -> list[Path]:
    code = {f"library{n}": MODULE for n in range(LIBRARIES)}
    code |= {f"caller{n}": CALL % (n % LIBRARIES) for n in range(callers)}
    inputs.write({f"{name}/main.tf": text for name, text in code.items()}, top)
    for name in code:
        steps = ["init --template=", f"remote add origin https://example.com/team/{name}.git"]
        steps += ["add --all", "commit --message first", "tag v1"] * name.startswith("library")
        for step in steps:
            identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
            subprocess.run(["git", *identity, *step.split()], cwd=top / name, check=True, capture_output=True)
    return [top / name for name in code]
