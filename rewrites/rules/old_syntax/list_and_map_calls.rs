//! Rewrites `list()` and `map()` as brackets and braces.

use crate::rules::prelude::*;
use crate::rules::shared::literals::{as_literal, elements};

pub(crate) const PASS: Pass = Pass {
    name: "list-and-map-calls",
    scope: Scope::Tidying,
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
    for call in cx.module.function_calls() {
        let Some(literal) = as_literal(call).filter(|_| !call.is_type()) else { continue };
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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    fn output(expression: &str) -> String {
        format!("output \"a\" {{ value = \"${{{expression}}}\" }}")
    }

    #[test]
    fn keeps_a_type_constraint() {
        newer(PASS, r#"variable "zones" { type = list(string) }"#).unchanged();
    }

    #[test]
    fn keeps_a_map_whose_pairs_cannot_be_told() {
        old(PASS, &output(r#"map("a")"#)).unchanged();
        newer(PASS, &output("map(var.a, var.rest...)")).unchanged();
    }

    #[test]
    fn writes_brackets_and_braces() {
        old(PASS, &output(r#"list("a", 1)"#)).rewrites(r#"list("a", 1)"#, r#"["a", 1]"#);
        old(PASS, &output(r#"map("Name", "web")"#)).rewrites(r#"map("Name", "web")"#, r#"{ Name = "web" }"#);
        old(PASS, &output("map()")).rewrites("map()", "{}");
    }

    #[test]
    fn keeps_the_meaning_of_each_key() {
        old(PASS, &output(r#"map(var.key, "1", "for", "2", "a.b", "3")"#)).rewrites(
            r#"map(var.key, "1", "for", "2", "a.b", "3")"#,
            r#"{ (var.key) = "1", "for" = "2", "a.b" = "3" }"#,
        );
    }

    #[test]
    fn converts_where_newer_code_counted_on_one_element_type() {
        newer(PASS, &output(r#"list("a", 1)"#)).rewrites(r#"list("a", 1)"#, r#"tolist(["a", 1])"#);
    }

    #[test]
    fn converts_what_newer_code_compares() {
        newer(PASS, &output(r#"var.zones == list("a")"#)).rewrites(r#"list("a")"#, r#"tolist(["a"])"#);
    }

    #[test]
    fn converts_a_list_of_expanded_arguments() {
        newer(PASS, &output("list(var.zones...)")).rewrites("list(var.zones...)", "tolist(var.zones)");
    }
}
