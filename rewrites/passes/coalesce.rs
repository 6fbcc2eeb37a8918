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
            cx.replace(call, code!["try(", call, if call.name() == "coalesce" { ", \"\")" } else { ", [])" }]);
        }
    }
}
