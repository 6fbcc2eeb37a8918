//! Reports a comparison in newer code whose sides have different types.

use crate::analysis::is_word;
use crate::rules::prelude::*;
use crate::rules::shared::convert::shown_kinds;
use crate::rules::shared::intent::is_in_use;
use crate::rules::shared::settings::may_be_fresh_from_upgrade;

pub(crate) const PASS: Pass = Pass {
    name: "never-equal",
    scope: Scope::Any,
    run,
    explanation: r#"Reports a comparison in newer code whose sides have different types.

0.11 converted one side, and `terraform 0.12upgrade` leaves `count.index == "0"` as it is, and writes
`false == var.on` for a negation. They are now never equal. The code may have been applied since, so a
person has to decide which meaning is wanted. A module that shows it has run on 0.13 or later is left alone."#,
    example: r#"
variable "audited" {
  type = bool
}

output "trails" {
  value = var.audited == 1 ? 1 : 0
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let comparisons = cx.all::<Binary>().filter(|binary| binary.op().is_equality() && cx.era(*binary) == Era::New);
    let mut mismatches = comparisons.filter_map(|comparison| Some((comparison, types(cx, comparison)?))).peekable();
    if mismatches.peek().is_none() || !may_be_fresh_from_upgrade(cx) || is_in_use(cx) {
        return;
    }
    for (comparison, [left, right]) in mismatches.filter(|(comparison, _)| !is_known(*comparison)) {
        let message = format!("a {left} and a {right} are never equal, though 0.11 converted them; give both one type");
        cx.propose(Report::new(AnyDialect, comparison, message));
    }
}

/// The names of the two types, if they differ and 0.11 could have found the values equal.
fn types<'a>(cx: &Context<'_, 'a>, comparison: Binary<'a>) -> Option<[&'static str; 2]> {
    let type_of = |side: Node<'a>| {
        let value = cx.value(side);
        // With `default = ""`, `var.limit == 0` is a test for a number that a caller passes.
        let is_convertible = value.range.is_some() || value.has(Traits::BOOL_WORD) || !value.has(Traits::EMPTY);
        match shown_kinds(cx, side) {
            Kinds::STRING if is_convertible && !is_word(side) => Some("string"),
            Kinds::NUMBER => Some("number"),
            Kinds::BOOL => Some("bool"),
            _ => None,
        }
    };
    let [left, right] = comparison.operands().map(Node::unwrapped);
    Some([type_of(left)?, type_of(right)?]).filter(|[left, right]| left != right)
}

/// Whether the author knows: `var.on == true || var.on == "true"` allows for both types, and a TODO or an ignore
/// comment for `equality` says the same as this rule would.
fn is_known(comparison: Binary<'_>) -> bool {
    let is_logical =
        |node: &Node<'_>| node.is(Kind::Paren) || node.as_binary().is_some_and(|own| own.op().is_logical());
    let chain = comparison.ancestors().skip(1).take_while(is_logical).last();
    let is_twin = |other: Binary<'_>| {
        let shares =
            |side: &Node<'_>| side.is(Kind::Traversal) && other.children().any(|own| own.text() == side.text());
        other.span() != comparison.span() && other.op() == comparison.op() && comparison.operands().iter().any(shares)
    };
    let mut comments = comparison.ancestors().filter(|node| node.is_item()).flat_map(|item| item.comments().0);
    chain.is_some_and(|chain| chain.descendants().filter_map(Node::as_binary).any(is_twin))
        || comments.any(|comment| comparison.tree.slice(*comment).contains(": equality"))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    fn module(settings: &str, expression: &str) -> String {
        format!("variable \"v\" {{ {settings} }}\noutput \"a\" {{\n  value = {expression}\n}}\n")
    }

    #[test]
    fn keeps_sides_of_one_type_or_of_unknown_type() {
        newer(PASS, &module("type = bool", "var.v == true")).unchanged();
        newer(PASS, &module("", "var.v == 1")).unchanged();
        newer(PASS, &(module("default = 1", "var.v == true") + "--- terraform.tfvars\nv = true")).unchanged();
    }

    #[test]
    fn keeps_a_test_for_a_placeholder() {
        newer(PASS, &module("default = 0", r#"var.v == """#)).unchanged();
        newer(PASS, &module(r#"default = """#, "var.v == false")).unchanged();
    }

    #[test]
    fn keeps_a_comparison_that_allows_for_both_types() {
        newer(PASS, &module("default = true", r#"var.v == true || var.v == "true""#)).unchanged();
    }

    #[test]
    fn keeps_code_that_has_run_on_a_later_release() {
        newer(PASS, &(module("type = bool", "var.v == 1") + "terraform { required_version = \">= 1.0\" }")).unchanged();
    }

    #[test]
    fn leaves_to_equality_what_that_rule_sees_or_saw() {
        old(PASS, &module(r#"type = "string""#, r#""${var.v == 1}""#)).unchanged();
        let ignored = module("type = bool", "var.v == 1").replace("  value", "  # tflift-ignore: equality\n  value");
        newer(PASS, &ignored).with(&["equality"]).unchanged();
    }

    #[test]
    fn reports_types_that_differ() {
        newer(PASS, &module("type = bool", "var.v == 1")).reports("a bool and a number are never equal");
        newer(PASS, &module("type = string", "var.v != true")).reports("a string and a bool");
        newer(PASS, &module(r#"default = "false""#, "false == var.v")).reports("a bool and a string");
        newer(PASS, &module("type = list(string)", r#"length(var.v) == "0""#)).reports("a number and a string");
    }
}
