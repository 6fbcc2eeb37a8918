"""Runs a batch of probes on 0.11, migrates it, and runs it on later releases."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from differential import outside, render, terraform
from differential.migration import Migrator
from differential.outline import Outline, group_of
from differential.tree import Probe
from judge.values import same


@dataclass
class Result:
    probe: Probe
    target: str
    old: Any
    new: Any
    error: str
    rules: set[str]  # the findings on the output and on what it depends on
    before: str = ""  # excerpts, kept only for an unreported difference
    after: str = ""

    @property
    def differs(self) -> bool:
        return bool(self.error) or not same(self.old, self.new)

    @property
    def unreported(self) -> bool:
        return self.differs and not self.rules


def compare(probes: list[Probe], migrator: Migrator, targets: list[str]) -> list[Result]:
    """A result for each target and each probe that 0.11 accepts."""
    old = evaluate_old(probes)
    accepted = [probe for probe in probes if probe.name in old]
    return [result for target in targets for result in _evaluate_new(accepted, old, migrator, target)]


def evaluate_old(probes: list[Probe]) -> dict[str, Any]:
    while probes:
        module = render.module(probes)
        try:
            with _written(module) as folder:
                return terraform.outputs("0.11", folder, module.has_resources)
        except terraform.Rejected as rejection:
            groups = {group_of(name) for name in terraform.blame(str(rejection), Outline(module.files))}
        rest = [probe for probe in probes if probe.group not in groups]
        if len(rest) == len(probes):
            halves = _halves(probes) if len(probes) > 1 else ()
            return {name: value for half in halves for name, value in evaluate_old(half).items()}
        probes = rest
    return {}


def _evaluate_new(
    probes: list[Probe], old: dict[str, Any], migrator: Migrator, target: str
) -> Iterator[Result]:
    while probes:
        module = render.module(probes)
        new, migrated, said = _migrate_and_run(module, migrator, target)
        blamed = terraform.blame(said, migrated)
        errors = {p.name: blamed[n] for p in probes for n in sorted(module.needs[p.name]) if n in blamed}
        if said and not errors:
            if len(probes) > 1:
                for half in _halves(probes):
                    yield from _evaluate_new(half, old, migrator, target)
                return
            errors = {probes[0].name: " ".join(said.split())[:300]}
        findings, original = migrated.findings(), Outline(module.files)
        for probe in probes:
            if said and probe.name not in errors:
                continue
            rules = {rule for name in module.needs[probe.name] for rule in findings.get(name, ())}
            name = probe.name
            result = Result(
                probe, target, old[name], new.get(name), errors.get(name, ""), outside.excusing(rules, probe)
            )
            if result.unreported:
                shown = _with_other_users(module.needs[name], module)
                result.before, result.after = original.excerpt(shown), migrated.excerpt(shown)
            yield result
        probes = [probe for probe in probes if said and probe.name not in errors]


def _with_other_users(names: set[str], module: render.Module) -> set[str]:
    """Other uses of a private declaration sway how it is rewritten, so they belong in the example."""
    private = {name for name in names if group_of(name) is not None}
    return names.union(*(needs for needs in module.needs.values() if needs & private))


def check_setup(migrator: Migrator, target: str) -> None:
    """Stop at once if even an empty module fails, or every batch would be halved down to single probes."""
    if said := _migrate_and_run(render.module([]), migrator, target)[2]:
        raise SystemExit(f"a module with one trivial output fails on target {target}:\n{said}")


def _migrate_and_run(
    module: render.Module, migrator: Migrator, target: str
) -> tuple[dict[str, Any], Outline, str]:
    """The outputs, the migrated files, and the errors if there were any."""
    with _written(module) as folder:
        run = migrator.migrate(folder, target)
        files = {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*.tf*")}
        migrated = Outline({path: data.decode(errors="replace") for path, data in files.items()})
        if run.failed:
            # The findings are cut, or their names would be blamed for the refusal.
            errors = [part for part in run.said.split("\n\n") if "error" in part.lower() or "panic" in part]
            return {}, migrated, "Error: the tool refused: " + (errors or [run.said])[0]
        try:
            return terraform.outputs(target, folder, module.has_resources), migrated, ""
        except terraform.Rejected as rejection:
            return {}, migrated, str(rejection)


@contextmanager
def _written(module: render.Module) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tflift-differential-") as scratch:
        for path, text in module.files.items():
            file = Path(scratch, path)
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(text.encode())
        yield Path(scratch)


def _halves(probes: list[Probe]) -> tuple[list[Probe], ...]:
    return probes[: len(probes) // 2], probes[len(probes) // 2 :]
