from dataclasses import replace
from pathlib import Path

from judge import plans
from judge.migrators import Finding
from judge.strict import language_warnings
from judge.validation import Failure, located_failures
from judge.values import same


def test_a_typed_value_matches_the_old_string_but_another_string_does_not() -> None:
    assert same({"a": ["1", "2"]}, {"a": [True, 2]})
    assert not same("1", "true")
    assert not same("3", 3.5)
    assert not same(["a"], [["a"]])


def test_strict_passes_over_a_providers_own_deprecations() -> None:
    summaries = ['"tags": [DEPRECATED] use tag', "Argument is deprecated", "Quoted references are deprecated"]
    diagnostics = [{"severity": "warning", "summary": summary} for summary in summaries]
    assert language_warnings(diagnostics) == ["Quoted references are deprecated"]


def planned(actions: list[str], before: object, after: object, unknown: object = None) -> plans.Json:
    change = {"actions": actions, "before": before, "after": after, "after_unknown": unknown or {}}
    return {
        "resource_changes": [{"address": 'module.a["x"].aws_eip.b[0]', "mode": "managed", "change": change}]
    }


def test_an_update_that_only_fills_in_defaults_is_a_change_unless_the_provider_is_new() -> None:
    plan = planned(
        ["update"], {"force": None, "timeouts": {"create": None}}, {"force": False, "timeouts": None}
    )
    assert plans.changes(plan)
    assert not plans.changes(plan, new_defaults=True)


def test_a_new_provider_excuses_no_other_value_no_new_tag_and_no_replacement() -> None:
    for plan in (
        planned(["update"], {"ebs": [{"size": 1}]}, {"ebs": [{"size": 2}]}),
        planned(["update"], {"name": "a"}, {"name": None}),
        planned(["update"], {"name": "a"}, {}, {"name": True}),
        planned(["update"], {"tags": {"a": "1"}}, {"tags": {"a": "1", "b": "2"}}),
        planned(["delete", "create"], {"kind": None}, {"kind": "public"}),
        planned(["create"], None, {"name": "a"}),
    ):
        (change,) = plans.changes(plan, new_defaults=True)
        assert change.subject == "aws_eip.b"


def test_a_failure_is_reported_by_a_finding_at_its_line_or_in_the_block_whose_header_fails() -> None:
    def failure(line: int, code: str) -> Failure:
        place = {"filename": "main.tf", "start": {"line": line}, "end": {"line": line}}
        snippet = {"context": 'resource "aws_eip" "b"', "code": code}
        return Failure.of({"summary": "Wrong", "range": place, "snippet": snippet}, Path("/m"))

    findings = [Finding("rule", "text", Path("/m/main.tf"), 3, "aws_eip.b")]
    assert failure(3, "  vpc = true").is_reported(findings)
    assert not failure(4, "  other = 1").is_reported(findings)
    assert failure(1, 'resource "aws_eip" "b" {').is_reported(findings)
    assert not failure(3, "  vpc = true").is_reported([replace(findings[0], file=Path("/m/other.tf"))])
    assert not failure(1, 'resource "aws_eip" "b" {').is_reported([replace(findings[0], subject="aws_eip.c")])


def test_each_error_of_init_that_names_a_place_is_a_failure() -> None:
    printed = (
        "Error: Terraform encountered problems\n\nWarning: Old\n\n  on main.tf line 1:\n\n"
        "Error: Invalid reference\n\n  on ../a.tf line 7, in resource:\n\nError: Other\n\n  on b.tf line 9:\n"
    )
    places = [(failure.file, failure.lines[0]) for failure in located_failures(printed, Path("/m/root"))]
    assert places == [(Path("/m/a.tf"), 7), (Path("/m/root/b.tf"), 9)]
