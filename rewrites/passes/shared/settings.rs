//! Finds where a module's `terraform` settings go, and what they say of its age.

use crate::module::version::Version;
use crate::passes::prelude::*;

/// The `terraform` block that a new setting can be added to.
pub(in crate::passes) fn block<'a>(cx: &Context<'_, 'a>) -> Option<Node<'a>> {
    let own = || cx.module.blocks("terraform").filter(|block| cx.is_own(*block) && !cx.file(*block).is_json);
    // A backend's file is often generated, or kept out of version control.
    own()
        .find(|block| block.item("required_version").is_some())
        .or_else(|| own().find(|block| block.item("backend").is_none()))
}

/// A new `terraform` block that holds one setting.
pub(in crate::passes) fn new_block(cx: &Context<'_, '_>, setting: Code) -> Option<Edit> {
    Some(Edit::append_block(cx.settings_file()?.root.tree, code!["terraform {\n", setting, "\n}"]))
}

/// Whether the module says that it runs only on this release or later ones.
pub(in crate::passes) fn requires(cx: &Context<'_, '_>, version: Version) -> bool {
    cx.module.required_version().is_some_and(|allowed| allowed.lowest >= version)
}

/// Whether this run is migrating the module, or it says that it is for a release before `version`.
pub(in crate::passes) fn is_behind(cx: &Context<'_, '_>, version: Version) -> bool {
    let is_declared = cx.module.required_version().is_some();
    (cx.module.outline.is_touched || is_declared) && !requires(cx, version)
}

/// Code that has moved on from 0.12 has run since `0.12upgrade` wrote it, and means what it says.
pub(in crate::passes) fn may_be_fresh_from_upgrade(cx: &Context<'_, '_>) -> bool {
    let is_later =
        |call: Node<'_>| matches!(call.name(), "optional" | "one" | "alltrue" | "anytrue" | "startswith" | "endswith");
    let has_moved_on =
        cx.module.outline.has_lock_file || requires(cx, Version::V0_13) || cx.module.calls().any(is_later);
    !cx.dialect().is_old() && !has_moved_on
}
