//! What the command has to know to carry states: the root modules, and what each state needs. Nothing here runs Terraform.

mod absolute_paths;
mod imports;
mod roots;
mod scripted;

use std::path::Path;

pub use self::absolute_paths::replace_in_absolute_paths;
pub use self::imports::imports_for;
pub use self::roots::{Backend, BackendFile, RootModule};
pub(crate) use self::roots::{check_states, root_modules};
pub use self::scripted::ScriptedRun;
use crate::{Files, Options, Origin, PulledState, StateAction};

/// What one state needs before Terraform can load it with the migrated root module in `folder`, a resolved path.
/// After a `Move`, ask again: the other actions have the names from before it.
pub fn steps_for(files: &dyn Files, folder: &Path, options: &Options, state: &PulledState) -> Vec<StateAction> {
    let states = [(folder.to_owned(), vec![state.state.clone()])].into_iter().collect();
    let only = vec![crate::rules::STATE_STEPS.into()];
    let (from, providers) = (Origin::V0_12, crate::Providers::default());
    let options = Options { from, providers, only, skip: Vec::new(), vendor: None, states, ..options.clone() };
    let groups = crate::group(files, &[folder.to_owned()]);
    let notes = groups.iter().flat_map(|group| crate::migrate(files, group, &options).notes);
    notes.flat_map(|note| note.steps).map(|step| step.action).collect()
}

/// The settings that tell a backend's states apart, such as `bucket` and `key`, if tflift knows the backend.
pub fn settings_that_name_a_state(backend: &str) -> Option<&'static [&'static str]> {
    crate::model::naming_settings(backend)
}
