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
    // In newer code `coalesce("", "")` already fails the plan, perhaps on purpose, so only 0.11's calls are guarded.
    for call in
        cx.module.function_calls().filter(|call| call.name().starts_with("coalesce") && cx.era(*call) == Era::Old)
    {
        let values: Vec<Value> = call.arguments().map(|argument| cx.value(argument)).collect();
        if call.name() == "coalesce" {
            convert::unify(cx, call.arguments());
        }
        // `element(coalescelist(a, b), 0)` failed in 0.11 too if both lists were empty.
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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(expression: &str) -> String {
        let variables = r#"variable "alias" { default = "" }
variable "zones" { type = "list" }
variable "on" { default = true }
variable "size" { default = 2 }"#;
        with_output(variables, expression)
    }

    #[test]
    fn keeps_a_call_with_an_argument_that_has_content() {
        old(PASS, &module(r#"coalesce(var.alias, "web")"#)).unchanged();
        old(PASS, &module(r#"coalesce(var.alias, "${var.alias}-web")"#)).unchanged();
    }

    #[test]
    fn keeps_a_list_whose_emptiness_failed_in_0_11_too() {
        old(PASS, &module("element(coalescelist(var.zones, var.zones), 0)")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("coalesce(var.alias, var.alias)")).unchanged();
    }

    #[test]
    fn guards_text_that_may_all_be_empty() {
        old(PASS, &module("coalesce(var.alias, var.alias)"))
            .rewrites("coalesce(var.alias, var.alias)", r#"try(coalesce(var.alias, var.alias), "")"#);
    }

    #[test]
    fn guards_lists_that_may_all_be_empty() {
        old(PASS, &module("coalescelist(var.zones, var.zones)"))
            .rewrites("coalescelist(var.zones, var.zones)", "try(coalescelist(var.zones, var.zones), [])");
    }

    #[test]
    fn makes_a_fallback_after_the_call_its_last_argument() {
        old(PASS, &module(r#"element(concat(coalescelist(var.zones, var.zones), list("")), 0)"#))
            .rewrites("concat(coalescelist(var.zones, var.zones)", "coalescelist(var.zones, var.zones");
    }

    #[test]
    fn makes_text_of_a_bool_beside_a_number() {
        old(PASS, &module("coalesce(var.on, var.size)")).rewrites("(var.on,", "(tostring(var.on),");
    }
}
