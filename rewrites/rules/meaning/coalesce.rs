//! Gives `coalesce` and `coalescelist` back their empty result.

use crate::rules::prelude::*;
use crate::rules::shared::convert;

pub(crate) const PASS: Pass = Pass {
    name: "coalesce",
    scope: Scope::Meaning,
    run,
    explanation: "Gives `coalesce` and `coalescelist` back their empty result.

When every argument was empty they returned an empty value, and they now fail. A call gets `try` only if
nothing shows that one of its arguments has content.",
    example: r#"
variable "name" {
  default = ""
}

variable "alias" {
  default = ""
}

output "label" {
  value = "${coalesce(var.alias, var.name)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    // Newer code that fails on empty arguments does so loudly, and perhaps on purpose.
    for call in
        cx.module.function_calls().filter(|call| call.name().starts_with("coalesce") && cx.era(*call) == Era::Old)
    {
        let values: Vec<Value> = call.arguments().map(|argument| cx.value(argument)).collect();
        if call.name() == "coalesce" {
            convert::unify(cx, call.arguments());
        }
        // Taking an element of an empty list failed in 0.11 too.
        let needs_content = call.passed_to().is_some_and(|(outer, _)| matches!(outer.name(), "element" | "try"));
        if values.iter().all(|value| value.has(Traits::MAYBE_EMPTY)) && !needs_content {
            let guarded = || {
                Edit::replace(call, code!["try(", call, if call.name() == "coalesce" { ", \"\")" } else { ", [])" }])
            };
            cx.propose(Fix::new(OldMeaning, call, with_fallback(call).unwrap_or_else(|| vec![guarded()])));
        }
    }
}

/// In `element(concat(coalescelist(a, b), list("")), 0)` the fallback can be the last alternative.
fn with_fallback(call: Call<'_>) -> Option<Vec<Edit>> {
    let Place::Argument(concat, 0) = call.place() else { return None };
    let Place::Argument(element, 0) = concat.place() else { return None };
    let ([_, index], last) = (element.leading_arguments()?, call.arguments().next_back()?);
    let fits = [call.name(), concat.name(), element.name()] == ["coalescelist", "concat", "element"]
        && concat.arguments().len() == 2
        && index.number() == Some(0.0);
    fits.then(|| {
        let (opening, closing) = (Span::new(concat.start(), call.start()), Span::new(last.end(), call.end()));
        vec![Edit::delete(call.tree, opening), Edit::delete(call.tree, closing)]
    })
}
