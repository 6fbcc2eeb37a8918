//! The core of tflift: text in, text and findings out. It never prints or writes.
//!
//! ```
//! use std::path::PathBuf;
//!
//! let files = tflift::MemoryFiles::from_iter([("/app/main.tf", r#"output "half" { value = "${7 / 2}" }"#)]);
//! let groups = tflift::group(&files, &[PathBuf::from("/app")]);
//! let migration = tflift::migrate(&files, &groups[0], &tflift::Options::default());
//! assert_eq!(migration.changes[0].after, r#"output "half" { value = floor(7 / 2) }"#);
//! ```

mod analysis;
mod api;
mod carry;
mod engine;
#[cfg(fuzzing)]
pub mod fuzzing;
mod legacy;
mod model;
mod pass;
mod plan;
mod recipes;
mod rules;
mod schema;
mod scripts;
mod state;
mod syntax;
mod upgrade;

use std::path::{Path, PathBuf};

pub use api::assumption::Assumption;
pub use api::files::{Access, Files, MemoryFiles, Protection};
pub use api::git_source::{ModuleRef, Repository};
pub use api::options::{Options, Origin, Target};
pub use api::outcome::{Assumed, Change, FileCopy, Finding, Migration, Note, Position, Problem, Wait};
pub use api::provider_choice::{InvalidProviders, Providers};
pub use api::state_step::{StateAction, StateStep};
pub use carry::{
    Backend, BackendFile, RootModule, ScriptedRun, imports_for, replace_in_absolute_paths, settings_that_name_a_state,
    steps_for,
};
pub use engine::Group;
pub use plan::{PlanReport, PlannedChange};
pub use rules::backends::reach::backend_settings_for_0_11;
pub use rules::catalogue::{Rule, rules};
pub use scripts::may_be_tooling;
pub use state::{Import, PulledState, RemoteRead};

/// Groups the modules in these folders, which must be resolved paths. The order is fixed.
pub fn group(files: &dyn Files, folders: &[PathBuf]) -> Vec<Group> {
    engine::group(rules::PIPELINE.wrapper, files, folders)
}

/// Like `group`, and joins the groups that these options tie together. With `Options::vendor` those are all that have
/// downloads, so that each is copied once. Otherwise they are a caller and what it calls in another clone, if that
/// clone's working tree is as the called ref has it.
pub fn group_for(files: &dyn Files, folders: &[PathBuf], options: &Options) -> Vec<Group> {
    match options.vendor {
        Some(_) => engine::join_for_vendoring(files, group(files, folders)),
        None => engine::link(&rules::PIPELINE, files, group(files, folders), options),
    }
}

/// Migrates a group of modules. One that cannot be migrated is left alone, and the others go on.
pub fn migrate(files: &dyn Files, group: &Group, options: &Options) -> Migration {
    engine::migrate(&rules::PIPELINE, files, group, options)
}

/// The root modules of a group, as their code is now. Ask before the group's changes are written.
pub fn root_modules(files: &dyn Files, group: &Group, options: &Options) -> Vec<RootModule> {
    engine::inspect(&rules::PIPELINE, files, group, options, |snapshot| {
        carry::root_modules(snapshot, files, group, options)
    })
}

/// Fails if a state in the options cannot be that of its module in this group. Ask before migrating the group.
pub fn check_states(files: &dyn Files, group: &Group, options: &Options) -> std::io::Result<()> {
    if !group.folders().any(|folder| options.states.contains_key(folder)) {
        return Ok(());
    }
    engine::inspect(&rules::PIPELINE, files, group, &Options::default(), |snapshot| {
        carry::check_states(snapshot, options).map_err(std::io::Error::other)
    })
}

/// Explains the output of `terraform show -json` for a plan of the root module in `folder`, a resolved path.
/// An error means that the text is no such plan, or that the module cannot be read.
pub fn explain_plan(files: &dyn Files, folder: &Path, json: &str) -> std::io::Result<PlanReport> {
    plan::explain(&rules::PIPELINE, files, folder, json).map_err(std::io::Error::other)
}
