//! Writes `"1"` or `"0"` for a bare bool whose text is used.

use crate::rules::prelude::*;
use crate::schema::Shape;

pub(crate) const PASS: Pass = Pass {
    name: "bare-bools",
    scope: Scope::Meaning,
    run,
    explanation: r#"Writes `"1"` or `"0"` for a bare bool whose text is used.

0.11 stored a bare `true` as `1`, and so did `map()` with any bool. Later releases spell it `true`, which
changes user data, tags and comparisons. `"1"` still works as a condition and as a number. A bool that
only reaches conditions, counts and bool arguments stays as it is."#,
    example: r#"
variable "debug" {
  default = true
}

output "options" {
  value = "--debug=${var.debug}"
}
"#,
};

const SPELLED: Uses = Uses::TEXT.union(Uses::LEAVES_AS_TEXT).union(Uses::NUMBER_AMONG_OTHERS);

fn run(cx: &Context<'_, '_>) {
    for bool in cx.nodes_with_values(|kind| kind == Kind::Bool).filter(|node| cx.analysis.is_bare_bool(*node)) {
        // A root's `output "x" { value = true }` was stored as `true`. A calling module read the same output as `"1"`.
        let is_kept = bool.top_level_kind() == BlockKind::Output && !bool.in_template() && cx.module.callers.is_empty();
        let spelled = if is_kept { SPELLED - Uses::LEAVES_AS_TEXT } else { SPELLED };
        // Where a bool or a number is wanted, as in `special = true` or `count = true`, the spelling does not show.
        if cx.analysis.demand(bool).is_none_or(|demand| demand == Demand::Text)
            && cx.uses(bool, &[]).intersects(spelled)
        {
            respell(cx, bool);
        }
    }
    for (_, value) in cx.calls("map").flat_map(Call::argument_pairs) {
        if !value.is(Kind::Bool) && OldType::of(value) == OldType::Bool && cx.uses(value, &[]).intersects(SPELLED) {
            cx.propose(Fix::replace(OldMeaning, value, Code::choice(value.operand(Precedence::Or), "\"1\"", "\"0\"")));
        }
    }
}

fn respell<'a>(cx: &Context<'_, 'a>, bool: Node<'a>) {
    let (word, digit) = if bool.text() == "true" { ("true", "1") } else { ("false", "0") };
    if cx.analysis.expected(bool).is_some_and(|ty| matches!(ty.shape(), Shape::Bool)) {
        return cx.propose(Report::new(
            OldMeaning,
            bool,
            format!(
                "0.11 spelled this as `{digit}`, and with `type = bool` its text is `{word}`; if 0.11 wrote the state, \
             add `? 1 : 0` wherever the text is used"
            ),
        ));
    }
    cx.propose(Fix::replace(OldMeaning, bool, strings::quote(digit)));
    warn_callers(cx, bool);
}

/// A caller's `debug = true` is respelled too if the caller is in the tree. Any others have to be told.
fn warn_callers<'a>(cx: &Context<'_, 'a>, bool: Node<'a>) {
    let variable = bool.top_level();
    if variable.block_kind() == BlockKind::Variable && cx.module.is_published() && cx.era(bool) == Era::Old {
        let message = "this variable's text is used, and a bare `true` or `false` gave `1` or `0` in 0.11; \
                       callers outside this tree that pass one must pass \"1\" or \"0\" to keep their values";
        cx.propose(Report::new(OldMeaning, variable, message));
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    const DEBUG: &str = r#"variable "debug" { default = true }"#;

    #[test]
    fn keeps_a_bool_that_is_only_a_condition() {
        old(PASS, &with_output(DEBUG, r#"var.debug ? "on" : "off""#)).unchanged();
    }

    #[test]
    fn keeps_a_bool_that_is_only_a_count() {
        old(PASS, &format!("{DEBUG}\nresource \"null_resource\" \"a\" {{ count = \"${{var.debug}}\" }}")).unchanged();
    }

    #[test]
    fn keeps_a_bool_for_a_bool_argument() {
        old(PASS, r#"resource "random_string" "a" { special = true }"#).unchanged();
    }

    #[test]
    fn keeps_a_bool_inside_an_interpolation_which_was_spelled_as_a_word() {
        old(PASS, r#"output "a" { value = "debug=${true}" }"#).unchanged();
    }

    #[test]
    fn keeps_a_bool_that_is_compared_with_an_ordinary_word() {
        old(PASS, &with_output(DEBUG, r#"var.debug == "auto" ? 1 : 2"#)).unchanged();
    }

    #[test]
    fn keeps_a_bool_that_a_root_stores_as_an_output() {
        old(PASS, r#"output "a" { value = [true, "x"] }"#).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &with_output(DEBUG, "upper(var.debug)")).unchanged();
    }

    #[test]
    fn respells_a_string_argument() {
        old(PASS, r#"resource "random_pet" "a" { prefix = false }"#).rewrites("false", r#""0""#);
    }

    #[test]
    fn respells_a_default_whose_text_is_used() {
        old(PASS, &with_output(DEBUG, "upper(var.debug)")).rewrites("true }", r#""1" }"#);
    }

    #[test]
    fn respells_the_argument_of_a_module_that_uses_its_text() {
        let child = with_output(r#"variable "debug" {}"#, "upper(var.debug)");
        old(PASS, &format!("module \"m\" {{\n  source = \"./m\"\n  debug  = true\n}}\n--- m/main.tf\n{child}"))
            .rewrites("true", r#""1""#);
    }

    #[test]
    fn respells_a_comparison_that_is_given_to_map() {
        old(PASS, &with_output(r#"variable "n" {}"#, r#"upper(lookup(map("big", var.n > 2), "big"))"#))
            .rewrites("var.n > 2", r#"var.n > 2 ? "1" : "0""#);
    }

    #[test]
    fn reports_a_default_that_a_bool_type_would_turn_back() {
        old(PASS, &with_output("variable \"debug\" {\n  type = bool\n  default = true\n}", "upper(var.debug)"))
            .reports("`type = bool`");
    }
}
