"""The few resources that a whole module shares, since each costs as much as many outputs."""

from differential.expressions import Table

# Rendering puts the triggers that probes declare in place of TRIGGERS.
BLOCKS = {
    "null_resource.one": 'triggers {\nname = "one"\nTRIGGERS}',
    "null_resource.many": 'count = 2\ntriggers = {\nname = "n${count.index}"\nTRIGGERS}',
    "null_resource.single": 'count = 1\ntriggers {\na = "x"\nb = "2"\n}',
    "null_resource.none": 'count = 0\ntriggers {\nname = "none"\n}',
    "null_resource.fixed": 'triggers {\na = "x"\nb = 2\n}',
    "random_integer.seeded": 'min = 2\nmax = 3\nseed = "s"',
    "random_string.typed": "count = 2\nlength = 3\nspecial = false",
    "random_shuffle.seeded": 'input = ["a", "b", "c"]\nseed = "s"',
}

# Random values differ between runs, so only seeded results and arguments are read.
READS: Table = {
    "text": {
        "null_resource.single.triggers.a": 1,
        "null_resource.single.0.triggers.a": 1,
        "null_resource.fixed.0.triggers.a": 0.5,
        "null_resource.many.0.triggers.name": 1,
        "null_resource.many.*.triggers.name[<first>]": 1,
        'join("", null_resource.none.*.id)': 1,
        "random_shuffle.seeded.result[<first>]": 0.5,
        "random_shuffle.seeded.result.0": 0.5,
    },
    "int": {f"null_resource.{name}.count": 0.5 for name in ("many", "single", "none", "fixed")}
    | {"length(null_resource.many.*.id)": 1},
    "digits": {
        "random_integer.seeded.result": 2,
        "random_string.typed.0.length": 1,
        "null_resource.fixed.triggers.b": 1,
    },
    "flag": {"random_string.typed.0.special": 1, "random_string.typed.0.upper": 1},
    "texts": {"null_resource.many.*.triggers.name": 3, "random_shuffle.seeded.result": 2},
    "numbers": {"random_string.typed.*.length": 3},
    "flags": {"random_string.typed.*.special": 3},
    "maybe": {
        "null_resource.none.*.triggers.name": 2,
        "null_resource.single.*.triggers.a": 1,
        "null_resource.fixed.*.triggers.a": 1,
    },
    "map": {"null_resource.fixed.triggers": 3},
}
