"""Makes a difference small, by trying smaller probes in batches, each with declarations of its own."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from differential import declarations
from differential.compare import Result
from differential.generate import EXPRESSIONS, simplest
from differential.tree import Form, Node, Probe

ROUNDS = 6
TRIES = 16


def shrink(differences: list[Result], run: Callable[[list[Probe]], list[Result]]) -> list[Result]:
    """The smallest unreported difference that was found inside each of the given ones."""
    best = list(differences)
    tried: list[set[str]] = [set() for _ in best]
    for _ in range(ROUNDS):
        probes: list[Probe] = []
        parents: list[int] = []
        for parent, difference in enumerate(best):
            for value in _worth_trying(difference.probe.value, tried[parent]):
                probes.append(Probe(len(probes), 0, value, difference.probe.crlf))
                parents.append(parent)
        for result in run(probes):
            parent = parents[result.probe.group]
            if result.unreported and result.probe.value.size <= best[parent].probe.value.size:
                best[parent] = result
    return best


def _worth_trying(value: Node, tried: set[str]) -> list[Node]:
    fresh = {key: node for node in (value, *smaller(value)) if (key := _spelling(node)) not in tried}
    keys = sorted(fresh, key=lambda key: fresh[key].size)
    # The smallest seldom differ and the largest gain little, so take some of every size.
    keys = keys[:: len(keys) // TRIES + 1]
    tried.update(keys)
    return [fresh[key] for key in keys]


def _spelling(node: Node) -> str:
    return repr([(part.form.text, part.form.declares) for part in node.walk()])


def smaller(value: Node) -> Iterator[Node]:
    """Each subexpression as an output of its own, and the whole with one part made simpler."""
    for candidate in (*filter(None, map(_alone, value.walk())), *_simplified(value)):
        if candidate.size < value.size:
            yield candidate


def _alone(node: Node) -> Node | None:
    if node.scope == "counted":
        return None
    if node.kind in EXPRESSIONS or node.kind.startswith("ref:"):
        node = Node("output", node.scope, Form('"${<scalar>}"'), (node,))
    elif not node.kind.startswith(("value:", "result:", "heredoc")):
        return None
    if node.scope in ("child", "pair"):
        output = Node("ref:text", "root", declarations.module_output(node.scope, "<output>"), (node,))
        return _alone(output)
    return node


def _simplified(node: Node) -> Iterator[Node]:
    yield from (part for part in node.walk() if (part.kind, part.scope) == (node.kind, node.scope))
    if node.kind not in ("output", "unfixable"):
        yield simplest(node.kind, node.scope)
    for at, child in enumerate(node.children):
        for simpler in _simplified(child):
            if simpler.size < child.size:
                yield replace(node, children=(*node.children[:at], simpler, *node.children[at + 1 :]))
