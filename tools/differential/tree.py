"""Generated code as a tree. Declarations have no names until rendering, so a tree can be copied freely."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

HOLE = re.compile(r"<([a-z_:]+)>")


@dataclass(frozen=True)
class Form:
    """One way to write a kind of thing. `<kind>` is a hole, and NAME is the name of what it declares."""

    text: str
    declares: tuple[tuple[str, str], ...] = ()  # (section, text)
    resource: str = ""  # the shared resource that it reads

    @cached_property
    def holes(self) -> list[tuple[str, str]]:
        """The section (empty for `text`) and the kind of each hole."""
        parts = (("", self.text), *self.declares)
        return [(section, kind) for section, text in parts for kind in HOLE.findall(text)]


@dataclass(frozen=True, eq=False)
class Node:
    """Two references are to one declaration when they are the same object."""

    kind: str
    scope: str
    form: Form
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @cached_property
    def size(self) -> int:
        texts = (self.form.text, *(text for _, text in self.form.declares))
        return sum(len(HOLE.sub("", text)) for text in texts) + sum(child.size for child in self.children)


@dataclass(frozen=True)
class Probe:
    """One root output. Only probes of the same group share declarations."""

    group: int
    index: int
    value: Node
    crlf: bool = False

    @property
    def name(self) -> str:
        return f"out{self.group}_{self.index}"
