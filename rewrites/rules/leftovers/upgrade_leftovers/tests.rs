use super::PASS;
use crate::rules::testing::newer;

const VARIABLES: &str = "variable \"zones\" {\n  type = list(string)\n}\nvariable \"name\" {\n  type = string\n}\n\
                         variable \"anything\" {}\n";
const MARKER: &str = "  # TF-UPGRADE-TODO: this list may hold a list.\n  # If it does not, remove this TODO comment.\n";

/// A local with this value, and an output that uses it.
fn module(value: &str, reader: &str) -> String {
    format!("{VARIABLES}locals {{\n  all = {value}\n}}\noutput \"a\" {{ value = {reader} }}")
}

fn marked(comments: &str, value: &str) -> String {
    format!("{VARIABLES}locals {{\n{comments}  all = {value}\n}}")
}

const JOINED: &str = "join(\",\", local.all)";

#[test]
fn keeps_a_nested_list_that_its_use_accepts() {
    newer(PASS, &module("[var.zones]", "flatten(local.all)")).unchanged();
    newer(PASS, &module("[var.zones]", "jsonencode(local.all)")).unchanged();
    newer(PASS, &module("[var.zones]", "local.all[0][0]")).unchanged();
}

#[test]
fn keeps_brackets_around_a_single_value() {
    newer(PASS, &module("[var.name]", JOINED)).unchanged();
}

#[test]
fn keeps_brackets_that_the_author_nested() {
    newer(PASS, &module("[[var.name]]", JOINED)).unchanged();
}

#[test]
fn keeps_code_that_has_moved_on_from_0_12() {
    let text = module("[var.zones]", JOINED);
    newer(PASS, &format!("{text}\n--- .terraform.lock.hcl\n# locks")).unchanged();
    newer(PASS, &format!("{text}\nterraform {{ required_version = \">= 0.13\" }}")).unchanged();
    newer(PASS, &format!("{text}\noutput \"b\" {{ value = one(var.zones) }}")).unchanged();
}

#[test]
fn keeps_a_marker_above_a_value_of_unknown_shape() {
    newer(PASS, &marked(MARKER, "[var.anything]")).unchanged();
}

#[test]
fn keeps_a_marker_that_is_about_something_else() {
    newer(PASS, &marked("  # TF-UPGRADE-TODO: check this name.\n", "[var.zones]")).unchanged();
}

#[test]
fn drops_brackets_that_a_use_would_reject() {
    newer(PASS, &module("[var.zones]", JOINED)).rewrites("[var.zones]", "var.zones");
    newer(PASS, &module("[var.zones, \"spare\"]", JOINED))
        .rewrites("[var.zones, \"spare\"]", "concat(var.zones, [\"spare\"])");
}

#[test]
fn settles_a_marker_above_a_list() {
    newer(PASS, &marked(MARKER, "[var.zones]")).gives(&marked("", "var.zones"));
}

#[test]
fn settles_a_marker_above_a_single_value_and_keeps_the_author_s_comment() {
    let own = "  # One zone for now.\n";
    newer(PASS, &marked(&format!("{MARKER}{own}"), "[var.name]")).gives(&marked(own, "[var.name]"));
}
