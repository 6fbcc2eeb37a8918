"""What may stand inside `${...}`, as weights by kind. The kinds are narrow so that 0.11 rarely objects.

int, float and bool have that type in 0.11. The other scalars are strings: a `word` has three characters
or more, `digits` holds a whole number, a `pos` holds one above zero, and a `flag` holds a bool.
A list has two elements or more unless it is a `maybe`, and a map has the keys "a" and "b".
`<ref:K>` is a variable, local, module output or trigger. The first form of each kind is its simplest.
"""

Table = dict[str, dict[str, float]]


def each(weight: float, template: str, choices: str) -> dict[str, float]:
    """The template with each of the space-separated choices in place of `@`."""
    return {template.replace("@", choice): weight for choice in choices.split()}


SCALARS: Table = {
    "scalar": {"<text>": 10, "<int>": 3, "<digits>": 2, "<flag>": 1.5, "<bool>": 1, "<float>": 0.3},
    "number": {"<int>": 1, "<digits>": 1},
    "divisor": {"2": 3, "3": 2, "10": 1, "<ref:pos>": 3, "length(<texts>)": 2, "-2": 0.2},
    "index": {
        "0": 3,
        "1": 3,
        "5": 1,
        "<ref:pos>": 2,
        "length(<maybe>)": 1,
        "<ref:pos> / 2": 1,
        "length(<texts>) - 1": 1,
        "<ref:pos> % 2": 1,
        "<condition> ? 1 : 0": 1,
        "max(<ref:pos>, 1)": 0.3,
    },
    "first": {"0": 4, "1": 3, '"1"': 0.3, "<ref:pos> % 2": 1, "<condition> ? 1 : 0": 1, "3 / 2": 0.3},
    "key": {'"a"': 4, '"b"': 3, "<ref:key>": 2},
    "condition": {"<bool>": 1, "<flag>": 1},
    "int": {
        "1": 6,
        "0": 4,
        "2": 5,
        "3": 3,
        "7": 2,
        "10": 1,
        "-3": 0.5,
        "010": 0.05,
        **each(2.5, "<number> @ <number>", "+ - *"),
        **each(1, "length(<@>)", "texts maybe map word lists maps"),
        **each(0.4, "@(<float>)", "ceil floor"),
        "<number> / <divisor>": 3,
        "<number> % <divisor>": 1.5,
        "<number> * <number> / <divisor>": 0.5,
        "<number> / <divisor> * <number>": 0.5,
        "-<ref:digits>": 0.3,
        "(<int>)": 0.3,
        "1 - <ref:bit>": 0.5,
        "<ref:bit> * <number>": 0.5,
        "ceil(<number> / <divisor>)": 0.4,
        "signum(<number>)": 0.7,
        "length(<text>)": 0.7,
        'index(concat(<texts>, list("a")), "a")': 0.3,
        'index(concat(<numbers>, list("2")), 2)': 0.2,
        "<condition> ? 1 : 0": 4,
        "<condition> ? <int> : <int>": 2,
        "<condition> ? <digits> : <int>": 1.5,
        "<condition> ? <int> : <digits>": 1,
        "<condition> ? <int> : <float>": 0.1,
    },
    # Halves and quarters, since they are exact in binary.
    "float": {
        "1.5": 3,
        "0.25": 1,
        "2.0": 1,
        "<number> / 2.0": 2,
        "<number> * 0.5": 2,
        "abs(<number>)": 1,
        **each(3, "@(<number>, <number>)", "max min"),
        **each(0.7, "<float> @ <number>", "+ - *"),
        "pow(2, <first>)": 1,
        "<ref:fraction> * 2.0": 1,
        "<condition> ? <float> : <int>": 0.3,
    },
    "bool": {
        "true": 1.5,
        "false": 1.5,
        "!<condition>": 2,
        "<condition> ? <bool> : <bool>": 0.3,
        **each(2.5, "<condition> @ <condition>", "&& ||"),
        **each(0.8, "<number> @ <number>", "< > <= >="),
        **each(2, '<text> @ ""', "== !="),
        **each(1.5, "<text> @ <text>", "== !="),
        **each(1.2, "<digits> @ <int>", "== !="),
        **each(0.7, "<int> @ <number>", "== !="),
        **each(0.5, "<digits> @ <digits>", "== !="),
        **each(0.3, "<flag> == @", '"true" "false" true false 1 "1" "0"'),
        **each(0.3, "<bool> @ <condition>", "== !="),
        '<flag> != "true"': 0.2,
        "<flag> == <flag>": 0.3,
        "<text> == <int>": 0.2,
        "<float> == <number>": 0.2,
        "<float> > <number>": 0.3,
        "length(<maybe>) > 0": 2,
        "length(<maybe>) == 0": 1,
        "contains(<maybe>, <text>)": 1.5,
        "contains(<numbers>, <number>)": 0.7,
        "contains(<flags>, <flag>)": 0.2,
        "contains(keys(<map>), <text>)": 0.4,
        "<condition> ? <flag> : <bool>": 0.3,
        "<condition> ? <bool> : <flag>": 0.3,
    },
    "digits": {
        '"2"': 1.5,
        '"1"': 1,
        '"0"': 1,
        "<ref:digits>": 16,
        '"${<int>}"': 0.6,
        'format("%d", <int>)': 0.3,
        'lookup(<number_map>, "z", <number>)': 0.7,
        'coalesce("", <digits>)': 0.3,
    },
    "flag": {
        '"true"': 0.7,
        '"false"': 0.7,
        "<ref:flag>": 16,
        '"${<bool>}"': 0.5,
        'lookup(<flag_map>, "z", <condition>)': 0.7,
    },
    "word": {'"web"': 2, '"eu-west-1"': 1, "<ref:word>": 6, '"app-${<scalar>}"': 2, "upper(<word>)": 0.5},
    "text": {
        '"a"': 3,
        '"b"': 1.5,
        '""': 2,
        "<word>": 4,
        "<ref:text>": 22,
        '"<nested>"': 2,
        **each(0.6, "@(<scalar>)", "upper lower title trimspace chomp"),
        **each(
            0.15, "@(<scalar>)", "md5 sha1 sha256 sha512 base64encode base64sha256 base64sha512 urlencode"
        ),
        **each(
            0.25, "jsonencode(<@>)", "text digits flag texts numbers map number_map flag_map maps list_map"
        ),
        **each(0.1, "@(<word>)", "basename dirname base64gzip"),
        **each(1, 'join(",", <@>)', "texts maybe numbers flags"),
        **each(0.3, "substr(<word>, 0, @)", "2 -1 <first>"),
        **each(0.2, "substr(<word>, -2, @)", "2 -1 <first>"),
        '"${<scalar>}-${<scalar>}"': 2,
        'format("%s-%s", <text>, <text>)': 1.5,
        'format("%s-%02d", <word>, <int>)': 1,
        'format("%v/%v", <scalar>, <scalar>)': 0.4,
        'format("%5s|%-5s|%%", <text>, <digits>)': 0.2,
        'format("%.2f", <float>)': 0.1,
        'format("%t", <bool>)': 0.1,
        'format("%x", length(<word>))': 0.1,
        'join("", <maybe>, <texts>)': 0.3,
        'replace(<scalar>, "a", <scalar>)': 1,
        'replace(<text>, "/[^a-z]+/", "_")': 0.4,
        'replace(<word>, "/^(.)(.)/", "$2$1")': 0.2,
        'replace(<word>, "/^(.)/", "$$1-")': 0.2,
        r'replace(<word>, "/\\w(\\w)/", "$${1}x")': 0.1,
        "coalesce(<text>, <text>)": 1.5,
        'coalesce(<scalar>, <text>, "none")': 1,
        "lookup(<map>, <text>, <scalar>)": 2,
        'element(concat(<maybe>, list("")), 0)': 1.5,
        "base64decode(base64encode(<text>))": 0.1,
        "indent(2, <text>)": 0.2,
        'cidrsubnet("10.0.0.0/16", 8, <index>)': 0.6,
        'cidrhost("10.0.0.0/24", <index>)': 0.3,
        'cidrnetmask("10.0.0.0/${16 + <first>}")': 0.1,
        'timeadd("2019-01-01T00:00:00Z", "${<number>}h")': 0.1,
        "<condition> ? <digits> : <text>": 0.5,
        "<condition> ? <text> : <flag>": 0.3,
        "terraform.env": 0.1,
        "terraform.workspace": 0.1,
    },
}

