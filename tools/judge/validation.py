"""Where `terraform validate` objects to a module, and whether tflift had reported that place."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge import providers, toolchain
from judge.migrators import Finding


@dataclass(frozen=True)
class Failure:
    """An error of `terraform init` or `validate`. Not every error names a place."""

    message: str
    file: Path | None = None
    lines: range = range(0)
    subject: str = ""
    is_at_header: bool = False  # as a missing argument is: at `resource "aws_instance" "web" {`

    @staticmethod
    def of(diagnostic: dict[str, Any], module: Path) -> "Failure":
        level = diagnostic.get("severity", "error").title()
        message = " ".join(f"{level}: {diagnostic['summary']}: {diagnostic.get('detail', '')}".split())[:260]
        if not (place := diagnostic.get("range")):
            return Failure(message)
        snippet = diagnostic.get("snippet", {})
        header = snippet.get("context") or ""
        kind, *labels = header.replace('"', "").split() or [""]
        return Failure(
            f"{place['filename']}:{place['start']['line']}: {message}",
            (module / place["filename"]).resolve(),
            range(place["start"]["line"], place["end"]["line"] + 1),
            ".".join(labels if kind == "resource" else [kind, *labels]),
            bool(header) and snippet["code"].split()[:1] == [kind] and "{" in snippet["code"],
        )

    def is_reported(self, findings: list[Finding]) -> bool:
        """Whether a finding stands at the failing line, or in the block whose header fails."""
        return any(
            f.file == self.file and (f.line in self.lines or self.is_at_header and f.subject == self.subject)
            for f in findings
        )


def failures(
    line: str, module: Path, choice: str = providers.KEEP, legacy_sources: bool = False
) -> list[Failure]:
    """Initialise the module afresh, and validate it."""
    return initialise(line, module, choice, legacy_sources) or errors(
        diagnostics(line, module, choice), module
    )


def initialise(line: str, module: Path, choice: str, legacy_sources: bool) -> list[Failure]:
    mirror = None if legacy_sources and choice == providers.KEEP else providers.plugins(line, choice)
    result = toolchain.init(line, module, legacy_sources, mirror)
    if not result.returncode:
        return []
    return located_failures(result.stderr, module) or [Failure(toolchain.first_error(result))]


def errors(found: list[dict[str, Any]], module: Path) -> list[Failure]:
    return [Failure.of(diagnostic, module) for diagnostic in found if diagnostic["severity"] == "error"]


def deprecations(found: list[dict[str, Any]], module: Path) -> list[Failure]:
    warnings = (own for own in found if own["severity"] == "warning")
    said = (own for own in warnings if "deprecat" in f"{own['summary']} {own.get('detail')}".lower())
    return [Failure.of(diagnostic, module) for diagnostic in said]


def unreported_warnings(warnings: list[Failure], findings: list[Finding]) -> list[Failure]:
    """A deprecated type may warn at an argument, so any `deprecated` finding in its declaration counts."""
    reported = {(finding.file, finding.subject) for finding in findings if finding.rule == "deprecated"}
    unnamed = (warning for warning in warnings if (warning.file, warning.subject) not in reported)
    return [warning for warning in unnamed if not warning.is_reported(findings)]


def located_failures(printed: str, module: Path) -> list[Failure]:
    """The errors that name a place, in what `init` printed."""
    errors = (" ".join(part.split()) for part in re.split(r"(?m)^(?=Error: |Warning: )", printed))
    places = (re.match(r"Error: .*? on (\S+) line (\d+)", error) for error in errors)
    return [
        Failure(place.string[:260], (module / place[1]).resolve(), range(int(place[2]), int(place[2]) + 1))
        for place in places
        if place
    ]


def diagnostics(line: str, module: Path, choice: str) -> list[dict[str, Any]]:
    result = toolchain.terraform(line, module, "validate", "-json", env=providers.reattached(choice, module))
    if not result.stdout.startswith("{"):  # Terraform crashed
        return [{"severity": "error", "summary": toolchain.first_error(result)}]
    return list(json.loads(result.stdout)["diagnostics"])
