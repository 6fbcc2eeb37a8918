//! Keeps a whole number that is zero from printing as `-0`.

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
        if OldType::of(number) == OldType::Int && may_be_negative_zero(cx, number) && can_show(cx, number) {
            cx.propose(Fix::replace(
                OldMeaning,
                number,
                code![number.operand(Precedence::Sum), " + 0"].binding(Precedence::Sum),
            ));
        }
    }
}

/// The sign also survives a float's arithmetic, and being stored for more arithmetic elsewhere.
fn can_show<'a>(cx: &Context<'_, 'a>, number: Node<'a>) -> bool {
    let (uses, outer) = (cx.uses(number, &[]), number.wrapped().parent());
    let is_in_float = outer.is_some_and(|outer| outer.in_template() && OldType::of(outer) == OldType::Float);
    let is_stored = outer.is_some_and(|outer| !outer.in_template()) && cx.analysis.demand(number).is_none();
    uses.intersects(Uses::TEXT | Uses::LEAVES) || is_in_float || (is_stored && uses.contains(Uses::NUMBER))
}

fn may_be_negative_zero<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> bool {
    let may_be_zero = |node| cx.analysis.range(node).is_some_and(|(low, high)| low <= 0.0 && high >= 0.0);
    let may_be_negative = |node| cx.analysis.range(node).is_some_and(|(low, _)| low < 0.0);
    let inherits = |node| may_be_negative_zero(cx, node);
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
