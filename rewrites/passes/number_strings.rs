//! Keeps the elements of a list or a map strings where they are encoded or searched.

use super::prelude::*;
use super::shared::convert;

pub(super) const PASS: Pass = Pass {
    name: "number-strings",
    scope: Scope::Meaning,
    run,
    explanation: r#"Keeps the elements of a list or a map strings where they are encoded or searched.

Every element was a string in 0.11, so `jsonencode` quoted numbers, and `contains` found `80` among
`"80"` and `"443"`."#,
    example: r#"
locals {
  ports = [80, 443]
}

output "document" {
  value = "${jsonencode(local.ports)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    if !cx.has_typed_uses() {
        return;
    }
    for collection in cx.nodes_with_values(|kind| matches!(kind, Kind::Tuple | Kind::Object | Kind::Body | Kind::Call))
    {
        for element in elements(collection).map(Node::unwrapped) {
            // Those are the pass for bare bools' to spell.
            let is_bare_bool = || {
                let in_map = element.parent().is_some_and(|parent| parent.is_call("map"))
                    && OldType::of(element) == OldType::Bool;
                in_map || cx.value(element).is_only(Traits::BARE_BOOL)
            };
            if cx.value(element).is(Kinds::SCALAR)
                && let Some(string) = convert::to_string(cx, element)
                && !is_bare_bool()
                && cx.uses(element, &[]).contains(Uses::TYPED)
            {
                cx.replace(element, string);
            }
        }
    }
}

fn elements(collection: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let (first, step) = match (collection.kind(), collection.is(Kind::Call).then(|| collection.name())) {
        (_, Some("list")) => (1, 1),
        (_, Some("map")) => (2, 2),
        // A top-level block's body is not a map, so only what lies deeper counts.
        (Kind::Body, _) if collection.parent().is_none_or(Node::is_top_level) => (usize::MAX, 1),
        (Kind::Call, _) => (usize::MAX, 1),
        _ => (0, 1),
    };
    collection.children().skip(first).step_by(step).map(|child| if child.is_item() { child.value() } else { child })
}
