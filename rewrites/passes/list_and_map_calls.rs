//! Rewrites `list()` and `map()` as brackets and braces.

use super::prelude::*;
use super::shared::literals::as_literal;

pub(super) const PASS: Pass = Pass {
    name: "list-and-map-calls",
    scope: Scope::Any,
    run,
    explanation: "Rewrites `list()` and `map()` as brackets and braces.

Terraform 0.12 rejects them when they are empty or mixed, and 1.x has neither.",
    example: r#"
output "tags" {
  value = "${merge(map("Name", "web"), map("Zones", join(",", list("a", "b"))))}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let is_type = |call: Node<'_>| {
        call.top_level().name() == "variable" && call.section().is_some_and(|item| item.name() == "type")
    };
    for call in cx.module.calls() {
        let Some(literal) = as_literal(call).filter(|_| !is_type(call)) else { continue };
        // In 0.12 these calls converted their elements to one type, and gave a true list or map.
        let step = if call.name() == "map" { 2 } else { 1 };
        let kinds =
            || Value::any_of(call.arguments().skip(step - 1).step_by(step).map(|element| cx.value(element))).seen;
        let is_compared = call.wrapped().parent().is_some_and(|parent| parent.is(Kind::Binary(Op::Equality)));
        let is_mixed = || kinds().contains(Kinds::STRING) && kinds().intersects(Kinds::NUMBER | Kinds::BOOL);
        let needs_conversion = cx.era(call) != Era::Old && (is_compared || is_mixed());
        cx.replace(call, if needs_conversion { Code::call(&format!("to{}", call.name()), literal) } else { literal });
    }
}
