"""Does Terragrunt 1.x find the old sources, state keys and values in a repository's converted files?

What is expected comes from the old files alone. Terraform 0.11 reads their values, and the few functions of
Terragrunt 0.18 are worked out here.
"""

import json
import os
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from judge import migrators, proofs, terragrunt
from judge.proofs import NEW, OLD, Failed, expect
from judge.store import Store
from judge.trees import copy_writable
from judge.values import same

OLD_NAME = "terraform.tfvars"
MOCK_ACCOUNT = "123456789012"
COMMENT = re.compile(r"(?m)^\s*(#|//).*$")
SETTINGS = re.compile(r"(?ms)^terragrunt\s*=?\s*\{.*?^\}")
HEREDOC = re.compile(r"(?ms)<<-?(\w+)$.*?^\s*\1$")
LOCATORS = ("backend", "bucket", "key", "prefix")


def judge(repo: Path, tool: str, store: Store) -> tuple[Counter[str], list[str]]:
    tally: Counter[str] = Counter()
    problems = []
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch) / "work"
        copy_writable(repo, tree)
        folders = sorted(values.parent for values in tree.rglob(OLD_NAME) if _settings(values.parent))
        units = [folder for folder in folders if not any(folder in other.parents for other in folders)]
        before = {unit: (_old_places(unit), _old_values(unit)) for unit in units}
        findings = migrators.migrate(tool, tree, "1").findings
        tally["findings"] = sum(finding.rule.startswith("terragrunt") for finding in findings)
        for unit, (places, values) in before.items():
            tally["units"] += 1
            try:
                tally.update(_compare(unit, places, values, store))
            except Failed as failure:
                problems.append(f"failed   {repo.name}/{unit.relative_to(tree)}: {failure}")
    return tally, problems


def _compare(unit: Path, places: dict[str, str], values: dict[str, Any], store: Store) -> dict[str, int]:
    result = terragrunt.terragrunt(unit, store.env, "render", "--json")
    expect(not result.returncode, " ".join(result.stderr.split())[-400:])
    rendered = json.loads(result.stdout)
    state = rendered.get("remote_state") or {}
    found = (state.get("config") or {}) | {"backend": state.get("backend")}
    found["source"] = (rendered.get("terraform") or {}).get("source")
    for name, old in places.items():
        expect(found.get(name) == old, f"{name} was {old!r}, is {found.get(name)!r}")

    inputs, kept = rendered.get("inputs") or {}, _new_values(unit / OLD_NAME)
    new = inputs | kept
    expect(new.keys() == values.keys(), f"the values were {sorted(values)}, are {sorted(new)}")
    for name, old in values.items():
        # 0.11 merged a map with its default, so the entries of that may have been added.
        value = {key: new[name].get(key) for key in old} if isinstance(old, dict) else new[name]
        expect(same(old, value), f"{name} was {old!r}, is {new[name]!r}"[:400])
    return {
        "right": 1,
        "sources": "source" in places,
        "state keys": "key" in places or "prefix" in places,
        "inputs": len(inputs),
        "values kept in tfvars": len(kept),
    }


def _settings(folder: Path) -> str:
    file = folder / OLD_NAME
    found = SETTINGS.search(COMMENT.sub("", file.read_text(errors="replace"))) if file.is_file() else None
    return found[0] if found else ""


def _old_places(unit: Path) -> dict[str, str]:
    """The unit's `source`, and the settings that say where its state is."""
    own, parent = _settings(unit), unit
    if re.search(r"\binclude\b", own):
        expect("${find_in_parent_folders()}" in own, f"the judge cannot follow the include of {unit}")
        parent = next(above for above in unit.parents if (above / OLD_NAME).is_file())
    state = next((text for text in (own, _settings(parent)) if "remote_state" in text), "")
    texts = {"source": own + _settings(parent)} | dict.fromkeys(LOCATORS, state)
    found = {name: re.search(rf'(?m)^\s*{name}\s*=\s*"(.*)"', text) for name, text in texts.items()}
    return {name: _interpolated(match[1], unit, parent) for name, match in found.items() if match}


def _interpolated(text: str, unit: Path, parent: Path) -> str:
    results = {
        "path_relative_to_include": os.path.relpath(unit, parent),
        "path_relative_from_include": os.path.relpath(parent, unit),
        "get_tfvars_dir": str(unit),
        "get_parent_tfvars_dir": str(parent),
        "get_aws_account_id": MOCK_ACCOUNT,
    }
    text = re.sub(r"\$\{(\w+)\(\)\}", lambda call: results[call[1]], text)
    return re.sub(r'\$\{get_env\("\w+",\s*"(.*?)"\)\}', r"\1", text)


def _names(text: str) -> list[str]:
    """The variables that a tfvars file sets."""
    text = re.sub(r'"(?:\\.|[^"\\\n])*"|(?:#|//).*|/\*(?s:.*?)\*/', "", HEREDOC.sub("", text))
    while (flatter := re.sub(r"\{[^{}]*\}", "=", text)) != text:
        text = flatter
    return sorted(set(re.findall(r"(?m)^\s*([\w-]+)\s*=", text)))


def _old_values(unit: Path) -> dict[str, Any]:
    text = SETTINGS.sub("", (unit / OLD_NAME).read_text())
    types = {"[": "list", "{": "map"}
    code = ""
    for name in _names(text):
        opening = re.findall(rf"(?m)^\s*{name}\s*=?\s*(.)", text)[0]
        code += f'variable "{name}" {{ type = "{types.get(opening, "string")}" }}\n'
        code += f'output "{name}" {{ value = "${{var.{name}}}" }}\n'
    return _outputs(OLD, code, unit / OLD_NAME)


def _new_values(file: Path) -> dict[str, Any]:
    names = _names(file.read_text())
    code = "".join(f'variable "{name}" {{}}\noutput "{name}" {{ value = var.{name} }}\n' for name in names)
    return _outputs(NEW, code, file)


def _outputs(program: Path, code: str, values: Path) -> dict[str, Any]:
    """Have Terraform read a tfvars file, in a module that has only variables and outputs."""
    if not code:
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        module = Path(scratch)
        (module / "main.tf").write_text(code)
        shutil.copyfile(values, module / OLD_NAME)
        proofs.run(program, module, "apply", "-auto-approve")
        outputs = json.loads(proofs.run(program, module, "output", "-json"))
    return {name: output["value"] for name, output in outputs.items()}
