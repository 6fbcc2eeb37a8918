//! Keeps a whole number that is zero from printing as `-0`.

use crate::analysis::{Bounds, Interval};
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "negative-zero",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps a whole number that is zero from printing as `-0`.

Later releases keep the sign when zero is negated, or multiplied or divided by a negative number. Adding
0 drops it.",
    example: r#"
resource "null_resource" "node" {
  count = 2

  triggers {
    offset = "${count.index * -5}"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let keeps_sign = |kind| {
        matches!(kind, Kind::Negate | Kind::Binary(Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Modulo))
    };
    for number in cx.module.nodes(keeps_sign).filter(|node| node.in_template() && cx.era(*node) == Era::Old) {
        let may_be =
            |interval: fn(Bounds) -> Interval| may_be_negative_zero(&|node| interval(cx.analysis.bounds(node)), number);
        if OldType::of(number) == OldType::Int
            && may_be(Bounds::certain)
            && can_show(cx, number)
            && (may_be(Bounds::assumed) || !cx.assumes(Assumption::NotNegative, number))
        {
            cx.propose(Fix::replace(
                OldMeaning,
                number,
                code![number.operand(Precedence::Sum), " + 0"].binding(Precedence::Sum),
            ));
        }
    }
}

/// Whether `-0` could end up in text: directly, through a float as in `max(-count.index, -1)`, or through a local
/// that is computed with elsewhere.
fn can_show<'a>(cx: &Context<'_, 'a>, number: Node<'a>) -> bool {
    let (uses, outer) = (cx.uses(number, &[]), number.wrapped().parent());
    let is_in_float = outer.is_some_and(|outer| outer.in_template() && OldType::of(outer) == OldType::Float);
    let is_stored = outer.is_some_and(|outer| !outer.in_template()) && cx.analysis.demand(number).is_none();
    uses.intersects(Uses::TEXT | Uses::LEAVES) || is_in_float || (is_stored && uses.contains(Uses::NUMBER))
}

fn may_be_negative_zero<'a>(interval: &impl Fn(Node<'a>) -> Interval, node: Node<'a>) -> bool {
    let may_be_zero = |node| matches!(interval(node), (..=0.0, 0.0..));
    let may_be_negative = |node| interval(node).0 < 0.0;
    let inherits = |node| may_be_negative_zero(interval, node);
    match node.expression() {
        Expression::Parenthesised(inner) => inherits(inner),
        Expression::Conditional(conditional) => conditional.branches().into_iter().any(inherits),
        Expression::Negate(negation) => may_be_zero(negation.inner()),
        Expression::Binary(binary) => {
            let [left, right] = binary.operands();
            match binary.op() {
                Op::Modulo => inherits(left),
                Op::Add => inherits(left) && inherits(right),
                Op::Subtract => may_be_zero(right) && inherits(left),
                Op::Multiply => {
                    (may_be_negative(left) && may_be_zero(right))
                        || (may_be_zero(left) && may_be_negative(right))
                        || inherits(left)
                        || inherits(right)
                }
                Op::Divide => (may_be_negative(right) && may_be_zero(node)) || inherits(left),
                _ => false,
            }
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    fn module(expression: &str) -> String {
        format!("resource \"random_pet\" \"a\" {{\n  count  = 2\n  prefix = \"${{{expression}}}\"\n}}")
    }

    #[test]
    fn keeps_a_product_with_no_negative_factor() {
        old(PASS, &module("count.index * 5")).unchanged();
    }

    #[test]
    fn keeps_a_product_that_is_never_zero() {
        old(PASS, &module("(count.index + 1) * -5")).unchanged();
    }

    #[test]
    fn keeps_a_zero_whose_sign_a_sum_drops() {
        old(PASS, &module("count.index * -5 + 3")).unchanged();
    }

    #[test]
    fn keeps_a_zero_that_is_only_compared() {
        old(PASS, &module("count.index * -5 < 0")).unchanged();
    }

    #[test]
    fn keeps_a_float_which_had_the_sign_in_0_11_too() {
        old(PASS, &module("count.index * -0.5")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("count.index * -5")).unchanged();
    }

    #[test]
    fn adds_zero_where_the_sign_would_show() {
        old(PASS, &module("count.index * -5")).rewrites("* -5", "* -5 + 0");
        old(PASS, &module("-count.index")).rewrites("-count.index", "-count.index + 0");
    }

    #[test]
    fn takes_a_variable_to_be_zero_for_some_caller() {
        let with_step = |expression| format!("variable \"step\" {{ default = 3 }}\n{}", module(expression));
        old(PASS, &with_step("-var.step")).rewrites("-var.step", "-var.step + 0");
        let product = with_step("count.index * var.step");
        old(PASS, &product).assuming(&[crate::Assumption::NotNegative]).unchanged();
        old(PASS, &product).assuming_nothing().rewrites("* var.step", "* var.step + 0");
    }
}
