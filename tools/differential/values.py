"""What may stand after `=`: a `literal:K` in defaults and tfvars, and a `value:K` anywhere else."""

from differential.expressions import FAMILIES, Table, each

LITERALS: Table = {
    "text": {
        '"a"': 5,
        '"b"': 3,
        '""': 5,
        "<literal:word>": 6,
        '"a,b"': 1,
        '" A b "': 0.5,
        '"<fixed>"': 2,
        "<literal:digits>": 1.5,
        "<literal:flag>": 1,
        "<literal:fraction>": 0.2,
    },
    "word": each(1, '"@"', "web prod eu-west-1 a/b.txt Name 10.0.0.0/16"),
    "key": {'"a"': 1, '"b"': 1},
    "digits": {
        **each(2, "@", '1 0 2 3 "1" "0" "2" "3"'),
        **each(0.6, "@", '7 80 "7" "10" -1 "-5"'),
        **each(0.08, "@", "0x1F 010"),
    },
    "pos": each(1, "@", '2 1 3 7 "1" "2" "5"'),
    "flag": {**each(3, "@", 'true false "true" "false"'), **each(0.3, "@", '1 0 "1" "0"')},
    "bit": {**each(3, "@", "true false"), **each(1, "@", '1 0 "1" "0"')},
    "fraction": {**each(1, "@", '1.5 0.25 "2.5" 2.0'), **each(0.2, "@", ".5 1.50")},
    "maybe": {"[]": 3, '[""]': 0.5, "[<literal:text>]": 2, "<literal:texts>": 3},
    "lists": {"[<literal:texts>, <literal:texts>]": 3, "[<literal:numbers>, <literal:texts>]": 1},
    "maps": {"[<literal:map>, <literal:map>]": 3, "[<literal:number_map>, <literal:map>]": 1},
    "list_map": {
        "{\na = <literal:texts>\nb = <literal:texts>\n}": 3,
        "{\na = <literal:numbers>\nb = <literal:flags>\n}": 1,
    },
    "accented": {'"caf\u00e9s"': 1, '"\u65e5\u672c"': 1, r'"\xc3\xa9te"': 0.3},
    "decomposed": {'"cafe\u0301"': 1},
    "padded": {'"010"': 1, '"07"': 1},
    "capitalised": each(1, '"@"', "True FALSE t"),
}

VALUES: Table = {
    "text": {'"${<text>}"': 8, '"<quoted>"': 4, '"${<scalar>}"': 1, "<literal:text>": 2},
    "word": {'"${<word>}"': 2, '"app-<quoted>"': 1, "<literal:word>": 1},
    "digits": {'"${<int>}"': 6, '"${<digits>}"': 3, "<literal:digits>": 3},
    "pos": {"<literal:pos>": 2, '"${length(<texts>)}"': 1, '"${<ref:pos> + 1}"': 1},
    "flag": {'"${<bool>}"': 6, '"${<flag>}"': 3, "<literal:flag>": 3},
    "bit": {"<literal:bit>": 2, '"${<condition> ? 1 : 0}"': 1, '"${<ref:bit>}"': 1},
    "maybe": {
        '"${<maybe>}"': 4,
        '["${<maybe>}"]': 4,
        "[]": 1,
        "[<value:text>]": 1,
        '["${<maybe>}", "${<maybe>}"]': 1,
    },
    "lists": {'"${<lists>}"': 3, '["${<lists>}"]': 1},
    "maps": {'"${<maps>}"': 3, '["${<maps>}"]': 1, "[<literal:map>, <literal:map>]": 1},
    "list_map": {
        '"${<list_map>}"': 2,
        '{\na = "${<texts>}"\nb = [<value:text>, <value:text>]\n}': 1,
        '{\na = ["${<texts>}"]\nb = <literal:texts>\n}': 1,
    },
}


def _maps_of(item: str) -> dict[str, float]:
    shapes = {"{\na = @\nb = @\n}": 5, '{ "a" = @, "b" = @ }': 1, "{\nb = @\na = @\nc.d = @\n}": 0.5}
    return {shape.replace("@", item): weight for shape, weight in shapes.items()}


for one, many, keyed in FAMILIES:
    literal, value = f"<literal:{one}>", f"<value:{one}>"
    LITERALS[many] = {f"[{literal}, {literal}]": 3, f"[\n{literal},\n{literal}, # why\n{literal},\n]": 1}
    LITERALS[keyed] = _maps_of(literal)
    VALUES[keyed] = {f'"${{<{keyed}>}}"': 8} | _maps_of(value)
    VALUES[many] = {
        f'"${{<{many}>}}"': 5,
        f'["${{<{many}>}}"]': 4,
        f"[{value}, {value}]": 3,
        f'[{value}, "${{<{many}>}}"]': 2,
        f'[\n"${{<{many}>}}", # why\n"${{<{many}>}}",\n{value},\n]': 1,
        f"[[{value}], [{value}]]": 0.2,
    }

# What an output can be: 0.11 rejects a bare number or bool there.
RESULTS: Table = {
    kind: {text: weight for text, weight in forms.items() if not text.startswith("<literal:")}
    for kind, forms in VALUES.items()
}

# These kinds have no expressions of their own, so only a literal can give them.
for kind in LITERALS.keys() - VALUES.keys():
    VALUES[kind] = {f"<literal:{kind}>": 1}

OUTPUTS: Table = {
    "output": {
        '"${<text>}"': 22,
        '"${<int>}"': 12,
        '"${<bool>}"': 12,
        '"${<float>}"': 1.5,
        '"${<digits>}"': 2,
        '"${<flag>}"': 2,
        '"<quoted>"': 14,
        "<heredoc>": 5,
        '"${<unfixable>}"': 0.7,
        **each(5, "<value:@>", "texts maybe map"),
        **each(1.2, "<value:@>", "numbers flags number_map flag_map"),
        **each(0.7, "<value:@>", "lists maps list_map"),
        '"${transpose(<list_map>)}"': 0.2,
        '"${chunklist(<maybe>, 2)}"': 0.2,
        '"caf\u00e9 <quoted>"': 0.3,
    }
}