COLLECTIONS: Table = {
    "texts": {
        'list("a", "b")': 1,
        'split(",", "a,${<scalar>}")': 2,
        "keys(<map>)": 1,
        "sort(<texts>)": 1,
        "concat(<texts>, <maybe>)": 2,
        "concat(<numbers>, <texts>)": 0.4,
        "coalescelist(<maybe>, <texts>)": 1,
        'formatlist("%s-x", <texts>)': 1,
        'formatlist("%s:%s", <numbers>, <text>)': 0.4,
        "flatten(<lists>)": 0.7,
        "<ref:lists>[<first>]": 0.5,
        "<ref:list_map>[<key>]": 1,
    },
    "numbers": {'list("1", "2")': 1, 'split(",", "1,${<int>}")': 1, "sort(<numbers>)": 0.5},
    "flags": {'list("true", "false")': 1},
    "maybe": {
        "list()": 1,
        "<ref:maybe>": 10,
        "<texts>": 5,
        "compact(<maybe>)": 2,
        "distinct(<maybe>)": 1,
        "distinct(concat(<numbers>, <numbers>))": 0.4,
        "list(<text>)": 1,
        "concat(<maybe>, <maybe>)": 1.5,
        "coalescelist(<maybe>, <maybe>)": 1,
        'compact(split(",", <text>))': 1,
        "slice(<texts>, 0, <first>)": 1,
        'split(",", <condition> ? join(",", <texts>) : "")': 0.7,
        'matchkeys(slice(<texts>, 0, 2), list("a", "b"), <maybe>)': 0.3,
    },
    "map": {
        'map("a", "x", "b", "y")': 1,
        'map("a", <scalar>, "b", <scalar>)': 1,
        'merge(<map>, map("Name", <text>))': 2,
        'merge(<map>, map("k-${<word>}", <scalar>))': 0.4,
        "merge(<map>, <number_map>)": 0.4,
        "merge(<flag_map>, map())": 0.2,
        "<ref:maps>[<first>]": 0.7,
    },
    "number_map": {'map("a", "1", "b", "2")': 0.5, 'map("a", <number>, "b", <number>)': 1},
    "flag_map": {'map("a", "true", "b", "false")': 0.5, 'map("a", <condition>, "b", <condition>)': 1},
    "lists": {
        "<ref:lists>": 5,
        "list(<texts>, <texts>)": 2,
        "concat(<lists>, <lists>)": 0.5,
        "chunklist(concat(slice(<texts>, 0, 2), slice(<texts>, 0, 2)), 2)": 0.5,
    },
    "maps": {"<ref:maps>": 5, "list(<map>, <map>)": 2, "concat(<maps>, <maps>)": 1},
    "list_map": {
        "<ref:list_map>": 5,
        'map("a", <texts>, "b", <texts>)': 2,
        "merge(<list_map>, <list_map>)": 0.5,
    },
}

