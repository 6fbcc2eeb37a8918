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
            let message = "0.11 gave this inner map as a list of one map, and later releases give the map; \
                           drop the `[0]` wherever the output is read, or put the map in brackets";
            cx.propose(Report::new(OldMeaning, inner, message));
        }
    }
}
