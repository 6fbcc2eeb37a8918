//! Keeps the division of whole numbers whole.

use crate::rules::prelude::*;
use crate::rules::shared::convert;

pub(crate) const PASS: Pass = Pass {
    name: "integer-division",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps the division of whole numbers whole.

0.11 dropped the remainder unless an operand was a float, so `7 / 2` was 3, even inside `ceil()`. It is
now 3.5. `floor()` is exact where the quotient is not negative; elsewhere the remainder is subtracted
first, or in a chain of divisions the digits after the point are cut off. A variable whose values in the
tree are not negative is assumed to stay so (`not-negative`), but it may be of any size.",
    example: r#"
variable "nodes" {
  default = 7
}

output "quorum" {
  value = "${var.nodes / 2 + 1}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for division in
        cx.all::<Binary>().filter(|binary| binary.op() == Op::Divide && OldType::of(binary.node()) == OldType::Int)
    {
        let [left, right] = division.operands();
        let is_exact =
            right.number() == Some(1.0) || left.number().zip(right.number()).is_some_and(|(a, b)| a % b == 0.0);
        let outer = division.wrapped().parent();
        let is_rounded = |name| outer.is_some_and(|call| call.is_call(name));
        // In a module of mixed style, `ceil(var.n / 2)` without `"${...}"` was written by someone who expects a fraction.
        if is_exact
            || (cx.era(division) == Era::Unsure
                && (is_rounded_down_later(division) || (is_rounded("ceil") && !division.in_template())))
        {
            continue;
        }
        let weakest = convert::weakest_basis(cx, division.node());
        if !convert::is_never_negative(cx, division.node(), weakest) {
            cx.propose(Fix::replace(OldMeaning, division, toward_zero(left, right)));
        } else if let Some(ceil) = outer.and_then(|outer| outer.call_of("ceil")) {
            // `ceil(7 / 2)` was 3: the division had already dropped the fraction.
            cx.propose(Fix::new(OldMeaning, division, [Edit::replace(ceil.function(), "floor")]));
        } else if !is_rounded("floor") {
            // `(a / b)` becomes `floor(a / b)`, and not `(floor(a / b))`.
            let parenthesised = division.parent().filter(|parent| parent.is(Kind::Paren));
            cx.propose(Fix::new(
                OldMeaning,
                division,
                [Edit::replace(parenthesised.unwrap_or(division.node()), Code::call("floor", division))],
            ));
        }
    }
}

/// Whether the division is in `floor(a / b)` or `floor(a / b + 1)`, where its fraction is dropped anyway.
fn is_rounded_down_later(division: Binary<'_>) -> bool {
    let adds_whole = |outer: Node<'_>| {
        outer.is(Kind::Binary(Op::Add)) && outer.children().any(|term| term.number().is_some_and(|n| n.fract() == 0.0))
    };
    let mut around = std::iter::successors(Some(division.node()), |node| node.wrapped().parent()).skip(1);
    around.find(|outer| !adds_whole(*outer)).is_some_and(|outer| outer.is_call("floor"))
}

fn toward_zero(left: Node<'_>, right: Node<'_>) -> Code {
    let (dividend, divisor) = (|| left.operand(Precedence::Product), || right.operand(Precedence::Unary));
    // Writing each operand twice would double the text at every step of a chain.
    if left.descendants().chain(right.descendants()).any(|node| node.is(Kind::Binary(Op::Divide))) {
        return code!["parseint(split(\".\", ", dividend(), " / ", divisor(), ")[0], 10)"];
    }
    code!["(", dividend(), " - ", dividend(), " % ", divisor(), ") / ", divisor()].binding(Precedence::Product)
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{detected, newer, old};

    fn module(expression: &str) -> String {
        let variables = r#"variable "nodes" { default = 7 }
variable "offset" { default = -7 }
variable "any" {}
variable "zones" { type = "list" }"#;
        with_output(variables, expression)
    }

    #[test]
    fn keeps_a_division_with_a_float() {
        old(PASS, &module("var.nodes / 2.0")).unchanged();
    }

    #[test]
    fn keeps_a_division_that_leaves_no_remainder() {
        old(PASS, &module("8 / 2")).unchanged();
        old(PASS, &module("var.any / 1")).unchanged();
    }

    #[test]
    fn keeps_a_division_that_is_already_rounded_down() {
        old(PASS, &module("floor(length(var.zones) / 2)")).unchanged();
    }

    #[test]
    fn keeps_a_division_that_was_rounded_up_in_new_syntax() {
        detected(PASS, &format!("{}\noutput \"b\" {{ value = ceil(var.nodes / 2) }}", module("var.any"))).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("7 / 2")).unchanged();
    }

    #[test]
    fn rounds_down_a_quotient_that_is_not_negative() {
        old(PASS, &module("var.nodes / 2 + 1")).rewrites("var.nodes / 2", "floor(var.nodes / 2)");
        old(PASS, &module("(length(var.zones) / 2) * 3")).rewrites("(length(", "floor(length(");
    }

    #[test]
    fn rounds_down_a_position_which_cannot_be_negative() {
        old(PASS, &module("element(var.zones, var.any / 2)")).rewrites("var.any / 2", "floor(var.any / 2)");
    }

    #[test]
    fn replaces_a_ceil_that_never_had_a_fraction_to_round() {
        old(PASS, &module("ceil(7 / 2)")).rewrites("ceil", "floor");
    }

    #[test]
    fn subtracts_the_remainder_of_what_may_be_negative() {
        old(PASS, &module("var.offset / 2")).rewrites("var.offset / 2", "(var.offset - var.offset % 2) / 2");
        old(PASS, &module("var.any / 2")).rewrites("var.any / 2", "(var.any - var.any % 2) / 2");
    }

    #[test]
    fn cuts_the_digits_in_a_chain_of_divisions() {
        old(PASS, &module("var.any / 2 / 3"))
            .rewrites("var.any / 2 / 3", r#"parseint(split(".", (var.any - var.any % 2) / 2 / 3)[0], 10)"#);
    }

    #[test]
    fn takes_a_variable_to_have_no_upper_limit() {
        for name in ["var.nodes", "var.any", "length(var.zones)"] {
            old(PASS, &module(&format!("(500 - {name}) / 3")))
                .assuming(&[])
                .rewrites(&format!("(500 - {name})"), &format!("((500 - {name}) - (500 - {name}) % 3)"));
        }
    }

    #[test]
    fn assumes_a_sign_only_where_nothing_proves_it() {
        let (nodes, proved) = (module("var.nodes / 2"), "ceil(max(var.any, 0)) / 2");
        old(PASS, &nodes).assuming(&[crate::Assumption::NotNegative]).rewrites("var.nodes / 2", "floor(var.nodes / 2)");
        old(PASS, &nodes).assuming_nothing().rewrites("var.nodes / 2", "(var.nodes - var.nodes % 2) / 2");
        old(PASS, &module(proved)).assuming_nothing().rewrites(proved, &format!("floor({proved})"));
    }

    #[test]
    fn asks_in_a_module_of_both_styles_only_where_the_fraction_can_show() {
        let unclear = |expression| detected(PASS, &(module(expression) + "\nlocals { b = var.any }"));
        unclear("floor((var.nodes / 4) + 1)").unchanged();
        unclear("floor(var.nodes / 4 + 0.5)").reports("signs of both");
    }
}
