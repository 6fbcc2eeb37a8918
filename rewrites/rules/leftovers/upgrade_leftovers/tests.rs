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

#[test]
fn keeps_inner_brackets_whose_outer_pair_is_flattened() {
    newer(PASS, &module("[var.zones]", "join(\",\", flatten([local.all]))")).unchanged();
}

#[test]
fn drops_every_pair_on_a_chain_of_locals_in_one_run() {
    let chain = "[var.zones]\n  two = [local.all]\n  end = [local.two]";
    newer(PASS, &module(chain, "join(\",\", local.end)")).rewrites(chain, &chain.replace(['[', ']'], ""));
}

#[test]
fn drops_the_pair_in_an_output_whose_reader_is_given_to_a_flat_type() {
    let text = format!(
        "module \"a\" {{ source = \"./a\" }}\nresource \"aws_elb\" \"b\" {{ subnets = concat(module.a.all, []) }}\n\
         --- a/main.tf\n{VARIABLES}output \"all\" {{ value = [var.zones] }}"
    );
    newer(PASS, &text).rewrites("[var.zones]", "var.zones");
}

#[test]
fn drops_the_pair_in_an_argument_for_a_variable_with_no_type() {
    let text = format!(
        "{VARIABLES}module \"a\" {{\n  source = \"./a\"\n  hosts  = [var.zones]\n}}\n\
         --- a/main.tf\nvariable \"hosts\" {{}}\noutput \"all\" {{ value = join(\",\", var.hosts) }}"
    );
    newer(PASS, &text).rewrites("[var.zones]", "var.zones");
}

#[test]
fn drops_the_brackets_in_an_entry_of_a_map_whose_use_rejects_them() {
    newer(PASS, &module("{ a = [var.zones] }", "flatten(local.all.a)")).unchanged();
    newer(PASS, &module("{ a = [var.zones] }", "join(\",\", local.all[\"a\"])")).rewrites("[var.zones]", "var.zones");
}

#[test]
fn reports_brackets_that_terraform_accepts_with_another_value() {
    let requiring = |version: &str, value, reader| {
        newer(PASS, &format!("{}\nterraform {{ required_version = \">= {version}\" }}", module(value, reader)))
    };
    requiring("0.12", "[var.zones]", "length(local.all)").reports("`length` is always 1");
    requiring("0.12", "1", "[var.zones]").reports("a list of one list");
    requiring("1.0", "[var.zones]", "length(local.all)").unchanged();
    requiring("0.12", "1", "[var.zones, var.zones]").unchanged();
    requiring("0.12", "1", "[var.zones[*]]").unchanged();
    newer(PASS, &module("1", "[var.zones]")).unchanged();
}

#[test]
fn goes_by_the_values_of_a_variable_with_no_type() {
    let with_default =
        |default: &str| module("[var.given]", JOINED) + &format!("\nvariable \"given\" {{ default = {default} }}");
    newer(PASS, &with_default("\"a\"")).unchanged();
    newer(PASS, &(with_default("[]") + "\n--- terraform.tfvars\ngiven = \"a\"")).unchanged();
    newer(PASS, &with_default("[\"a\"]")).rewrites("[var.given]", "var.given");
}
