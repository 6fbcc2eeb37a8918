//! Writes out the conversions that later releases refuse to make.

use crate::rules::prelude::*;
use crate::rules::shared::convert;
use crate::rules::shared::intent::may_be_invalid;

pub(crate) const PASS: Pass = Pass {
    name: "implicit-conversions",
    scope: Scope::Any,
    run,
    explanation: r#"Writes out the conversions that later releases refuse to make.

0.11 took a bool for a number, as in `count = "${var.enabled}"`, and a number or `"True"` for a
condition. It took `""` for false in a resource's argument, and a stored number for text in `length`. Text
such as `"010"` was octal, which gets a finding."#,
    example: r#"
variable "enabled" {
  default = true
}

resource "null_resource" "node" {
  count = "${var.enabled}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let takes_operands = |kind| {
        matches!(
            kind,
            Kind::Attribute
                | Kind::Tuple
                | Kind::Binary(_)
                | Kind::Not
                | Kind::Negate
                | Kind::Conditional
                | Kind::Call
                | Kind::Index
        )
    };
    for parent in cx.module.nodes(takes_operands) {
        let is_argument = matches!(parent.kind(), Kind::Attribute | Kind::Tuple);
        for operand in parent
            .children()
            .skip(usize::from(matches!(parent.kind(), Kind::Attribute | Kind::Call)))
            .map(Node::unwrapped)
        {
            if operand.is_braces() || operand.is(Kind::Tuple) || (operand.is_string() && operand.children().len() > 1) {
                continue;
            }
            let conversion = match cx.analysis.demand(operand) {
                Some(Demand::Number | Demand::Whole) => to_number(cx, operand),
                Some(Demand::Bool) => {
                    convert::to_condition(cx, operand).or_else(|| is_argument.then(|| empty_as_false(cx, operand))?)
                }
                None if parent.is_call("length") => as_text(cx, operand),
                _ => None,
            };
            if let Some(conversion) = conversion.filter(|_| !may_be_invalid(cx, operand)) {
                cx.propose(Fix::replace(CannotWait, operand, conversion));
            }
        }
    }
}

fn to_number<'a>(cx: &Context<'_, 'a>, operand: Node<'a>) -> Option<Code> {
    convert::report_octal(cx, operand, &cx.value(operand));
    convert::flag_to_number(cx, operand)
}

/// A stored number was text, which has a length.
fn as_text<'a>(cx: &Context<'_, 'a>, operand: Node<'a>) -> Option<Code> {
    let value = cx.value(operand);
    convert::to_string(cx, operand)
        .filter(|_| value.is(Kinds::SCALAR) && value.seen.intersects(Kinds::NUMBER | Kinds::BOOL))
}

/// Newer code may count on a block with an empty value never being made, so only 0.11's is changed.
fn empty_as_false<'a>(cx: &Context<'_, 'a>, argument: Node<'a>) -> Option<Code> {
    if argument.literal().is_some_and(|text| text.is_empty()) {
        return Some("false".into());
    }
    let may_be_empty = cx.value(argument).has(Traits::EMPTY) && cx.era(argument) == Era::Old;
    let is_guarded = argument.as_conditional().is_some_and(|conditional| {
        let is_empty = |node: Node<'_>| node.text() == "\"\"";
        conditional.condition().descendants().any(is_empty) && !conditional.branches().into_iter().any(is_empty)
    });
    (may_be_empty && !is_guarded).then(|| code!["coalesce(", argument, ", false)"])
}
