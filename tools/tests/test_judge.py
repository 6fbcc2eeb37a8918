from judge.strict import language_warnings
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
