//! Writes out the conversions that later releases refuse to make.

use crate::rules::prelude::*;
use crate::rules::shared::convert;
use crate::rules::shared::intent::{is_in_use, may_be_invalid};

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

/// With `default = 443`, `length(var.port)` was 3: the variable held text. A number has no length.
fn as_text<'a>(cx: &Context<'_, 'a>, operand: Node<'a>) -> Option<Code> {
    let value = cx.value(operand);
    let may_be_number = value.is(Kinds::SCALAR) && value.seen.intersects(Kinds::NUMBER | Kinds::BOOL);
    let is_rejected = value.is(Kinds::NUMBER | Kinds::BOOL) || (may_be_number && !is_in_use(cx));
    convert::to_string(cx, operand).filter(|_| is_rejected)
}

/// 0.11 took `encrypted = ""` for false. A variable that may be empty is guarded only in 0.11's code, since newer
/// code may set `count = 0` on the resource whenever the variable is empty.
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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(expression: &str) -> String {
        let declarations = r#"variable "on" { default = true }
locals {
  size  = 2
  digit = "1"
  loud  = "True"
  mode  = "010"
}"#;
        with_output(declarations, expression)
    }

    fn special(default: &str, expression: &str) -> String {
        format!(
            "variable \"s\" {{ default = {default} }}\nresource \"random_string\" \"a\" {{ special = \"${{{expression}}}\" }}"
        )
    }

    #[test]
    fn keeps_a_digit_which_every_release_converts() {
        old(PASS, &module("local.digit ? local.digit + 1 : 0")).unchanged();
    }

    #[test]
    fn keeps_a_bool_as_a_condition() {
        old(PASS, &module("var.on && true")).unchanged();
    }

    #[test]
    fn keeps_the_length_of_text() {
        old(PASS, &module("length(local.digit)")).unchanged();
    }

    #[test]
    fn keeps_an_argument_that_already_tests_for_empty_text() {
        old(PASS, &special(r#""""#, r#"var.s == "" ? "true" : var.s"#)).unchanged();
    }

    #[test]
    fn keeps_a_failure_that_newer_code_catches() {
        newer(PASS, "variable \"on\" { default = true }\noutput \"a\" { value = try(var.on + 1, 0) }").unchanged();
    }

    #[test]
    fn makes_a_number_of_a_switch() {
        old(PASS, &module("1 - var.on")).rewrites("- var.on", "- (var.on ? 1 : 0)");
    }

    #[test]
    fn makes_a_number_of_a_variable_that_is_a_condition_elsewhere() {
        old(PASS, &with_output(r#"variable "ha" {}"#, "var.ha ? var.ha + 1 : 0"))
            .rewrites("var.ha + 1", "(var.ha ? 1 : 0) + 1");
    }

    #[test]
    fn makes_a_condition_of_a_number_or_an_odd_spelling() {
        old(PASS, &module("local.size ? 1 : 0")).rewrites("local.size", "local.size != 0");
        old(PASS, &module("local.loud ? 1 : 0"))
            .rewrites("local.loud", r#"contains(["1", "t", "true"], lower(local.loud))"#);
    }

    #[test]
    fn makes_text_of_a_number_whose_length_is_taken() {
        old(PASS, &module("length(local.size)")).rewrites("local.size", "tostring(local.size)");
    }

    #[test]
    fn makes_false_of_empty_text_in_a_bool_argument() {
        old(PASS, &special(r#""""#, "var.s")).rewrites("var.s", "coalesce(var.s, false)");
        old(PASS, r#"resource "random_string" "a" { special = "" }"#).rewrites(r#""""#, "false");
    }

    #[test]
    fn reports_text_that_was_read_as_octal() {
        old(PASS, &module("local.mode + 1")).reports("octal");
    }

    #[test]
    fn takes_no_variable_for_a_switch_because_of_its_name() {
        old(PASS, &with_output(r#"variable "create_enabled" {}"#, "var.create_enabled * 2")).unchanged();
    }

    #[test]
    fn takes_a_switch_never_to_be_two_only_by_assumption() {
        old(PASS, &module("var.on * 3"))
            .assuming(&[crate::Assumption::SwitchesStaySwitches])
            .rewrites("var.on *", "(var.on ? 1 : 0) *");
        old(PASS, &module("var.on * 3"))
            .assuming_nothing()
            .rewrites("var.on *", "try(tonumber(var.on), var.on ? 1 : 0) *");
    }

    #[test]
    fn keeps_a_condition_of_current_code_whose_map_also_holds_numbers() {
        let text = "terraform { required_version = \">= 1.1\" }\nvariable \"key\" {}\nlocals { m = { on = true, size = 2 } }\noutput \"a\" { value = local.m[var.key] ? 1 : 0 }";
        newer(PASS, text).unchanged();
    }

    #[test]
    fn allows_for_a_number_from_a_remote_module_when_nothing_may_be_assumed() {
        let text = with_output(r#"module "far" { source = "example/far/aws" }"#, "module.far.on ? 2 : 3");
        old(PASS, &text).unchanged();
        old(PASS, &text).assuming_nothing().rewrites("module.far.on", "tostring(module.far.on)");
    }
}
