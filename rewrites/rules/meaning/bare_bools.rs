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
        // The state kept one that an output spells out as it was, but a caller read it as a string.
        let is_kept = bool.top_level_kind() == BlockKind::Output && !bool.in_template() && cx.module.callers.is_empty();
        let spelled = if is_kept { SPELLED - Uses::LEAVES_AS_TEXT } else { SPELLED };
        // A bool argument of the kind that 0.12 converts is left to the pass for conversions.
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

/// Callers in the tree are rewritten too, but a published module has others.
fn warn_callers<'a>(cx: &Context<'_, 'a>, bool: Node<'a>) {
    let variable = bool.top_level();
    if variable.block_kind() == BlockKind::Variable && cx.module.is_published() && cx.era(bool) == Era::Old {
        let message = "this variable's text is used, and a bare `true` or `false` gave `1` or `0` in 0.11; \
                       callers outside this tree that pass one must pass \"1\" or \"0\" to keep their values";
        cx.propose(Report::new(OldMeaning, variable, message));
    }
}
