"""What a run prints: one example of each kind of difference, and the totals."""

import json
import re
import textwrap
from collections import Counter
from dataclasses import dataclass, field

from differential.compare import Result
from differential.generate import EXPRESSIONS
from differential.tree import HOLE


@dataclass
class Totals:
    """An expression counts once, on however many targets it was compared."""

    generated: int = 0
    compared: int = 0
    with_finding: int = 0
    reported: int = 0
    rules: Counter[str] = field(default_factory=Counter)
    needless: Counter[str] = field(default_factory=Counter)
    unreported: list[Result] = field(default_factory=list)

    def add(self, generated: int, results: list[Result]) -> None:
        self.generated += generated
        by_probe: dict[str, list[Result]] = {}
        for result in results:
            by_probe.setdefault(result.probe.name, []).append(result)
        for own in by_probe.values():
            rules = sorted({rule for result in own for rule in result.rules})
            differs = any(result.differs for result in own)
            unreported = [result for result in own if result.unreported]
            self.compared += 1
            self.with_finding += bool(rules)
            self.reported += differs and not unreported
            self.rules.update(rules)
            self.needless.update([] if differs else rules)
            self.unreported += unreported[:1]

    def __str__(self) -> str:
        lines = [
            f"{count:6} with a finding of {rule} ({self.needless[rule]} of them did not differ)"
            for rule, count in self.rules.most_common()
        ]
        lines.append(
            f"{self.compared} expressions compared ({self.generated - self.compared} more rejected by 0.11), "
            f"{len(self.unreported)} unreported differences, {self.reported} reported, "
            f"{self.with_finding / max(self.compared, 1):.1%} with a finding"
        )
        return "\n".join(lines)


def kind_of(result: Result) -> tuple[str, ...]:
    """Differences are alike if they have one error, or else the same operators and functions."""
    if result.error:
        return (re.sub(r"\d+", "", re.split(r" on \S+ line | with ", result.error)[0])[:80],)
    nodes = [n for n in result.probe.value.walk() if n.children and not HOLE.fullmatch(n.form.text)]
    operations = {HOLE.sub("_", node.form.text) for node in nodes if node.kind in EXPRESSIONS}
    leaves = (n.form.text for n in result.probe.value.walk() if not n.children or "heredoc" in n.kind)
    return tuple(sorted(operations or {text for text in leaves if not text.strip('"').isalnum()}))


def grouped(differences: list[Result]) -> list[list[Result]]:
    """Groups of like differences, the commonest first, each with its smallest member first."""
    groups: dict[tuple[str, ...], list[Result]] = {}
    for difference in sorted(differences, key=lambda result: result.probe.value.size):
        groups.setdefault(kind_of(difference), []).append(difference)
    return sorted(groups.values(), key=len, reverse=True)


def describe(group: list[Result]) -> str:
    first = group[0]
    alike = f", and {len(group) - 1} like it" if group[1:] else ""
    return "\n".join(
        [
            f"=== {first.probe.name} differs on {first.target}{alike}",
            textwrap.indent(first.before, "  - ", lambda _: True),
            textwrap.indent(first.after, "  + ", lambda _: True),
            f"  0.11: {json.dumps(first.old)}",
            f"  {first.target}: {first.error or json.dumps(first.new)}",
            "",
        ]
    )
