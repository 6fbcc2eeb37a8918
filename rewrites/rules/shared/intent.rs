//! Tells where newer code means what would be a mistake in a migration, so that no rule may mend it.

use super::settings;
use crate::model::Module;
use crate::model::version::Version;
use crate::rules::prelude::*;

/// Whether the module has been run as it stands by a release after 0.12, for all that its text shows. It or its root
/// says so, as with `required_version = ">= 1.5"` or a provider's `source`, and it has no block or map that every plan
/// rejects.
pub(in crate::rules) fn is_in_use(cx: &Context<'_, '_>) -> bool {
    matches!(cx.dialect(), Dialect::New | Dialect::Unclear)
        && (!settings::may_be_fresh_from_upgrade(cx)
            || [cx.module, cx.model.root_of(cx.module)].into_iter().any(is_past_0_12))
        && !cx.module.nodes(|kind| matches!(kind, Kind::Attribute | Kind::Block)).any(|item| is_misshapen(cx, item))
}

fn is_past_0_12(module: &Module<'_>) -> bool {
    module.outline.has_lock_file
        || module.required_version().is_some_and(|allowed| allowed.lowest >= Version::V0_13)
        || module.required_providers().flat_map(Node::items).any(|entry| entry.item("source").is_some())
}

/// Whether a block is written as `mounts = { ... }`, or a map as `tags { ... }`.
fn is_misshapen<'a>(cx: &Context<'_, 'a>, item: Node<'a>) -> bool {
    cx.analysis
        .member(item)
        .is_some_and(|member| if item.is(Kind::Block) { !member.takes_blocks() } else { member.is_block })
}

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
