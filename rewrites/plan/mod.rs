//! Explains a plan: which attributes really change, where the code sets them, and what may be the cause.
//!
//! Any value in a plan may be a secret, and 0.12 marks none, so no value ever leaves this module.

mod assumptions;
mod causes;
mod differences;
mod document;
mod harmless;
mod lines;
mod locate;
mod sensitive;

use std::path::{Path, PathBuf};

use self::document::Plan;
use crate::engine::{self, Snapshot};
use crate::pass::Pipeline;
use crate::{Files, Options, Origin, Position};

/// What a plan would do.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PlanReport {
    /// What is created, destroyed or given another value. Replacements and their causes come first.
    pub changes: Vec<PlannedChange>,
    /// The root module's outputs that get another value, which other roots then read.
    pub outputs: Vec<PlannedChange>,
    /// Those that are new, or that keep their text and change their type, as from `"80"` to `80`.
    pub harmless_outputs: Vec<PlannedChange>,
    /// Updates in place that change no value, or only fill in a default that is known to be harmless.
    pub harmless_updates: usize,
    pub moves: usize,
    pub imports: usize,
    /// Resources that leave the state and are not destroyed.
    pub forgotten: usize,
    /// False if the plan leaves resources out, as after `-target`.
    pub is_complete: bool,
}

/// One attribute that changes, or a whole resource.
#[derive(Debug)]
#[non_exhaustive]
pub struct PlannedChange {
    /// `replace`, `destroy`, `create` or `update`.
    pub action: &'static str,
    /// The instance, such as `module.app.aws_instance.web[0]`, or `output.name`.
    pub address: String,
    /// One line: what changes, in what way, and any TODO or assumption that the value passes. It holds no value.
    pub message: String,
    /// The file that sets it, or else the root module's folder.
    pub path: PathBuf,
    pub position: Option<Position>,
}

pub(crate) fn explain(pipeline: &Pipeline, files: &dyn Files, root: &Path, json: &str) -> Result<PlanReport, String> {
    let plan = Plan::parse(json)?;
    let groups = crate::group(files, &[root.to_owned()]);
    let group = groups.first().ok_or_else(|| no_root_module(root))?;
    // Terraform has planned this code, so it is not 0.11's.
    let options = Options { from: Origin::V0_12, ..Options::default() };
    engine::inspect(pipeline, files, group, &options, |snapshot| {
        check_root(snapshot, &plan)?;
        lines::report(snapshot, &plan, &options.recipes)
    })
}

/// The code of another root would put every change in the wrong place, or take it for a default.
fn check_root(snapshot: &Snapshot<'_>, plan: &Plan<'_>) -> Result<(), String> {
    let root = &snapshot.analysis.model.modules[0];
    if let Some((_, problem)) = snapshot
        .failures
        .iter()
        .find(|(module, problem)| *module == root.id && !problem.path.to_string_lossy().contains(".tfvars"))
    {
        return Err(format!("{}: {}", problem.path.display(), problem.message));
    }
    if root.configuration().all(|file| file.root.children().len() == 0) {
        return Err(no_root_module(&root.outline.folder));
    }
    let planned = plan.arguments();
    let is_declared = |address: &String| locate::resource(&snapshot.analysis.model, address).is_some();
    match planned.is_empty() || planned.keys().any(is_declared) {
        true => Ok(()),
        false => {
            Err(format!("it is not a plan of {}, which declares none of its resources", root.outline.folder.display()))
        }
    }
}

#[cfg(test)]
mod tests;

fn no_root_module(folder: &Path) -> String {
    format!("{} holds no root module; give the folder that was planned as PATH", folder.display())
}
