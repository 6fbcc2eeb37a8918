use super::{analyse, x};
use crate::analysis::{Dialect, Uses};

/// How the `true` in `x = true` is used in a module of 0.11.
fn uses(module: &str) -> Uses {
    analyse(Dialect::Old, &format!("locals {{ x = true }}\n{module}"), |analysis| {
        analysis.uses(x(analysis).value(), &[])
    })
}

fn as_text(expression: &str) -> String {
    format!("resource \"random_pet\" \"a\" {{ prefix = \"${{{expression}}}\" }}")
}

#[test]
fn a_local_that_nothing_reads_has_no_use() {
    assert_eq!(uses(r#"locals { y = "${local.x}" }"#), Uses::empty());
}

#[test]
fn an_operator_decides_the_use_of_its_operand() {
    assert_eq!(uses(&as_text("local.x ? 1 : 2")), Uses::CONDITION);
    assert_eq!(uses(&as_text("local.x + 1")), Uses::NUMBER);
    assert_eq!(uses(&as_text("local.x == path.cwd")), Uses::TEXT | Uses::COMPARED);
    assert_eq!(uses(&as_text(r#"local.x == "auto""#)), Uses::empty());
}

#[test]
fn a_schema_decides_the_use_of_an_argument() {
    assert_eq!(uses(&as_text("local.x")), Uses::TEXT);
    assert_eq!(uses(r#"resource "random_string" "a" { special = "${local.x}" }"#), Uses::CONDITION);
}

#[test]
fn an_entry_is_used_only_where_its_own_key_is_read() {
    let map = "locals { m = { on = \"${local.x}\", name = \"web\" } }\n";
    assert_eq!(uses(&format!("{map}{}", as_text(r#"local.m["name"]"#))), Uses::empty());
    assert_eq!(uses(&format!("{map}{}", as_text(r#"local.m["on"]"#))), Uses::TEXT);
    assert_eq!(uses(&format!("{map}{}", as_text("lookup(local.m, path.cwd)"))), Uses::TEXT);
}

#[test]
fn an_element_is_followed_through_functions() {
    assert_eq!(uses(&as_text("element(concat(list(local.x), list()), 0) ? 1 : 2")), Uses::CONDITION);
    assert_eq!(uses(&as_text("jsonencode(list(local.x))")), Uses::TEXT | Uses::TYPED);
    assert_eq!(uses(&as_text("length(list(local.x))")), Uses::empty());
}

#[test]
fn an_argument_is_followed_into_a_called_module() {
    let call = "module \"m\" {\n source = \"./child\"\n on = \"${local.x}\"\n}";
    assert_eq!(
        uses(&format!("{call}\n--- child/main.tf\nvariable \"on\" {{}}\n{}", as_text("!var.on"))),
        Uses::CONDITION
    );
}

#[test]
fn a_value_leaves_the_tree_through_a_remote_module_or_a_root_output() {
    assert_eq!(
        uses("module \"m\" {\n source = \"example/m/aws\"\n on = \"${local.x}\"\n}"),
        Uses::LEAVES | Uses::TO_MODULE
    );
    assert_eq!(uses(r#"output "a" { value = "${local.x}" }"#), Uses::LEAVES);
}
