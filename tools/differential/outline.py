"""Says which declaration each line of a module belongs to, before or after migration."""

import re

NAME = re.compile(r"(?<![A-Za-z0-9])(?:out|[vlmn])(\d+)_\d+")
DECLARATION = re.compile(rf'(?:(?:variable|output) "|\s*"?)({NAME.pattern})\w*"?\s*[={{]')
RESOURCE = re.compile(r'resource "(\w+)" "(\w+)"')
BLOCK = re.compile(r"(?:module|terraform|provider|variable|output)\b.*\{\s*$")
LEADS_IN = re.compile(r"\s*# TODO\(tflift\)|\s*#   \S|locals\b")
FINDING = re.compile(r"\s*# TODO\(tflift\): ([\w-]+):")


class Outline:
    def __init__(self, files: dict[str, str]) -> None:
        self.lines = {path: _owned_lines(text) for path, text in sorted(files.items())}

    def owner(self, path: str, line: int) -> str:
        lines = self.lines.get(path, [])
        return lines[line - 1][0] if 0 < line <= len(lines) else ""

    def findings(self) -> dict[str, set[str]]:
        """The rules that left a comment on each declaration."""
        rules: dict[str, set[str]] = {}
        for lines in self.lines.values():
            for owner, line in lines:
                if found := FINDING.match(line):
                    rules.setdefault(owner, set()).add(found[1])
        return rules

    def excerpt(self, names: set[str]) -> str:
        parts = []
        for path, lines in self.lines.items():
            if kept := [line.rstrip("\r") for owner, line in lines if owner in names]:
                parts += [f"# {path}", "\n".join(kept).rstrip()]
        return "\n".join(parts)


def group_of(name: str) -> int | None:
    found = NAME.fullmatch(name)
    return int(found[1]) if found else None


def _owned_lines(text: str) -> list[tuple[str, str]]:
    owned: list[tuple[str, str]] = []
    owner = ""
    waiting: list[str] = []
    for line in text.removesuffix("\n").split("\n"):
        # A finding stands above what it is about, so it belongs with the next line.
        if LEADS_IN.match(line):
            waiting.append(line)
            continue
        if found := DECLARATION.match(line):
            owner = found[1]
        elif found := RESOURCE.match(line):
            owner = f"{found[1]}.{found[2]}"
        elif BLOCK.match(line):
            owner = ""
        owned += [(owner, text) for text in (*waiting, line)]
        waiting = []
    return owned + [(owner, line) for line in waiting]
