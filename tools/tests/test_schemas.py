from schemas.differences import compare
from schemas.generate import render
from schemas.members import Body, Member

TEXT = Member("", "s", None)
OLD: Body = {"labels": Member("", "Ms", None), "name": TEXT, "tax": Member("D", "b", None)}
NEW: Body = {"labels": Member("B", "S", {"key": TEXT}), "name": TEXT, "size": Member("R", "n", None)}


def test_a_table_marks_only_what_some_releases_lack() -> None:
    table = render({"1.4.0": {"resource.cart": OLD, "data.till": {}}, "2.0.0": {"resource.cart": NEW}})
    assert table.splitlines() == [
        "1.4.0 2.0.0",
        "#0\tkey::s",
        "data.till\t@a",
        "resource.cart\tlabels::Ms@a labels:B:S#0@b name::s size:R:n@b tax:D:b@a",
    ]


def test_differences_name_what_breaks_and_not_what_stays() -> None:
    assert list(compare(OLD, NEW, "")) == [
        "~ labels (map of string) -> (set of object, block)",
        "- tax (bool, deprecated)",
        "! size (number, required)",
        "+ {size}",
    ]
