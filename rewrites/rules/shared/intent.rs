//! Finds the places where newer code holds an invalid reference on purpose, which no rule may mend.

use crate::rules::prelude::*;

/// Whether an expression is never evaluated, as in `moved { from = aws_vpc.old[0] }`, or may fail, as in
/// `try(aws_vpc.main[0].id, null)`.
pub(in crate::rules) fn may_be_invalid<'a>(cx: &Context<'_, 'a>, node: impl Into<Node<'a>>) -> bool {
    if cx.dialect().is_old() {
        return false;
    }
    let is_address = |item: Node<'_>| match item.top_level_kind() {
        BlockKind::Moved | BlockKind::Removed | BlockKind::Import => matches!(item.name(), "from" | "to"),
        _ => matches!(item.name(), "depends_on" | "replace_triggered_by" | "ignore_changes"),
    };
    // The `coalesce` rule writes `try(coalesce(a, b), "")`. That `try` is not meant to hide mistakes in `a` or `b`.
    let is_caught = |argument: Node<'_>| {
        let is_own = argument.is(Kind::Call) && argument.name().starts_with("coalesce");
        !is_own && argument.parent().is_some_and(|call| call.is_call("try") || call.is_call("can"))
    };
    node.into().ancestors().any(|outer| is_caught(outer) || (outer.is_item() && is_address(outer)))
}
