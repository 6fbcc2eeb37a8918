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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(expression: &str) -> String {
        let variables = r#"variable "c" {}
variable "on" { default = true }
variable "size" { default = 2 }
locals {
  month = "07"
  day   = "7"
  mode  = "010"
  digit = "1"
  word  = "true"
}"#;
        with_output(variables, expression)
    }

    #[test]
    fn keeps_two_strings() {
        old(PASS, &module(r#"var.c ? local.month : "1""#)).unchanged();
    }

    #[test]
    fn keeps_text_that_is_spelled_as_its_number_is() {
        old(PASS, &module("var.c ? local.day : 1")).unchanged();
    }

    #[test]
    fn keeps_text_that_is_spelled_as_its_bool_is() {
        old(PASS, &module("var.c ? local.word : false")).unchanged();
    }

    #[test]
    fn keeps_a_result_that_is_only_computed_with() {
        old(PASS, &module("(var.c ? local.month : 1) + 1")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("var.c ? local.month : 1")).unchanged();
    }

    #[test]
    fn converts_padded_text_beside_a_number() {
        old(PASS, &module("var.c ? local.month : 1")).rewrites("local.month", "tonumber(local.month)");
    }

    #[test]
    fn converts_a_digit_beside_a_bool() {
        old(PASS, &module("var.c ? local.digit : false")).rewrites("local.digit", "tobool(local.digit)");
    }

    #[test]
    fn makes_a_number_of_a_switch_beside_a_number() {
        old(PASS, &module("var.c ? var.on : 0")).rewrites("? var.on", "? (var.on ? 1 : 0)");
    }

    #[test]
    fn makes_text_of_a_stored_bool_beside_a_stored_number() {
        old(PASS, &module("var.c ? var.on : var.size")).rewrites("? var.on", "? tostring(var.on)");
    }

    #[test]
    fn truncates_a_float_after_a_whole_number() {
        old(PASS, &module("var.c ? 1 : 2.5")).rewrites("2.5", "2");
    }

    #[test]
    fn reports_text_that_was_read_as_octal() {
        old(PASS, &module("(var.c ? local.mode : 1) + 1")).reports("octal");
    }
}
