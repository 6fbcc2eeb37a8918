"""Writes probes out as the files of a 0.11 module. Every name carries the number of its group."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from differential import precedence, resources
from differential.generate import EXPRESSIONS
from differential.outside import OPTIONS_FILE
from differential.tree import HOLE, Node, Probe

CALLS = {"child": ("child",), "pair": ("first", "second")}

# Even the smallest module must look like 0.11 to a migrator, and have an output to write to the state.
ANCHOR = 'output "anchor" {\nvalue = "${terraform.workspace}"\n}\n'


@dataclass
class Module:
    files: dict[str, str]
    needs: dict[str, set[str]]  # for each probe, its own name and those of all it depends on
    has_resources: bool


def module(probes: list[Probe]) -> Module:
    writer = _Writer()
    needs = {probe.name: writer.add(probe) for probe in probes}
    return Module(writer.files(), needs, bool(writer.resources))


class _Writer:
    def __init__(self) -> None:
        self.sections: dict[str, str] = defaultdict(str)
        self.names: dict[tuple[int, Node], str] = {}
        self.declared: Counter[int] = Counter()
        self.resources: set[str] = set()

    def add(self, probe: Probe) -> set[str]:
        value, _ = self._text(probe.value, probe)
        self._declare("root", f'output "{probe.name}" {{\nvalue = {value}\n}}', probe)
        nodes = list(probe.value.walk())
        read = {node.form.resource for node in nodes if node.form.resource}
        self.resources |= read
        return {probe.name, *read, *(self.names[probe.group, node] for node in nodes if node.form.declares)}

    def _text(self, node: Node, probe: Probe) -> tuple[str, int]:
        """The node's text, and how tightly it binds."""
        form = node.form
        if form.declares:
            return form.text.replace("NAME", self._name(node, probe)), precedence.ATOM
        children = [self._text(child, probe) for child in node.children]
        if HOLE.fullmatch(form.text):
            return children[0]
        if node.kind not in EXPRESSIONS:
            return _fill(form.text, (text for text, _ in children)), precedence.ATOM
        operands = zip(children, precedence.needed(form.text), strict=True)
        texts = (text if binds >= least else f"({text})" for (text, binds), least in operands)
        return _fill(form.text, texts), precedence.of(form.text)

    def _name(self, node: Node, probe: Probe) -> str:
        if (probe.group, node) not in self.names:
            # An escaped interpolation makes a name part of a value, so other groups must not shift it.
            self.declared[probe.group] += 1
            name = f"{node.form.text[0]}{probe.group}_{self.declared[probe.group]}"
            self.names[probe.group, node] = name
            texts = iter([self._text(child, probe)[0] for child in node.children])
            for section, template in node.form.declares:
                self._declare(section, _fill(template.replace("NAME", name), texts), probe)
        return self.names[probe.group, node]

    def _declare(self, section: str, text: str, probe: Probe) -> None:
        self.sections["crlf" if probe.crlf and section == "root" else section] += text + "\n"

    def files(self) -> dict[str, str]:
        main = ANCHOR + self.sections["root"]
        files = {
            "crlf.tf": self.sections["crlf"].replace("\n", "\r\n"),
            "terraform.tfvars": self.sections["tfvars"],
            OPTIONS_FILE: self.sections["options"],
        }
        for folder, calls in CALLS.items():
            if self.sections[folder]:
                files[f"{folder}/main.tf"] = ANCHOR + self.sections[folder]
                for call in calls:
                    main += (
                        f'module "{call}" {{\nsource = "./{folder}"\n{self.sections[f"module.{call}"]}}}\n'
                    )
        for address in sorted(self.resources):
            body = resources.BLOCKS[address].replace("TRIGGERS", self.sections[address])
            main += 'resource "{}" "{}" {{\n{}\n}}\n'.format(*address.split("."), body)
        return {path: text for path, text in (files | {"main.tf": main}).items() if text}


def _fill(template: str, texts: Iterator[str]) -> str:
    return HOLE.sub(lambda _: next(texts), template)
