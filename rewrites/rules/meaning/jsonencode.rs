//! Keeps `jsonencode` quoting numbers and bools.

use crate::rules::prelude::*;
use crate::rules::shared::convert;

pub(crate) const PASS: Pass = Pass {
    name: "jsonencode",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps `jsonencode` quoting numbers and bools.

Every scalar was a string in 0.11. Variables and literals are mended where they are declared; this
converts what is left, and reports a nested value whose types the tree does not show. It also reports a
list that may be empty in a call of `map()`, which 0.11 turned into an empty map.",
    example: r#"
resource "random_string" "name" {
  length = 8
}

output "length" {
  value = "${jsonencode(random_string.name.length)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for (_, list) in cx.calls("map").filter(|call| call.in_template()).flat_map(Call::argument_pairs) {
        report_empty_list(cx, list);
    }
    // 0.11 had no braces inside `${...}`. Whoever wrote `"${jsonencode({ port = 80 })}"` saw the number unquoted.
    let is_newer = |call: &Call<'_>| {
        cx.dialect() == Dialect::Unclear
            && call.descendants().any(|part| matches!(part.kind(), Kind::Object | Kind::Tuple | Kind::For))
    };
    for call in cx.calls("jsonencode").filter(|call| call.in_template() && !is_newer(call)) {
        let Some([argument]) = call.exact_arguments().map(|arguments| arguments.map(Node::unwrapped)) else { continue };
        let value = cx.value(argument);
        if value.has(Traits::CONTROL) {
            let message = "recent releases encode a backspace or form feed as `\\b` or `\\f`, not `\\u0008` or `\\u000c`; check the plan";
            cx.propose(Report::new(OldMeaning, call, message));
        }
        if !value.leaves().may_be(Kinds::NUMBER | Kinds::BOOL) {
            continue;
        }
        let conversion = match value.member().is(Kinds::SCALAR) {
            _ if value.is(Kinds::SCALAR) => convert::to_string(cx, argument),
            true if value.is(Kinds::SEQUENCE) => Some(convert::to_strings(argument)),
            true if value.is(Kinds::MAP) => Some(convert::to_map_of_strings(argument)),
            _ => None,
        };
        match conversion {
            Some(conversion) => cx.propose(Fix::replace(OldMeaning, argument, conversion)),
            None => cx.propose(Report::new(
                OldMeaning,
                call,
                "0.11 quoted every number and bool in this JSON; pass values from outside this tree as strings",
            )),
        }
    }
}

/// `jsonencode(map("ranges", list()))` was `{"ranges":{}}`.
fn report_empty_list<'a>(cx: &Context<'_, 'a>, list: Node<'a>) {
    let value = cx.value(list);
    if !value.seen.intersects(Kinds::SEQUENCE) {
        return;
    }
    let uses = cx.uses(list, &[]);
    let shown = convert::variable_behind(cx, list).map_or(value.clone(), |variable| cx.analysis.supplied(variable));
    if uses.contains(Uses::LEAVES) && !uses.contains(Uses::TYPED) && shown.item().is_nothing() {
        let message =
            "`map()` made an empty map of this empty list, and later releases keep the list; check what reads it";
        cx.propose(Report::new(OldMeaning, list, message));
    } else if uses.intersects(Uses::TYPED | Uses::LEAVES) {
        let message = "if this list is empty, 0.11 gave it as `{}` and later releases as `[]`; check the plan";
        let report = Report::new(OldMeaning, list, message);
        if value.has(Traits::MAYBE_EMPTY) {
            cx.propose(report);
        } else if value.has(Traits::ASSUMED_FILLED) {
            cx.assume_or_report(Assumption::NotEmpty, report);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{detected, newer, old};

    fn module(expression: &str) -> String {
        let declarations = r#"variable "name" { type = "string" }
variable "tree" { type = "map" }
resource "random_string" "key" { count = 2 }
locals {
  limits = { cpu = 2 }
}"#;
        with_output(declarations, expression)
    }

    #[test]
    fn keeps_strings() {
        old(PASS, &module("jsonencode(var.name)")).unchanged();
        old(PASS, &module("jsonencode(random_string.key.*.result)")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("jsonencode(local.limits)")).unchanged();
    }

    #[test]
    fn quotes_a_number() {
        old(PASS, &module("jsonencode(length(var.name))")).rewrites("length(var.name)", "tostring(length(var.name))");
    }

    #[test]
    fn quotes_the_elements_of_a_list() {
        old(PASS, &module("jsonencode(random_string.key.*.length)"))
            .rewrites("random_string.key.*.length", "[for item in random_string.key.*.length : tostring(item)]");
    }

    #[test]
    fn quotes_the_entries_of_a_map() {
        old(PASS, &module("jsonencode(local.limits)"))
            .rewrites("local.limits", "{ for key, item in local.limits : key => tostring(item) }");
    }

    #[test]
    fn reports_a_value_whose_shape_the_tree_does_not_show() {
        old(PASS, &module("jsonencode(var.tree)")).reports("quoted every number");
    }

    #[test]
    fn reports_a_backspace() {
        old(PASS, &with_output(r#"locals { erase = "\u0008" }"#, "jsonencode(local.erase)")).reports("backspace");
    }

    #[test]
    fn reports_a_list_in_a_map_call_only_if_it_may_be_empty_and_is_encoded() {
        old(PASS, &module(r#"jsonencode(map("a", list(var.name)))"#)).unchanged();
        old(PASS, &module(r#"length(map("a", compact(list(var.name))))"#)).unchanged();
        old(PASS, &module(r#"jsonencode(map("a", compact(list(var.name))))"#)).reports("as `{}`");
    }

    #[test]
    fn keeps_a_document_that_is_spelled_in_new_syntax() {
        detected(PASS, &module("jsonencode({ port = 80 })")).unchanged();
    }

    #[test]
    fn reports_an_empty_list_that_leaves_the_tree_in_a_call_of_map() {
        old(PASS, &module(r#"map("a", list("b"))"#)).unchanged();
        old(PASS, &module(r#"map("a", list())"#)).reports("made an empty map");
        old(PASS, &module(r#"map("a", compact(split(",", var.name)))"#)).reports("as `{}`");
    }
}
