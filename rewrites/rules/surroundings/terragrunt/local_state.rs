//! Keeps a local state out of `.terragrunt-cache`, where today's Terragrunt runs Terraform, and which people delete.

use std::path::Path;

use crate::legacy::terragrunt::Unit;
use crate::model::backend_block;
use crate::rules::prelude::*;

/// The settings that keep the states of a folder with no backend beside its code, where they are now.
pub(super) const IN_PLACE: &str = r#"# Terragrunt runs Terraform in a copy of this folder, so the state needs a path that leads back here.
remote_state {
backend = "local"
generate = {
path = "terragrunt_backend.tf"
if_exists = "overwrite_terragrunt"
}
config = {
path = "${get_terragrunt_dir()}/terraform.tfstate"
workspace_dir = "${get_terragrunt_dir()}/terraform.tfstate.d"
}
}
"#;

pub(super) enum LocalState {
    /// The unit has no backend and ran in its own folder, so `IN_PLACE` is exact.
    BesideTheCode,
    /// A person has to give it a path, for this reason.
    InTheCopy(&'static str),
}

/// `None` if the unit's state is elsewhere, or if the tree does not show where it is.
pub(super) fn of(cx: &Context<'_, '_>, unit: &Unit<'_>) -> Option<LocalState> {
    let is_relative = |path: Option<String>| !path.is_some_and(|path| Path::new(&path).is_absolute());
    if let Some(state) = unit.remote_state() {
        let path = state.item("config").and_then(|config| config.argument("path")).and_then(|path| unit.text(path));
        let is_local = state.argument("backend").is_some_and(|backend| backend.name() == "local");
        return (is_local && is_relative(path))
            .then_some(LocalState::InTheCopy("its `remote_state` has no absolute `path`"));
    }
    let code = if unit.source().is_some() { unit.source_folder()? } else { unit.folder.clone() };
    if !unit.is_complete() || code != cx.module.outline.folder || cx.module.top_level().next().is_none() {
        return None;
    }
    match backend_block(cx.module.top_level()) {
        None if unit.source().is_none() => Some(LocalState::BesideTheCode),
        None => Some(LocalState::InTheCopy("it has no backend")),
        Some(backend) => {
            let path = backend.argument("path").and_then(Node::literal).map(String::from);
            (backend.first_label() == Some("local") && is_relative(path))
                .then_some(LocalState::InTheCopy("its `backend \"local\"` has no absolute `path`"))
        }
    }
}
