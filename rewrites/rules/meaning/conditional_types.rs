//! Keeps the type that 0.11 gave a conditional with mixed branches.

use crate::rules::prelude::*;
use crate::rules::shared::convert;

pub(crate) const PASS: Pass = Pass {
    name: "conditional-types",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps the type that 0.11 gave a conditional with mixed branches.

It converted a string branch to the other's number or bool, and truncated a float after a whole number.
Later releases convert both to strings. A conversion is written only where the difference shows.",
    example: r#"
variable "month" {
  default = "07"
}

output "month" {
  value = "month ${var.month != "" ? var.month : 1}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for conditional in cx.all::<Conditional>().filter(|node| node.in_template()) {
        let branches = conditional.branches();
        match branches.map(OldType::of) {
            [OldType::String, OldType::String] => convert::unify(cx, branches.into_iter()),
            [OldType::Int, OldType::Float] => convert::truncate(cx, branches[1]),
            _ => {}
        }
        for branch in branches {
            let conversion = match cx.analysis.old_demand(branch) {
                Some(Demand::Bool) => as_bool(cx, conditional, branch.unwrapped()),
                Some(_) => as_number(cx, conditional, branch.unwrapped()),
                None => None,
            };
            if let Some(conversion) = conversion {
                cx.propose(Fix::replace(OldMeaning, branch.unwrapped(), conversion));
            }
        }
    }
}

/// Whether the spelling of the conditional's result matters.
fn is_shown<'a>(cx: &Context<'_, 'a>, conditional: Conditional<'a>) -> bool {
    cx.uses(conditional, &[]).intersects(Uses::TEXT | Uses::LEAVES)
}

fn as_number<'a>(cx: &Context<'_, 'a>, conditional: Conditional<'a>, branch: Node<'a>) -> Option<Code> {
    let value = cx.value(branch);
    convert::report_octal(cx, branch, &value);
    let may_be_padded = value.has(Traits::PADDED) || (value.has(Traits::OUTSIDE) && value.may_be(Kinds::STRING));
    convert::flag_to_number(cx, branch)
        .or_else(|| (may_be_padded && is_shown(cx, conditional)).then(|| convert::to_number(cx, branch))?)
}

fn as_bool<'a>(cx: &Context<'_, 'a>, conditional: Conditional<'a>, branch: Node<'a>) -> Option<Code> {
    let value = cx.value(branch);
    let is_rejected = value.seen.contains(Kinds::NUMBER) || value.has(Traits::ODD_BOOL);
    let may_be_digit = value.has(Traits::OUTSIDE) || !value.is_only(Traits::BARE_BOOL | Traits::BOOL_WORD);
    (is_rejected || (may_be_digit && is_shown(cx, conditional))).then(|| convert::to_bool(cx, branch))?
}