# Each kind of string, with the kinds of list and of map that hold it.
FAMILIES = (("text", "texts", "map"), ("digits", "numbers", "number_map"), ("flag", "flags", "flag_map"))

for one, many, keyed in FAMILIES:
    SCALARS[one] |= {
        f"element(<{many}>, <index>)": 1.5,
        f"<ref:{many}>[<first>]": 1,
        f"lookup(<{keyed}>, <key>)": 1.5,
        f"<ref:{keyed}>[<key>]": 1,
        f"<condition> ? <{one}> : <{one}>": 5 if one == "text" else 1.5,
    }
    COLLECTIONS[many] |= {
        f"<ref:{many}>": 14,
        f"list(<{one}>, <{one}>)": 2,
        f"concat(<{many}>, <{many}>)": 1,
        f"values(<{keyed}>)": 1,
        f"slice(<{many}>, 0, 2)": 0.4,
    }
    COLLECTIONS[keyed] |= {
        f"<ref:{keyed}>": 12,
        f"merge(<{keyed}>, <{keyed}>)": 2,
        f'zipmap(list("a", "b"), slice(<{many}>, 0, 2))': 0.7,
    }

# No rewrite keeps these, so they stand only at the top of an output, over declarations of their own.
UNFIXABLE: Table = {
    "unfixable": {
        'format("%d", <ref:digits>)': 2,
        'format("%s", <int>)': 2,
        'format("%s %s", <word>)': 0.3,
        'format("%x", <word>)': 0.3,
        'format("%q", "a<b")': 0.3,
        "0.1 + 0.2": 0.5,
        "<ref:pos> / 3.0": 1,
        "<ref:pos> * 1.1": 1,
        "log(<ref:pos>, 10)": 0.3,
        "pow(10, 6) * <ref:pos>": 0.5,
        "length(<ref:accented>)": 1,
        "substr(<ref:accented>, 0, 3)": 1,
        "<ref:padded> + 1": 1,
        "true ? <ref:padded> : 1": 0.5,
        "<ref:decomposed>": 1,
        '<ref:capitalised> ? "y" : "n"': 1,
    }
}
