//! Keeps `==` and `!=` true where 0.11 converted the right side to the type of the left.

use crate::analysis::is_word;
use crate::rules::prelude::*;
use crate::rules::shared::convert;

pub(crate) const PASS: Pass = Pass {
    name: "equality",
    scope: Scope::Meaning,
    run,
    explanation: r#"Keeps `==` and `!=` true where 0.11 converted the right side to the type of the left.

Later releases call values of different types unequal, so `var.on == true` turns false for `"true"`, and
a count drops to 0. A literal is respelled where that is enough. A comparison that 0.11 could never find
true keeps its value and gets a finding, since it is probably an old bug."#,
    example: r#"
variable "enabled" {
  default = "true"
}

resource "null_resource" "node" {
  count = "${var.enabled == true ? 1 : 0}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for comparison in cx.all::<Binary>().filter(|binary| binary.op().is_equality()) {
        let [left, right] = comparison.operands();
        let sides = [left.unwrapped(), right.unwrapped()];
        let values = sides.map(|side| cx.value(side));
        if values.iter().any(|value| !value.may_be(Kinds::SCALAR))
            || (cx.era(comparison) != Era::Old && !are_seen_to_differ(&values))
        {
            continue;
        }
        if [left, right].map(OldType::of) == [OldType::Int, OldType::Float] {
            convert::truncate(cx, sides[1]);
        }
        let convert = match OldType::of(left) {
            OldType::Bool => convert::to_bool,
            OldType::Int | OldType::Float => convert::to_number,
            OldType::String => {
                cx.propose(Fix::new(OldMeaning, comparison, as_strings(cx, sides, &values)));
                report_never_true(cx, comparison, sides, &values);
                continue;
            }
        };
        cx.propose(Fix::new(
            OldMeaning,
            comparison,
            sides.into_iter().filter_map(|side| Some(Edit::replace(side, convert(cx, side)?))),
        ));
    }
}

fn are_seen_to_differ([left, right]: &[Value; 2]) -> bool {
    !left.seen.is_empty() && !right.seen.is_empty() && left.seen != right.seen
}

fn as_strings<'a>(cx: &Context<'_, 'a>, sides: [Node<'a>; 2], values: &[Value; 2]) -> Vec<Edit> {
    let is_one_type = [Kinds::NUMBER, Kinds::BOOL].iter().any(|kind| values.iter().all(|value| value.is(*kind)));
    if is_one_type || sides.into_iter().any(is_word) {
        return Vec::new();
    }
    for (literal, other) in [(sides[0], &values[1]), (sides[1], &values[0])] {
        let Some(text) = literal.literal() else { continue };
        let is_number = text.parse::<f64>().is_ok_and(|number| number.is_finite() && number.to_string() == text);
        if (other.is(Kinds::NUMBER) && is_number) || (other.is(Kinds::BOOL) && matches!(&*text, "true" | "false")) {
            return vec![Edit::replace(literal, text.as_ref())];
        }
    }
    sides.into_iter().filter_map(|side| Some(Edit::replace(side, convert::to_string(cx, side)?))).collect()
}

fn report_never_true<'a>(cx: &Context<'_, 'a>, comparison: Binary<'a>, sides: [Node<'a>; 2], values: &[Value; 2]) {
    // With `default = true`, 0.11 compared "1" with "true", so `var.on == true` was false: a bug to report. With
    // `default = false` the result was false as its author meant.
    let is_meant_to_match = |literal: Node<'_>, other: &Value| {
        let (low, high) = other.range.unwrap_or((1.0, 0.0));
        let is_literal = literal.is(Kind::Bool) || literal.is(Kind::Quoted);
        is_literal
            && other.is_only(Traits::BOOL_DIGIT | Traits::BARE_BOOL)
            && ((literal.name() == "true" && high == 1.0) || (literal.name() == "false" && low == 0.0))
    };
    if (is_meant_to_match(sides[0], &values[1]) || is_meant_to_match(sides[1], &values[0]))
        && cx.era(comparison) == Era::Old
    {
        let message = "a bare bool was 1 or 0 in 0.11, so these were never equal; if that is a bug, use the value as the condition";
        cx.propose(Report::new(OldMeaning, comparison, message));
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{detected, newer, old};

    fn module(expression: &str) -> String {
        let variables = r#"variable "text" { type = "string" }
variable "any" {}
variable "zones" { type = "list" }
locals {
  size  = 2
  other = 3
  digit = "1"
}"#;
        with_output(variables, expression)
    }

    #[test]
    fn keeps_two_strings() {
        old(PASS, &module(r#"var.text == "2""#)).unchanged();
    }

    #[test]
    fn keeps_two_numbers() {
        old(PASS, &module("local.size == local.other")).unchanged();
        old(PASS, &module("length(var.zones) == 2")).unchanged();
    }

    #[test]
    fn keeps_a_word_that_no_number_or_bool_is_spelled_like() {
        old(PASS, &module(r#"var.any == "prod""#)).unchanged();
    }

    #[test]
    fn keeps_collections() {
        old(PASS, &module("var.zones == var.any")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("var.any == 2")).unchanged();
    }

    #[test]
    fn quotes_a_literal_beside_text() {
        old(PASS, &module("var.text == true")).rewrites("== true", r#"== "true""#);
        old(PASS, &module("var.text != 2")).rewrites("!= 2", r#"!= "2""#);
    }

    #[test]
    fn unquotes_a_literal_beside_a_number() {
        old(PASS, &module(r#"local.size == "2""#)).rewrites(r#"== "2""#, "== 2");
    }

    #[test]
    fn makes_text_of_a_side_whose_type_is_unknown() {
        old(PASS, &module("var.any == var.text")).rewrites("var.any", "tostring(var.any)");
    }

    #[test]
    fn converts_the_right_side_to_the_type_of_the_left() {
        old(PASS, &module("2 == var.text")).rewrites("var.text", "tonumber(var.text)");
        old(PASS, &module("true == var.text")).rewrites("var.text", "tobool(var.text)");
    }

    #[test]
    fn truncates_a_float_after_a_whole_number() {
        old(PASS, &module("length(var.zones) == 2.5")).rewrites("2.5", "2");
    }

    #[test]
    fn reports_a_digit_that_was_never_equal_to_true() {
        old(PASS, &module(r#"local.digit == "true""#)).reports("never equal");
    }

    #[test]
    fn reports_different_types_where_the_dialect_is_unclear() {
        detected(PASS, &format!("{}\noutput \"b\" {{ value = var.any }}", module("local.digit == 1"))).reports("0.11");
    }

    #[test]
    fn takes_a_switch_that_is_off_for_no_old_bug() {
        let switch = |default| {
            with_output(
                &format!("variable \"on\" {{\n  type = \"string\"\n  default = {default}\n}}"),
                r#"var.on == "true""#,
            )
        };
        old(PASS, &switch("false")).with(&["bare-bools"]).unchanged();
        old(PASS, &switch(r#""0""#)).unchanged();
        old(PASS, &switch(r#""1""#)).reports("never equal");
    }
}
