//! Gives `coalesce` and `coalescelist` back their empty result.

use super::prelude::*;
use super::shared::convert;

pub(super) const PASS: Pass = Pass {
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
    for call in cx.module.calls().filter(|call| call.name().starts_with("coalesce") && cx.era(*call) == Era::Old) {
        let values: Vec<Value> = call.arguments().map(|argument| cx.value(argument)).collect();
        if call.name() == "coalesce" {
            convert::unify(cx, call.arguments());
        }
        // Taking an element of an empty list failed in 0.11 too.
        let needs_content =
            call.wrapped().parent().is_some_and(|outer| outer.is_call("element") || outer.is_call("try"));
        if values.iter().all(|value| value.has(Traits::MAYBE_EMPTY)) && !needs_content {
            let guarded = || {
                Edit::replace(call, code!["try(", call, if call.name() == "coalesce" { ", \"\")" } else { ", [])" }])
            };
            cx.fix(call, with_fallback(call).unwrap_or_else(|| vec![guarded()]));
        }
    }
}

/// In `element(concat(coalescelist(a, b), list("")), 0)` the fallback can be the last alternative.
fn with_fallback(call: Node<'_>) -> Option<Vec<Edit>> {
    let concat = call.parent().filter(|concat| concat.is_call("concat") && concat.arguments().len() == 2)?;
    let element = concat.parent().filter(|element| element.is_call("element"))?;
    let fits = call.name() == "coalescelist"
        && call.arguments().len() > 0
        && (call.position(), concat.position()) == (1, 1)
        && element.get(2)?.number() == Some(0.0);
    fits.then(|| {
        let (opening, closing) = (Span::new(concat.start(), call.start()), Span::new(call.value().end(), call.end()));
        vec![Edit::delete(call.tree, opening), Edit::delete(call.tree, closing)]
    })
}
