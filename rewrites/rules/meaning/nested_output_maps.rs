//! Reports a map written inside a map in an output.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "nested-output-maps",
    scope: Scope::Meaning,
    run,
    explanation: "Reports a map written inside a map in an output.

0.11 wrapped the inner map in a list, and later releases do not, so whatever reads the output with
`[0]` has to change.",
    example: r#"
output "site" {
  value = {
    database = {
      port = "5432"
    }
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for value in cx.module.blocks(BlockKind::Output).filter_map(|output| output.argument("value")) {
        let is_inner_map =
            |node: &Node<'_>| *node != value && node.is_braces() && node.parent().is_some_and(Node::is_item);
        if let Some(inner) = value.descendants().find(is_inner_map).filter(|inner| cx.era(*inner) == Era::Old) {
            let message =
                "0.11 gave this as a list of one map; put it in brackets, or drop the `[0]` where the output is read";
            cx.propose(Report::new(OldMeaning, inner, message));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    const NESTED: &str = "{\n    database = {\n      port = \"5432\"\n    }\n  }";

    #[test]
    fn keeps_a_flat_map() {
        old(PASS, "output \"a\" {\n  value = {\n    port = \"5432\"\n  }\n}").unchanged();
    }

    #[test]
    fn keeps_a_map_that_is_already_in_a_list() {
        old(PASS, "output \"a\" {\n  value = {\n    databases = [{ port = \"5432\" }]\n  }\n}").unchanged();
    }

    #[test]
    fn keeps_a_nested_map_in_a_local() {
        old(PASS, &format!("locals {{\n  site = {NESTED}\n}}")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &format!("output \"a\" {{\n  value = {NESTED}\n}}")).unchanged();
    }

    #[test]
    fn reports_a_nested_map_in_an_output() {
        old(PASS, &format!("output \"a\" {{\n  value = {NESTED}\n}}")).reports("list of one map");
    }
}
