"""Grows random probes from the tables of forms."""

import random
from functools import cache
from itertools import accumulate

from differential import declarations, resources
from differential.expressions import COLLECTIONS, SCALARS, UNFIXABLE, Table
from differential.outside import OPTIONS, Outside
from differential.strings import STRINGS
from differential.tree import HOLE, Form, Node, Probe
from differential.values import LITERALS, OUTPUTS, RESULTS, VALUES

EXPRESSIONS = SCALARS | COLLECTIONS | UNFIXABLE
GRAMMAR: Table = (
    EXPRESSIONS
    | STRINGS
    | OUTPUTS
    | OPTIONS
    | {f"literal:{kind}": forms for kind, forms in LITERALS.items()}
    | {f"value:{kind}": forms for kind, forms in VALUES.items()}
    | {f"result:{kind}": forms for kind, forms in RESULTS.items()}
)


def probes(seed: str, count: int, with_resources: bool, outside: Outside = Outside.NOTHING) -> list[Probe]:
    """Groups stay small because a migrator weighs all uses of a declaration, and many uses make it timid."""
    rng = random.Random(seed)
    made: list[Probe] = []
    while len(made) < count:
        group, crlf, grower = len(made), rng.random() < 0.05, _Grower(rng, with_resources, outside)
        for index in range(rng.choice((1, 1, 1, 2, 2, 3))):
            made.append(Probe(group, index, grower.grow("output", "root", rng.choice((1, 1, 2, 2, 3))), crlf))
    return made[:count]


class _Grower:
    def __init__(self, rng: random.Random, with_resources: bool, outside: Outside) -> None:
        self.rng = rng
        self.with_resources = with_resources
        self.outside = outside
        self.declared: dict[tuple[str, str], list[Node]] = {}

    def grow(self, kind: str, scope: str, depth: int) -> Node:
        if kind == "unfixable":
            return _Grower(self.rng, False, self.outside)._grow_new(kind, scope, 1)
        if not kind.startswith("ref:"):
            return self._grow_new(kind, scope, depth)
        known = self.declared.setdefault((kind, scope), [])
        if known and self.rng.random() < 0.6:
            return self.rng.choice(known)
        known.append(self._grow_new(kind, scope, depth))
        return known[-1]

    def _grow_new(self, kind: str, scope: str, depth: int) -> Node:
        forms, weights = _choices(kind, scope, self.with_resources, self.outside, max(min(depth, 1), -1))
        form = self.rng.choices(forms, cum_weights=weights)[0]
        # A declaration is left one level, or locals and module arguments would seldom compute anything.
        if form.declares and depth == 0 and self.rng.random() < 0.5:
            depth = 1
        elif form.declares or (kind in EXPRESSIONS and not HOLE.fullmatch(form.text)):
            depth -= 1
        children = (self.grow(k, declarations.SCOPES.get(at, scope), depth) for at, k in form.holes)
        return Node(kind, scope, form, tuple(children))


@cache
def _choices(
    kind: str, scope: str, with_resources: bool, outside: Outside, depth: int
) -> tuple[list[Form], list[float]]:
    """The forms open to a hole. At depth 0 only references still nest, and below it nothing does."""
    if kind.startswith("ref:"):
        forms = declarations.references(kind.removeprefix("ref:"), scope, with_resources, outside)
    else:
        forms = {Form(text): weight for text, weight in GRAMMAR[kind].items()}
    if scope == "root" and with_resources:
        for text, weight in resources.READS.get(kind, {}).items():
            forms[Form(text, resource=next(name for name in resources.BLOCKS if name in text))] = weight
    if scope == "counted" and kind == "int":
        forms[Form("count.index")] = 30
    if depth <= 0 and kind in EXPRESSIONS:
        forms = {form: weight for form, weight in forms.items() if _is_shallow(form)} or forms
    if depth < 0 and kind.startswith("ref:"):
        forms = {
            f: w for f, w in forms.items() if not any(k.startswith(("value:", "result:")) for _, k in f.holes)
        }
    return list(forms), list(accumulate(forms.values()))


def _is_shallow(form: Form) -> bool:
    return not form.holes or bool(HOLE.fullmatch(form.text))


def simplest(kind: str, scope: str) -> Node:
    form = _choices(kind, scope, False, Outside.NOTHING, 1)[0][0]
    return Node(kind, scope, form, tuple(simplest(k, scope) for _, k in form.holes))
