//! Keeps `contains` and `index` comparing strings.

use super::prelude::*;
use super::shared::convert;
use crate::module::is_word;

pub(super) const PASS: Pass = Pass {
    name: "membership",
    scope: Scope::Meaning,
    run,
    explanation: r#"Keeps `contains` and `index` comparing strings.

Later releases compare types too, so `2` is no longer found among `"1"` and `"2"`."#,
    example: r#"
output "position" {
  value = "${index(split(",", "1,2"), 2)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for call in
        cx.module.calls().filter(|call| matches!(call.name(), "contains" | "index") && call.arguments().len() == 2)
    {
        let (list, wanted) = (call.child(1).unwrapped(), call.child(2).unwrapped());
        let (item, value) = (cx.value(list).item(), cx.value(wanted));
        let is_one_type = [Kinds::NUMBER, Kinds::BOOL].iter().any(|kind| item.is(*kind) && value.is(*kind));
        let has_only_words = list.is_call("list") && list.arguments().all(is_word);
        let is_doubtful =
            cx.era(call) != Era::Old && (item.seen == value.seen || item.seen.is_empty() || value.seen.is_empty());
        if is_one_type || is_word(wanted) || has_only_words || is_doubtful {
            continue;
        }
        let strings = item.may_be(Kinds::NUMBER | Kinds::BOOL).then(|| Edit::replace(list, convert::to_strings(list)));
        cx.fix(
            call,
            strings.into_iter().chain(convert::to_string(cx, wanted).map(|string| Edit::replace(wanted, string))),
        );
    }
}
