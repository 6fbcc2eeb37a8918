//! Reports a comparison in newer code whose sides have different types.

use std::cell::LazyCell;

use crate::analysis::is_word;
use crate::model::flow::Goal;
use crate::rules::prelude::*;
use crate::rules::shared::convert::variable_behind;
use crate::rules::shared::intent::is_in_use;
use crate::rules::shared::settings::may_be_fresh_from_upgrade;
use crate::rules::shared::shown;

pub(crate) const PASS: Pass = Pass {
    name: "never-equal",
    scope: Scope::Tidying,
    run,
    explanation: r#"Reports a comparison in newer code whose sides have different types.

0.11 converted one side, and `terraform 0.12upgrade` leaves `count.index == "0"` as it is, and writes
`false == var.on` for a negation. They are now never equal, and `contains` no longer finds `80` among strings.
The code may have been applied since, so a person has to decide which meaning is wanted. A module that shows it
has run on 0.13 or later is left alone."#,
    example: r#"
variable "audited" {
  type = bool
}

output "trails" {
  value = var.audited == 1 ? 1 : 0
}
"#,
};

fn run<'a>(cx: &Context<'_, 'a>) {
    if !may_be_fresh_from_upgrade(cx) {
        return;
    }
    let is_in_use = LazyCell::new(|| is_in_use(cx));
    let is_open = |place: Node<'a>| cx.era(place) == Era::New && !*is_in_use;
    for comparison in cx.all::<Binary>().filter(|binary| binary.op().is_equality()) {
        let [left, right] = comparison.operands().map(Node::unwrapped);
        let message = match (type_of(cx, left), type_of(cx, right)) {
            (Some(left), Some(right)) if left != right => {
                format!("a {left} and a {right} are never equal, though 0.11 converted them; give both one type")
            }
            _ => match lookalike(cx, left, right).or_else(|| lookalike(cx, right, left)) {
                Some(given) => format!(
                    "the variable is also given {given}, which 0.11 found equal here and which now is never equal; \
                     give it a `type`"
                ),
                None => continue,
            },
        };
        if is_open(comparison.node()) && !is_known(comparison) {
            cx.propose(Report::new(AnyDialect, comparison, message));
        }
    }
    for call in cx.module.function_calls().filter(|call| matches!(call.name(), "contains" | "index")) {
        let Some([list, wanted]) = call.exact_arguments().map(|arguments| arguments.map(Node::unwrapped)) else {
            continue;
        };
        let element = shown::value(cx, list).item();
        if let (Some(element), Some(wanted)) = (name_of(element.kinds, &element), type_of(cx, wanted))
            && element != wanted
            && is_open(call.node())
        {
            let message = format!(
                "a {wanted} is never equal to a {element} of this list, though 0.11 compared their text; give both one type"
            );
            cx.propose(Report::new(AnyDialect, call, message));
        }
    }
}

/// The name of an operand's type, if 0.11 could have found it equal to a value of another.
fn type_of<'a>(cx: &Context<'_, 'a>, side: Node<'a>) -> Option<&'static str> {
    name_of(shown::value(cx, side).kinds, &cx.value(side)).filter(|_| !is_word(side))
}

fn name_of(kinds: Kinds, value: &Value) -> Option<&'static str> {
    // With `default = ""`, `var.limit == 0` is a test for a number that a caller passes.
    let is_convertible = value.range.is_some() || value.has(Traits::BOOL_WORD) || !value.has(Traits::EMPTY);
    match kinds {
        Kinds::STRING if is_convertible => Some("string"),
        Kinds::NUMBER => Some("number"),
        Kinds::BOOL => Some("bool"),
        _ => None,
    }
}

/// The type of a value that an untyped variable is given, and that 0.11 spelled like the literal that it is compared
/// with. For `var.on == true` that is the `"true"` of one caller, though the default is a bool.
fn lookalike<'a>(cx: &Context<'_, 'a>, side: Node<'a>, literal: Node<'a>) -> Option<&'static str> {
    let is_literal = |node: &Node<'_>| node.is(Kind::Bool) || node.is(Kind::Number) || node.literal().is_some();
    variable_behind(cx, side).filter(|variable| is_literal(&literal) && variable.item("type").is_none())?;
    let origins = cx.model.origins(Goal::new(side)).ends;
    let given = origins.into_iter().map(|end| end.node).filter(is_literal).find(|given| {
        let stored = if given.is(Kind::Bool) { if given.text() == "true" { "1" } else { "0" } } else { given.name() };
        given.kind() != literal.kind() && stored == literal.name()
    })?;
    Some(match given.kind() {
        Kind::Bool => "a bool",
        Kind::Number => "a number",
        _ => "a string",
    })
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

    #[test]
    fn reports_one_of_several_values_that_0_11_found_equal() {
        let given = |value: &str| module("default = false", "var.v == true") + "--- terraform.tfvars\nv = " + value;
        newer(PASS, &given(r#""auto""#)).unchanged();
        newer(PASS, &given(r#""true""#)).reports("also given a string");
        newer(PASS, &(module("default = 0", "1 == var.v") + "--- terraform.tfvars\nv = true")).reports("given a bool");
    }

    #[test]
    fn reports_a_search_for_another_type() {
        newer(PASS, &module("type = list(string)", r#"contains(var.v, "80")"#)).unchanged();
        newer(PASS, &module("type = list(any)", "contains(var.v, 80)")).unchanged();
        newer(PASS, &module("type = list(string)", "contains(var.v, 80)"))
            .reports("a number is never equal to a string");
        newer(PASS, &module("default = [80]", r#"index(var.v, "80")"#)).reports("a string is never equal to a number");
    }

    #[test]
    fn keeps_an_entry_that_the_tree_does_not_show_or_that_has_the_same_type() {
        newer(PASS, &module("default = {}", r#"lookup(var.v, "on", "false") == true"#)).unchanged();
        newer(PASS, &module(r#"default = { on = true, n = "1" }"#, "var.v.on == true")).unchanged();
        newer(PASS, &module(r#"default = { on = "true" }"#, r#"lookup(var.v, "on", false) == false"#)).unchanged();
    }

    #[test]
    fn follows_an_untyped_variable_through_entries_locals_and_calls() {
        for read in [r#"lookup(var.v, "on")"#, r#"var.v["on"]"#, "local.on"] {
            let text = module(r#"default = { on = "true" }"#, &format!("{read} == true"));
            newer(PASS, &(text + "locals { on = var.v.on }")).reports("a string and a bool");
        }
        let caller = "variable \"v\" { default = \"0\" }\nmodule \"m\" {\n  source = \"./m\"\n  v      = var.v\n}\n--- m/main.tf\n";
        newer(PASS, &(caller.to_owned() + &module("", "var.v == 0"))).reports("a string and a number");
    }
}
