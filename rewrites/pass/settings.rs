//! Finds where a module's `terraform` settings go, and what they say of its age.

use crate::model::Module;
use crate::model::version::Version;
use crate::pass::prelude::*;

/// The `terraform` block that a new setting can be added to.
pub(crate) fn block<'a>(cx: &Context<'_, 'a>) -> Option<Block<'a>> {
    let own = || {
        cx.module.blocks(BlockKind::Terraform).filter(|block| cx.is_own(*block) && !cx.model.file_of(*block).is_json)
    };
    // A block with a `backend` is the last choice: its file is often generated, or kept out of version control.
    own()
        .find(|block| block.item("required_version").is_some())
        .or_else(|| own().find(|block| block.items_of(BlockKind::Backend).next().is_none()))
}

/// A new `terraform` block that holds one setting.
pub(crate) fn new_block(cx: &Context<'_, '_>, setting: Code) -> Option<Edit> {
    Some(Edit::append_block(cx.settings_file()?.root.tree, code!["terraform {\n", setting, "\n}"]))
}

/// Whether the module says that it runs only on this release or later ones.
pub(crate) fn requires(cx: &Context<'_, '_>, version: Version) -> bool {
    cx.module.required_version().is_some_and(|allowed| allowed.lowest >= version)
}

/// Whether the module is newer code whose root runs on 0.13 or later, by the root's lock file or `required_version`.
/// Such a module works as it is, whatever it declares itself.
pub(crate) fn is_called_from_0_13(cx: &Context<'_, '_>) -> bool {
    let root = cx.model.root_of(cx.module);
    let is_for_0_13 = root.required_version().is_some_and(|allowed| allowed.lowest >= Version::V0_13);
    let is_newer = matches!(cx.dialect(), Dialect::New | Dialect::Unclear);
    is_newer && !cx.module.may_be_root() && (root.outline.has_lock_file || is_for_0_13)
}

/// Whether a release before `version` may be what last ran the module, by its own code and that of its roots.
pub(crate) fn may_have_run_before(cx: &Context<'_, '_>, version: Version) -> bool {
    let is_before = |module: &Module<'_>| module.outline.first_release < version;
    let roots = cx.model.instances(cx.module).iter().map(|instance| &cx.model.modules[instance.root]);
    is_before(cx.module) && (cx.dialect().is_old() || cx.module.may_be_root() || roots.clone().any(is_before))
}

/// Whether this run is migrating the module, or it says that it is for a release before `version`.
pub(crate) fn is_behind(cx: &Context<'_, '_>, version: Version) -> bool {
    let is_declared = cx.module.required_version().is_some();
    (cx.progress.is_touched || is_declared) && !requires(cx, version)
}

/// Whether the module may be as `terraform 0.12upgrade` left it, mistakes included. A lock file, a floor of 0.13 or
/// a later function such as `one()` shows that it has been run since, so that `[var.zones]` is meant as written.
pub(crate) fn may_be_fresh_from_upgrade(cx: &Context<'_, '_>) -> bool {
    let is_later =
        |call: Call<'_>| matches!(call.name(), "optional" | "one" | "alltrue" | "anytrue" | "startswith" | "endswith");
    let has_moved_on =
        cx.module.outline.has_lock_file || requires(cx, Version::V0_13) || cx.module.function_calls().any(is_later);
    !cx.dialect().is_old() && !has_moved_on
}
