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
    let is_bool_word =
        |side: Node<'_>| (side.is(Kind::Bool) || side.is(Kind::Quoted)) && matches!(side.name(), "true" | "false");
    let pairs = [(sides[0], &values[1]), (sides[1], &values[0])];
    if pairs.iter().any(|(literal, other)| is_bool_word(*literal) && other.is_only(Traits::BOOL_DIGIT))
        && cx.era(comparison) == Era::Old
    {
        let message = "a bare bool was 1 or 0 in 0.11, so with the values in this tree these were never equal, and they still are not; \
                       if that is an old bug, use the value itself as the condition and review the plan";
        cx.propose(Report::new(OldMeaning, comparison, message));
    }
}
