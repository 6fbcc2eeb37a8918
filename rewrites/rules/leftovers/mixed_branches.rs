//! Mends a conditional in newer code that has a bool in one branch and a number in the other.

use crate::rules::prelude::*;
use crate::rules::shared::convert::shown_kinds;
use crate::rules::shared::intent::{is_in_use, may_be_invalid};
use crate::rules::shared::settings::may_be_fresh_from_upgrade;

pub(crate) const PASS: Pass = Pass {
    name: "mixed-branches",
    scope: Scope::Any,
    run,
    explanation: "Mends a conditional in newer code that has a bool in one branch and a number in the other.

0.11 converted one of them, and `terraform 0.12upgrade` leaves both, which every plan rejects. The result
becomes a bool if it is only used as a condition or 0.11 made it one, and otherwise a number.",
    example: r#"
variable "wanted" {
  default = true
}

output "groups" {
  value = terraform.workspace == "prod" ? var.wanted : 0
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for conditional in cx.all::<Conditional>().filter(|node| !is_left_to_conditional_types(cx, *node)) {
        let [yes, no] = conditional.branches().map(Node::unwrapped);
        let (bool, number) = match [yes, no].map(|branch| shown_kinds(cx, branch)) {
            [Kinds::BOOL, Kinds::NUMBER] => (yes, no),
            [Kinds::NUMBER, Kinds::BOOL] => (no, yes),
            _ => continue,
        };
        // A caller may give an untyped variable another type than the tree does, and then the code is valid.
        let is_invalid = cx.value(bool).is(Kinds::BOOL) && cx.value(number).is(Kinds::NUMBER);
        if may_be_invalid(cx, conditional) || !(is_invalid || (may_be_fresh_from_upgrade(cx) && !is_in_use(cx))) {
            continue;
        }
        let was_bool = OldType::of(conditional.node()) == OldType::Bool;
        let (branch, code) = match (was_bool || cx.uses(conditional, &[]) == Uses::CONDITION, number.number()) {
            (true, Some(literal)) => (number, (literal != 0.0).to_string().into()),
            (true, None) => (number, code![number.operand(Precedence::Order), " != 0"].binding(Precedence::Equality)),
            (false, _) if bool.is(Kind::Bool) => (bool, if bool.text() == "true" { "1" } else { "0" }.into()),
            (false, _) => (bool, Code::choice(bool.operand(Precedence::Or), "1", "0")),
        };
        cx.propose(Fix::replace(AnyDialect, branch, code));
    }
}

/// That rule keeps the conversion that 0.11 made of a string branch, as in `"${c ? var.on : 0}"`.
fn is_left_to_conditional_types<'a>(cx: &Context<'_, 'a>, conditional: Conditional<'a>) -> bool {
    cx.era(conditional) != Era::New
        && conditional.in_template()
        && conditional.branches().map(OldType::of).contains(&OldType::String)
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::newer;

    fn module(expression: &str) -> String {
        let variables = "variable \"c\" {}\nvariable \"on\" { default = true }\nvariable \"n\" { default = 1 }";
        format!("{variables}\noutput \"a\" {{ value = {expression} }}\n")
    }

    #[test]
    fn keeps_branches_that_have_a_type_in_common() {
        for expression in ["var.c ? var.on : false", r#"var.c ? var.on : "0""#, "var.c ? var.c : 0"] {
            newer(PASS, &module(expression)).unchanged();
        }
    }

    #[test]
    fn keeps_a_failure_that_is_caught() {
        newer(PASS, &module("try(var.c ? var.on : 0, 1)")).unchanged();
    }

    #[test]
    fn keeps_an_untyped_variable_in_code_that_has_run_on_a_later_release() {
        newer(PASS, &(module("var.c ? var.on : 0") + "terraform { required_version = \">= 1.0\" }")).unchanged();
    }

    #[test]
    fn makes_a_bool_of_what_is_only_a_condition() {
        newer(PASS, &module(r#"(var.c ? var.on : 0) ? "a" : "b""#)).rewrites(": 0", ": false");
    }

    #[test]
    fn mends_a_conditional_inside_text() {
        newer(PASS, &module(r#""n=${var.c ? var.on : 0}""#)).rewrites("? var.on", "? (var.on ? 1 : 0)");
    }

    #[test]
    fn makes_a_bool_of_what_0_11_made_one() {
        newer(PASS, &module("var.c ? var.n : false")).rewrites("? var.n", "? var.n != 0");
    }

    #[test]
    fn makes_a_number_otherwise() {
        newer(PASS, &module("var.c ? var.on : 0")).rewrites("? var.on", "? (var.on ? 1 : 0)");
        newer(PASS, &module("var.c ? 2 : false")).rewrites("false", "0");
    }
}
