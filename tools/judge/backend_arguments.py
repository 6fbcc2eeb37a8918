"""Is every argument of every 0.11 backend accepted after migration, or reported?

`init` would contact the backend. `validate` of a remote state checks the same schema and contacts nothing, so
the migrated settings of a block or a file are put into one.
"""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge import migrators, opentofu, toolchain
from judge.proofs import NEW, expect

FORMS = ("block", "file", "remote-state")

# 0.11 rejected each of these beside its namesake, so the trial of all arguments together leaves it out.
CONFLICTING = ("environment_dir", "objectName")


@dataclass(frozen=True)
class Trial:
    backend: str
    argument: str
    form: str
    settings: str

    @property
    def name(self) -> str:
        return f"{self.backend}-{self.argument}-{self.form}"

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        if self.form == "remote-state":
            text = _remote_state("read", self.backend, f"config {{\n{self.settings}}}")
        else:
            inside = self.settings if self.form == "block" else ""
            text = f'terraform {{\nbackend "{self.backend}" {{\n{inside}}}\n}}\n'
        if self.form == "file":
            (folder / "backend.conf").write_text(self.settings)
        (folder / "main.tf").write_text(f'{text}output "old" {{\nvalue = "${{path.root == ""}}"\n}}\n')

    def as_remote_state(self, folder: Path) -> str:
        text = (folder / "main.tf").read_text()
        backend = re.findall(r'backend\s*=?\s*"(\w+)"', text)[0]
        if self.form == "file":
            settings = _inside(text, 'backend "') + (folder / "backend.conf").read_text()
        else:
            settings = _inside(text, 'backend "' if self.form == "block" else "config")
        if self.form != "remote-state":
            # It has to be a block here, and a map there. Any other spelling is left to fail.
            settings = re.sub(r"workspaces\s*=", "workspaces_as_argument =", settings)
            settings = re.sub(r"workspaces\s*\{", "workspaces = {", settings)
        return _remote_state(self.name, backend, f"config = {{\n{settings}\n}}")


def _remote_state(name: str, backend: str, config: str) -> str:
    return f'data "terraform_remote_state" "{name}" {{\nbackend = "{backend}"\n{config}\n}}\n'


def _inside(text: str, head: str) -> str:
    """What stands in the first braces after `head`."""
    start, depth = text.index("{", text.index(head)), 0
    for at in range(start, len(text)):
        depth += {"{": 1, "}": -1}.get(text[at], 0)
        if not depth:
            return text[start + 1 : at]
    raise ValueError(f"the braces after {head} do not close")


def trials(table: Path) -> Iterator[Trial]:
    for backend, entry in tomllib.loads(table.read_text()).items():
        others = entry.get("others", {})
        choices: dict[str, dict[str, str]] = {"needed": {}} | {
            name: {name: value} for name, value in others.items()
        }
        choices["all"] = {name: value for name, value in others.items() if name not in CONFLICTING}
        for name in filter(None, [backend, entry.get("also_named")]):
            for argument, chosen in choices.items():
                settings = "".join(f"{key} = {value}\n" for key, value in (entry["needed"] | chosen).items())
                yield from (Trial(name, argument, form, settings) for form in FORMS)


def prove(data: Path, scratch: Path, tool: str) -> str:
    every, tree, checked = list(trials(data / "backends.toml")), scratch / "tree", scratch / "checked"
    for trial in every:
        trial.write(tree / trial.name)
    run = migrators.migrate(tool, tree, "1")
    expect(not run.failed, run.said[:600])
    reported = {finding.file.parent.name for finding in run.findings if finding.rule == "backends"}

    checked.mkdir()
    for trial in every:
        if trial.name not in reported:
            (checked / f"{trial.name}.tf").write_text(trial.as_remote_state(tree / trial.name))
    errors = [error for program in (NEW, opentofu.HOME / "bin/tofu") for error in _errors(program, checked)]
    expect(not errors, "rejected with no finding:\n" + "\n".join(errors))

    by_backend = Counter(trial.backend for trial in every if trial.name in reported)
    return (
        f"{len(every)} trials of {len({trial.backend for trial in every})} backends: "
        f"{len(every) - len(reported)} accepted by Terraform and OpenTofu, {len(reported)} with a finding "
        f"({', '.join(f'{backend} {count}' for backend, count in by_backend.items())})"
    )


def _errors(program: Path, module: Path) -> Iterator[str]:
    for diagnostic in json.loads(toolchain.run(program, module, "validate", "-json").stdout)["diagnostics"]:
        if diagnostic["severity"] == "error":
            file = diagnostic.get("range", {}).get("filename", "")
            yield " ".join(f"{program.name} {file}: {diagnostic['summary']}: {diagnostic['detail']}".split())
