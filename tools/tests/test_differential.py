from pathlib import Path

from differential import generate, outside, precedence, render, shrink, terraform
from differential.compare import Result
from differential.migration import REMOTE, Migrator
from differential.outline import Outline, group_of
from differential.tree import Form, Node, Probe

MIGRATED = """\
# TODO(tflift): above-block: look
#   at this wrapped line too
variable "v0_1" {
  default = 1
}
locals {
  l0_2 = 1
  # TODO(tflift): above-argument: look
  l3_3 = 2
}
output "out0_0" {
  # TODO(tflift): inside: look
  value = var.v0_1
}
# TODO(tflift): whole-call: look
module "child" {
  v3_4 = 1
}
"""


def node(kind: str, text: str, *children: Node) -> Node:
    return Node(kind, "root", Form(text), children)


def output(expression: Node) -> Probe:
    return Probe(0, 0, node("output", '"${<int>}"', expression))


def test_a_seed_gives_the_same_files_every_time() -> None:
    first, again, other = (render.module(generate.probes(seed, 50, True)).files for seed in "aab")
    assert first == again != other


def test_every_hole_can_be_filled_and_made_simplest() -> None:
    for forms in generate.GRAMMAR.values():
        for text in forms:
            for _, kind in Form(text).holes:
                generate.simplest(kind, "root")


def test_groups_share_nothing_but_resources() -> None:
    probes = generate.probes("a", 300, True)
    needs = render.module(probes).needs
    assert all(group_of(name) in (probe.group, None) for probe in probes for name in needs[probe.name])


def test_operands_get_only_the_parentheses_that_they_need() -> None:
    one = node("int", "1")
    difference = node("int", "<int> - <int>", one, one)
    text = render.module([output(node("int", "<int> - <int>", difference, difference))]).files["main.tf"]
    assert '"${1 - 1 - (1 - 1)}"' in text
    assert precedence.of('join(" + ", <texts>)') == precedence.ATOM


def test_a_finding_belongs_to_the_declaration_below_or_around_it() -> None:
    assert Outline({"main.tf": MIGRATED}).findings() == {
        "v0_1": {"above-block"},
        "l3_3": {"above-argument"},
        "out0_0": {"inside"},
        "": {"whole-call"},
    }


def test_errors_are_blamed_by_line_or_else_by_name() -> None:
    said = "Error: Bad\n\n  on main.tf line 12, in output:\n  var.v0_1\n\nError: local.l3_3: failed\n"
    assert terraform.blame(said, Outline({"main.tf": MIGRATED})).keys() == {"out0_0", "l3_3"}


def test_shrinking_finds_the_subexpression_that_differs() -> None:
    def run(probes: list[Probe]) -> list[Result]:
        divides = {p: " / " in render.module([p]).files["main.tf"] for p in probes}
        return [Result(p, "0.12", "3", 3.5 if divides[p] else 3, "", set()) for p in probes]

    division = node("int", "<int> / <int>", node("int", "70"), node("int", "2"))
    whole = output(node("int", "<int> + <int>", node("int", "signum(<int>)", division), node("int", "5")))
    [smallest] = shrink.shrink(run([whole]), run)
    assert '"${1 / 2}"' in render.module([smallest.probe]).files["main.tf"]


def test_options_are_kept_out_of_the_files_that_a_migrator_reads() -> None:
    files = render.module(generate.probes("a", 50, False, outside.Outside.VARS)).files
    names = [line.split("=")[0] for line in files[outside.OPTIONS_FILE].splitlines()]
    assert names and all(
        f'variable "{name}"' in files["main.tf"] + files.get("crlf.tf", "") for name in names
    )
    assert not any(f"{name} =" in files.get("terraform.tfvars", "") for name in names)


def test_the_finding_on_outside_values_excuses_only_an_unruly_one() -> None:
    rules = {"outside-values", "floats"}
    assert outside.excusing(rules, output(node("option:digits", "-7"))) == {"floats"}
    assert outside.excusing(rules, output(node("unruly:digits", "010"))) == rules


def test_modules_are_migrated_alone_and_then_put_back(tmp_path: Path) -> None:
    tool, log, tree = tmp_path / "tool", tmp_path / "log", tmp_path / "tree"
    tool.write_text(f"#!/bin/sh\necho $(cat main.tf) sees $(ls) >> {log}\n")
    tool.chmod(0o755)
    files = {"main.tf": 'source = "./pair"', "child/main.tf": "child", "pair/main.tf": "pair"}
    for path, text in files.items():
        (tree / path).parent.mkdir(exist_ok=True)
        (tree / path).write_text(text)
    assert not Migrator(str(tool), outside.Outside.MODULES).migrate(tree, "1").failed
    caller = f'source = "{REMOTE}" sees child main.tf'
    assert log.read_text().splitlines() == ["child sees main.tf", "pair sees main.tf", caller]
    assert {path: (tree / path).read_text() for path in files} == files
