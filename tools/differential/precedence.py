"""Where an operand needs parentheses. Both languages bind their operators alike."""

import re
from functools import cache

from differential.tree import HOLE

LEVELS = (("?", ":"), ("||",), ("&&",), ("==", "!="), ("<", ">", "<=", ">="), ("+", "-"), ("*", "/", "%"))
BINDING = {operator: level for level, operators in enumerate(LEVELS) for operator in operators}
ATOM = len(LEVELS)
ENCLOSED = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|"[^"]*"')


@cache
def of(template: str) -> int:
    """How tightly the template's loosest operator binds. Binary operators have spaces around them."""
    while ENCLOSED.search(template):
        template = ENCLOSED.sub("", template)
    return min((BINDING.get(word, ATOM) for word in template.split()), default=ATOM)


@cache
def needed(template: str) -> list[int]:
    """For each hole, the loosest binding that can stand there bare."""
    levels = []
    for hole in HOLE.finditer(template):
        before, after = template[: hole.start()], template[hole.end() :]
        left = BINDING.get(before.split()[-1], -1) + 1 if before.endswith(" ") and before.strip() else 0
        right = max(BINDING.get(after.split()[0], 0), 1) if re.match(r" [-+*/%<>=!&|?:]", after) else 0
        levels.append(ATOM if before.endswith("!") else max(left, right))
    return levels
