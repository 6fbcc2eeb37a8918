//! Keeps `substr` with a length of zero empty.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "substr",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps `substr` with a length of zero empty.

Terraform 0.12.31 returns the rest of the string for it.",
    example: r#"
variable "keep" {}

output "short" {
  value = "${substr("primary", 0, var.keep)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for call in cx.calls("substr").filter(|call| call.in_template()) {
        let Some([text, _, length]) = call.exact_arguments().map(|arguments| arguments.map(Node::unwrapped)) else {
            continue;
        };
        if cx.analysis.range(length) == Some((0.0, 0.0)) && (length.is(Kind::Number) || length.literal().is_some()) {
            cx.propose(Fix::replace(OldMeaning, call, "\"\""));
        } else if may_be_zero(cx, length, text) {
            let number = if cx.value(length).is(Kinds::NUMBER) {
                length.operand(Precedence::Order).into()
            } else {
                Code::call("tonumber", length)
            };
            cx.propose(Fix::replace(OldMeaning, call, Code::choice(code![number, " == 0"], "\"\"", call)));
        }
    }
}

/// Whether the length can be zero while there is text left to return.
fn may_be_zero<'a>(cx: &Context<'_, 'a>, length: Node<'a>, text: Node<'a>) -> bool {
    let part_may_be_zero = |part: Node<'a>| may_be_zero(cx, part.unwrapped(), text);
    let is_the_text = |measured: Node<'a>| measured.unwrapped().text() == text.text();
    match length.expression() {
        Expression::Call(call) if call.is_named("length") && call.arguments().next_back().is_some_and(is_the_text) => {
            false
        }
        Expression::Call(call) if call.is_named("min") => call.arguments().any(part_may_be_zero),
        Expression::Conditional(conditional) => conditional.branches().into_iter().any(part_may_be_zero),
        _ => {
            let (low, high) = cx.analysis.bounds(length).certain();
            low < 1.0 && high > -1.0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    /// A module in which `var.keep` has no value in the tree, so it may be any number.
    fn module(expression: &str) -> String {
        with_output("variable \"keep\" {}\nvariable \"name\" {}", expression)
    }

    #[test]
    fn keeps_a_length_that_is_never_zero() {
        old(PASS, &module("substr(var.name, 0, 3)")).unchanged();
        old(PASS, &module("substr(var.name, 2, -1)")).unchanged();
    }

    #[test]
    fn keeps_a_length_that_is_zero_only_for_empty_text() {
        old(PASS, &module("substr(var.name, 0, min(8, length(var.name)))")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("substr(var.name, 0, var.keep)")).unchanged();
    }

    #[test]
    fn writes_empty_text_for_a_literal_zero() {
        old(PASS, &module("substr(var.name, 1, 0)")).rewrites("substr(var.name, 1, 0)", r#""""#);
    }

    #[test]
    fn guards_a_length_from_outside_the_tree() {
        old(PASS, &module("substr(var.name, 0, var.keep)"))
            .rewrites("substr(", r#"tonumber(var.keep) == 0 ? "" : substr("#);
    }

    #[test]
    fn guards_the_length_of_other_text_without_converting_it() {
        old(PASS, &module("substr(var.name, 0, length(var.keep))"))
            .rewrites("substr(", r#"length(var.keep) == 0 ? "" : substr("#);
    }
}
