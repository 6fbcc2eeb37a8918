"""What `--strict` asks of a result on 1.x: no warning about the language, and OpenTofu accepts it."""

import re
from pathlib import Path
from typing import Any

from judge import opentofu, toolchain

# How the providers word their own deprecations. Any other warning counts, so a new kind is not missed.
FROM_A_PROVIDER = re.compile(
    r'"[^"]+": \[(DEPRECATED|REMOVED)\]|Argument is deprecated|Deprecated (Resource|[Aa]ttribute|value used)'
    r"|Attribute Deprecated|using \w+ as a resource is deprecated"
)

# Its successor locks in another place and needs other permissions, so moving to it is not the migrator's job.
LOCKING = 'The parameter "dynamodb_table" is deprecated.'


def problem(module: Path, diagnostics: list[dict[str, Any]], choice: str) -> str:
    """`diagnostics` are those of `terraform validate`."""
    if warnings := language_warnings(diagnostics):
        return f"Warning: {'; '.join(warnings)}"[:260]
    # The old state names Terraform's registry, and moving it is not the migrator's job.
    toolchain.forget_state(module)
    return opentofu.problem(module, choice)


def language_warnings(diagnostics: list[dict[str, Any]]) -> list[str]:
    warnings = (d for d in diagnostics if d["severity"] == "warning")
    summaries = (d["summary"] for d in warnings if not d.get("detail", "").startswith(LOCKING))
    return sorted({summary for summary in summaries if not FROM_A_PROVIDER.match(summary)})
