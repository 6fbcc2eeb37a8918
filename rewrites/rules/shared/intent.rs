//! Tells where newer code means what would be a mistake elsewhere.

use crate::rules::prelude::*;

/// Whether an expression is an address that is never evaluated, or one whose failure is caught.
pub(in crate::rules) fn may_be_invalid<'a>(cx: &Context<'_, 'a>, node: impl Into<Node<'a>>) -> bool {
    if cx.dialect().is_old() {
        return false;
    }
    let is_address = |item: Node<'_>| match item.top_level_kind() {
        BlockKind::Moved | BlockKind::Removed | BlockKind::Import => matches!(item.name(), "from" | "to"),
        _ => matches!(item.name(), "depends_on" | "replace_triggered_by" | "ignore_changes"),
    };
    // The `try` around a `coalesce` may be tflift's own, which is only for its empty result.
    let is_caught = |argument: Node<'_>| {
        let is_own = argument.is(Kind::Call) && argument.name().starts_with("coalesce");
        !is_own && argument.parent().is_some_and(|call| call.is_call("try") || call.is_call("can"))
    };
    node.into().ancestors().any(|outer| is_caught(outer) || (outer.is_item() && is_address(outer)))
}
