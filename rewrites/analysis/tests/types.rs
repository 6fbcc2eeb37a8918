use super::{analyse, x};
use crate::analysis::Dialect;

/// The type that `variable "x"` gets, with these settings, in a module of 0.11.
fn inferred(settings: &str, rest: &str) -> String {
    let text = format!("variable \"x\" {{\n{settings}\n}}\n{rest}");
    analyse(Dialect::Old, &text, |analysis| analysis.inferred_type(x(analysis)).to_string())
}

fn output(expression: &str) -> String {
    format!("output \"a\" {{ value = \"${{{expression}}}\" }}")
}

#[test]
fn a_list_of_which_nothing_is_known_is_any() {
    assert_eq!(inferred(r#"type = "list""#, &output("length(var.x)")), "any");
    assert_eq!(inferred(r#"type = "list""#, &output(r#"join(",", flatten(var.x))"#)), "any");
}

#[test]
fn a_map_of_lists_and_strings_is_any() {
    assert_eq!(inferred(r#"default = { name = "web", zones = ["a"] }"#, ""), "any");
    assert_eq!(inferred(r#"default = { name = "web" }"#, "--- terraform.tfvars\nx = { zones = [\"a\"] }"), "any");
}

#[test]
fn a_list_of_blocks_is_any() {
    let group = r#"resource "aws_security_group" "a" { ingress = "${var.x}" }"#;
    assert_eq!(inferred(r#"default = [{ protocol = "tcp" }]"#, group), "any");
}

#[test]
fn values_give_the_type_of_the_elements() {
    assert_eq!(inferred("default = [80, 443]", ""), "list(string)");
    assert_eq!(inferred(r#"default = { eu = ["a"] }"#, ""), "map(list(string))");
    assert_eq!(inferred(r#"default = [{ port = "80" }]"#, ""), "list(map(string))");
}

#[test]
fn a_variable_that_nothing_reads_is_any_if_it_is_given_another_shape() {
    assert_eq!(inferred(r#"type = "string""#, "--- terraform.tfvars\nx = [\"a\"]"), "any");
    assert_eq!(inferred(r#"default = ["a"]"#, "--- terraform.tfvars\nx = \"a\""), "any");
    assert_eq!(inferred(r#"type = "string""#, "--- terraform.tfvars\nx = 2"), "string");
}

#[test]
fn uses_give_the_type_of_the_elements() {
    assert_eq!(inferred("default = {}", &output("transpose(var.x)")), "map(list(string))");
    assert_eq!(inferred("default = {}", &output(r#"join(",", var.x["k"])"#)), "map(list(string))");
    assert_eq!(inferred(r#"type = "list""#, &output(r#"join(",", var.x)"#)), "list(string)");
    assert_eq!(inferred(r#"type = "map""#, &output(r#"lookup(var.x, "k")"#)), "map(string)");
}
