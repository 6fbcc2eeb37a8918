//! Keeps `contains` and `index` comparing strings.

use crate::analysis::is_word;
use crate::rules::prelude::*;
use crate::rules::shared::convert;

pub(crate) const PASS: Pass = Pass {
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
    for call in cx.module.function_calls().filter(|call| matches!(call.name(), "contains" | "index")) {
        let Some([list, wanted]) = call.exact_arguments().map(|arguments| arguments.map(Node::unwrapped)) else {
            continue;
        };
        let (item, value) = (cx.value(list).item(), cx.value(wanted));
        let is_one_type = [Kinds::NUMBER, Kinds::BOOL].iter().any(|kind| item.is(*kind) && value.is(*kind));
        let has_only_words = list.call_of("list").is_some_and(|list| list.arguments().all(is_word));
        let is_doubtful =
            cx.era(call) != Era::Old && (item.seen == value.seen || item.seen.is_empty() || value.seen.is_empty());
        // 0.11 had no `for`, so another rule wrote this search.
        let is_generated =
            wanted.as_traversal().and_then(Traversal::root_name).is_some_and(|name| wanted.is_bound(name));
        if is_generated || is_one_type || is_word(wanted) || has_only_words || is_doubtful {
            continue;
        }
        let strings = item.may_be(Kinds::NUMBER | Kinds::BOOL).then(|| Edit::replace(list, convert::to_strings(list)));
        cx.propose(Fix::new(
            OldMeaning,
            call,
            strings.into_iter().chain(convert::to_string(cx, wanted).map(|string| Edit::replace(wanted, string))),
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(expression: &str) -> String {
        let declarations = r#"variable "any" {}
locals {
  ports = [80, 443]
  texts = ["80", "443"]
}"#;
        with_output(declarations, expression)
    }

    #[test]
    fn keeps_a_search_among_values_of_one_type() {
        old(PASS, &module("contains(local.ports, 80)")).unchanged();
        old(PASS, &module(r#"index(local.texts, "80")"#)).unchanged();
    }

    #[test]
    fn keeps_a_search_for_an_ordinary_word() {
        old(PASS, &module(r#"contains(local.ports, "all")"#)).unchanged();
    }

    #[test]
    fn keeps_a_search_among_ordinary_words() {
        old(PASS, &module(r#"contains(list("dev", "prod"), var.any)"#)).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("contains(local.texts, 80)")).unchanged();
    }

    #[test]
    fn makes_text_of_what_is_searched_for() {
        old(PASS, &module("index(local.texts, 80)")).rewrites("texts, 80", r#"texts, "80""#);
        old(PASS, &module("contains(local.texts, var.any)")).rewrites("var.any", "tostring(var.any)");
    }

    #[test]
    fn makes_text_of_the_elements() {
        old(PASS, &module(r#"contains(local.ports, "80")"#))
            .rewrites("local.ports", "[for item in local.ports : tostring(item)]");
    }
}
