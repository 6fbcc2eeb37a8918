//! Rewrites `list()` and `map()` as brackets and braces.

use crate::rules::prelude::*;
use crate::rules::shared::literals::{as_literal, elements};

pub(crate) const PASS: Pass = Pass {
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
    let is_type = |call: Call<'_>| {
        call.top_level_kind() == BlockKind::Variable && call.section().is_some_and(|item| item.name() == "type")
    };
    for call in cx.module.function_calls() {
        let Some(literal) = as_literal(call).filter(|_| !is_type(call)) else { continue };
        // In 0.12 these calls converted their elements to one type, and gave a true list or map.
        let kinds = || Value::any_of(elements(call).map(|element| cx.value(element))).seen;
        let is_compared = call.compared_in().is_some();
        let is_mixed = || kinds().contains(Kinds::STRING) && kinds().intersects(Kinds::NUMBER | Kinds::BOOL);
        let needs_conversion = cx.era(call) != Era::Old && (is_compared || is_mixed());
        cx.propose(Fix::replace(
            AnyDialect,
            call,
            if needs_conversion { Code::call(&format!("to{}", call.name()), literal) } else { literal },
        ));
    }
}
