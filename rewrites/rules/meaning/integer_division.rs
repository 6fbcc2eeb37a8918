//! Keeps the division of whole numbers whole.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "integer-division",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps the division of whole numbers whole.

0.11 dropped the remainder unless an operand was a float, so `7 / 2` was 3, even inside `ceil()`. It is
now 3.5. `floor()` is exact where the quotient is not negative; elsewhere the remainder is subtracted
first, or in a chain of divisions the digits after the point are cut off. A variable whose values in the
tree are all positive is taken to stay so.",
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
        // Whoever wrote a bare division inside one of these has thought about its fraction.
        if is_exact
            || (cx.era(division) == Era::Unsure
                && (is_rounded("floor") || (is_rounded("ceil") && !division.in_template())))
        {
            continue;
        }
        let is_position = cx.analysis.demand(division.node()) == Some(Demand::Whole)
            || outer.is_some_and(|item| item.is_item() && item.name() == "count");
        let may_be_negative = |operand| cx.analysis.range(operand).map_or(!is_position, |(low, _)| low < 0.0);
        if may_be_negative(left) || may_be_negative(right) {
            cx.propose(Fix::replace(OldMeaning, division, toward_zero(left, right)));
        } else if let Some(ceil) = outer.and_then(|outer| outer.call_of("ceil")) {
            // There was never a fraction left for it to round up.
            cx.propose(Fix::new(OldMeaning, division, [Edit::replace(ceil.function(), "floor")]));
        } else if !is_rounded("floor") {
            // The call makes any parentheses around the division idle.
            let parenthesised = division.parent().filter(|parent| parent.is(Kind::Paren));
            cx.propose(Fix::new(
                OldMeaning,
                division,
                [Edit::replace(parenthesised.unwrap_or(division.node()), Code::call("floor", division))],
            ));
        }
    }
}

fn toward_zero(left: Node<'_>, right: Node<'_>) -> Code {
    let (dividend, divisor) = (|| left.operand(Precedence::Product), || right.operand(Precedence::Unary));
    // Writing each operand twice would double the text at every step of a chain.
    if left.descendants().chain(right.descendants()).any(|node| node.is(Kind::Binary(Op::Divide))) {
        return code!["parseint(split(\".\", ", dividend(), " / ", divisor(), ")[0], 10)"];
    }
    code!["(", dividend(), " - ", dividend(), " % ", divisor(), ") / ", divisor()].binding(Precedence::Product)
}
