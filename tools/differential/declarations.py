"""The ways to declare something and refer to it, which fill a `<ref:K>` hole."""

from differential.outside import Outside
from differential.tree import Form
from differential.values import RESULTS

LISTS = ("texts", "numbers", "flags", "maybe", "lists", "maps")
MAPS = ("map", "number_map", "flag_map", "list_map")
ELEMENTS = {"texts": "text", "numbers": "digits", "flags": "flag"}

# The scope in which a section's holes are filled. `inner` is the root module without the references
# that could close a cycle, `counted` is `inner` with `count.index`, and the module `pair` is called twice.
SCOPES = {
    "child": "child",
    "pair": "pair",
    "module.child": "inner",
    "module.first": "inner",
    "module.second": "inner",
    "null_resource.one": "inner",
    "null_resource.many": "counted",
}


def references(kind: str, scope: str, with_resources: bool, outside: Outside) -> dict[Form, float]:
    home = scope if scope in ("child", "pair") else "root"
    forms = _variables(kind, home)
    if home == "root" and outside == Outside.VARS:
        forms |= _set_by_option(kind)
    # A local cannot see `count.index`.
    if scope != "counted":
        forms[Form("local.NAME", ((home, f"locals {{\nNAME = <value:{kind}>\n}}"),))] = 6
    if kind == "text":
        forms[Form("var.NAME", ((home, _variable("default = <fixed_heredoc>")),))] = 0.3
    if kind == "text" and scope != "counted":
        forms[Form("local.NAME", ((home, "locals {\nNAME = <heredoc>}"),))] = 0.3
    if scope == "root" and kind in RESULTS:
        for module, weight in (("child", 1.5), ("pair", 0.3)):
            forms[module_output(module, f"<result:{kind}>")] = 20 if outside == Outside.MODULES else weight
    if scope == "root" and with_resources:
        forms |= _triggers(kind)
    return forms


def module_output(module: str, value: str) -> Form:
    call = "child" if module == "child" else "second"
    return Form(f"module.{call}.NAME", ((module, f'output "NAME" {{\nvalue = {value}\n}}'),))


def _variable(*arguments: str) -> str:
    return 'variable "NAME" {\n' + "".join(f"{argument}\n" for argument in arguments if argument) + "}"


def _shape(kind: str) -> str:
    return "list" if kind in LISTS else "map" if kind in MAPS else "string"


def _set_by_option(kind: str) -> dict[Form, float]:
    typed, default = f'type = "{_shape(kind)}"', f"default = <literal:{kind}>"
    settings = {(default,): 20, (typed, default): 10, (typed * (_shape(kind) != "string"),): 15}
    option = ("options", f"NAME=<option:{kind}>")
    return {Form("var.NAME", (("root", _variable(*own)), option)): weight for own, weight in settings.items()}


def _variables(kind: str, home: str) -> dict[Form, float]:
    shape = _shape(kind)
    typed, default = f'type = "{shape}"', f"default = <literal:{kind}>"
    # Without a type or a default, 0.11 takes a variable for a string.
    required = _variable(typed * (shape != "string"))
    given = f"NAME = <{'literal' if home == 'root' else 'value'}:{kind}>"
    givers = {"root": ["tfvars"], "child": ["module.child"], "pair": ["module.first", "module.second"]}[home]
    gifts = tuple((giver, given) for giver in givers)
    often = 1 if home == "root" else 8
    forms: dict[Form, float] = {
        Form("var.NAME", ((home, _variable(default)),)): 9,
        Form("var.NAME", ((home, _variable(typed, default)),)): 4,
        Form("var.NAME", ((home, _variable(default)), gifts[-1])): 1.5 * often,
        Form("var.NAME", ((home, required), *gifts)): 1.5 * often,
        Form("var.NAME", ((home, _variable(typed, default)), *gifts)): 0.5 * often,
    }
    if shape == "map":
        block = f"default {{\na = <literal:{_element(kind)}>\nb = <literal:{_element(kind)}>\n}}"
        forms[Form("var.NAME", ((home, _variable(block)),))] = 1
    return forms


def _element(map_kind: str) -> str:
    return {"map": "text", "number_map": "digits", "flag_map": "flag", "list_map": "texts"}[map_kind]


def _triggers(kind: str) -> dict[Form, float]:
    if kind in ELEMENTS:
        reads = {"null_resource.many.*.triggers.NAME": 6.0}
    elif kind in ELEMENTS.values():
        reads = {
            "null_resource.one.triggers.NAME": 2,
            'null_resource.one.triggers["NAME"]': 0.5,
            'lookup(null_resource.one.triggers, "NAME")': 0.5,
            "null_resource.many.0.triggers.NAME": 1.5,
        }
    else:
        return {}
    forms = {}
    for text, weight in reads.items():
        resource = "null_resource.many" if "many" in text else "null_resource.one"
        forms[Form(text, ((resource, f"NAME = <value:{ELEMENTS.get(kind, kind)}>"),), resource)] = weight
    return forms
