"""Values that the migrator never sees: those of `-var`, and those between modules migrated apart."""

import enum

from differential.expressions import FAMILIES, Table, each
from differential.tree import Probe


class Outside(enum.Enum):
    NOTHING = "nothing"
    VARS = "vars"  # root variables are also set with -var
    MODULES = "modules"  # the called modules are migrated without their caller


# One `-var` on each line. No migrator knows a file of this name.
OPTIONS_FILE = "var-options"

# What follows `-var NAME=`. An `option:K` is spelled as 0.11 stored it, and may be of any size or sign,
# or empty. An `unruly:K` is what `--assume-nothing` can only warn of: a bare bool or number in a collection,
# part of a map, a leading zero, text that is not ASCII, or `True`.
OPTIONS: Table = {
    "option:text": {"a": 3, "": 4, "<option:word>": 2, "true": 1, "12": 1, "1.50": 0.5, "a,b": 1},
    "option:word": {"stage": 3, "us-east-2": 2, "<unruly:word>": 0.3},
    "option:key": {"a": 1, "b": 1},
    "option:digits": {**each(2, "@", "0 1 4 -7 -1 130 2500000"), "<unruly:digits>": 0.5},
    "option:pos": each(1, "@", "1 4 9 130 2500000"),
    "option:flag": {**each(2, "@", "true false 1 0"), "<unruly:flag>": 0.4},
    "option:bit": each(1, "@", "0 1 2"),
    "option:fraction": each(1, "@", "0.5 -2.5 3 1250000.5"),
    "option:maybe": {"[]": 3, '[""]': 1, "<option:texts>": 2},
    "option:lists": {"[<option:texts>, <option:numbers>]": 1},
    "option:maps": {"[<option:map>, <option:number_map>]": 1},
    "option:list_map": {'{ a = <option:texts>, b = <option:numbers>, "c.d" = [] }': 1},
    "option:accented": {"<unruly:word>": 1},
    "option:decomposed": {"<unruly:word>": 1},
    "option:padded": {"<unruly:digits>": 1},
    "option:capitalised": {"<unruly:flag>": 1},
    "unruly:word": {"z\u00fcrich": 1},
    "unruly:digits": {"010": 1},
    "unruly:flag": {"True": 1, "F": 1},
}

for one, many, keyed in FAMILIES:
    quoted, bare = f'"<option:{one}>"', "true" if one == "flag" else "8"
    OPTIONS[f"option:{many}"] = {f"[{quoted}, {quoted}]": 5, f"<unruly:{many}>": 1}
    OPTIONS[f"unruly:{many}"] = {f"[{bare}, {quoted}]": 1, f"[{bare}, {bare}]": 1}
    # "c.d" is the one other key that a default may have.
    whole = f'{{ a = {quoted}, b = {quoted}, "c.d" = {quoted} }}'
    OPTIONS[f"option:{keyed}"] = {whole: 5, f"<unruly:{keyed}>": 1}
    OPTIONS[f"unruly:{keyed}"] = {f"{{ a = {quoted} }}": 1, f"{{ a = {bare}, b = {bare} }}": 1}


def excusing(rules: set[str], probe: Probe) -> set[str]:
    """The findings that count. `outside-values` stands on most variables, but only warns of unruly values."""
    is_unruly = any(node.kind.startswith("unruly:") for node in probe.value.walk())
    return rules if is_unruly else rules - {"outside-values"}
