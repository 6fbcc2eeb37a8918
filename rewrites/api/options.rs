//! What the user asks of a migration.

use std::path::PathBuf;

use crate::Providers;
use std::sync::Arc;

use crate::recipes::Recipes;
use crate::schema::Supplied;
use crate::state::State;

/// The oldest release that the result must run on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Target {
    /// Terraform 0.12.31.
    #[default]
    V0_12,
    /// Terraform 0.13.7.
    V0_13,
    /// Terraform 1.x and OpenTofu.
    V1,
}

/// The release that the code was written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// Decide for each module.
    #[default]
    Auto,
    V0_11,
    /// 0.12 or later.
    V0_12,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub target: Target,
    pub from: Origin,
    /// The providers to take to a later major release. It has an effect only with `Target::V1`.
    pub providers: Providers,
    /// Also rewrite what the releases that `providers` chooses deprecate.
    pub modernize: bool,
    /// Run these rules, and those that keep 0.11's meaning. Empty means all; a name that no rule has is passed over.
    pub only: Vec<String>,
    pub skip: Vec<String>,
    /// Do not write findings into the files.
    pub no_todos: bool,
    /// Count on no `Assumption`: write the form that is right either way, or report the place.
    pub assume_nothing: bool,
    /// The input is one file of a module whose other files are not at hand.
    pub fragment: bool,
    /// Resolved paths of tfvars files that were written for 0.11. Where the module of one is already migrated, these
    /// files alone are changed, and `from` does not apply to the module.
    pub values_only: Vec<PathBuf>,
    /// Copy the downloaded modules into this folder, an absolute path without links, and migrate them with their callers.
    /// Make the groups with `group_for`.
    pub vendor: Option<std::path::PathBuf>,
    /// Point the calls of these git sources at other refs.
    pub module_refs: Vec<crate::ModuleRef>,
    /// The caller has looked for every state, and imports into them itself, so no `import` block is written.
    pub carries_states: bool,
    pub(crate) schemas: Supplied,
    pub(crate) recipes: Recipes,
    /// The states of each root module, by its folder.
    pub(crate) states: rustc_hash::FxHashMap<PathBuf, Vec<Arc<State>>>,
    /// Do not format a file afresh that passed `terraform fmt`. A rule's own tests set this, to see that rule alone.
    pub(crate) no_formatting: bool,
}

impl Options {
    /// Adds the output of `terraform providers schema -json`, which wins over the embedded schemas.
    /// Its memory is kept until the process ends. An error means that the text is not such output.
    pub fn add_schemas(&mut self, json: &str) -> std::io::Result<()> {
        Ok(self.schemas.add(json)?)
    }

    /// Adds the output of `terraform state pull` for one workspace of the root module in `root`, a resolved path.
    /// Messages call the state `label`, and never quote it. An error says why the text is not such output.
    pub fn add_state(&mut self, root: PathBuf, label: &str, json: &str) -> std::io::Result<()> {
        let state = State::read(label, json).map_err(std::io::Error::other)?;
        self.states.entry(root).or_default().push(Arc::new(state));
        Ok(())
    }

    /// Like `add_state`, for a state against which the migrated code plans no change. That settles its imports.
    pub fn add_carried_state(&mut self, root: PathBuf, label: &str, json: &str) -> std::io::Result<()> {
        let mut state = State::read(label, json).map_err(std::io::Error::other)?;
        state.is_carried = true;
        self.states.entry(root).or_default().push(Arc::new(state));
        Ok(())
    }

    /// Says that a root has a state that is not at hand, so that its other states settle nothing.
    pub fn add_unknown_state(&mut self, root: PathBuf, label: &str) {
        self.states.entry(root).or_default().push(Arc::new(State::unknown(label)));
    }

    /// In a rule's example or test, a `.tfstate` file stands for `--state`.
    pub(crate) fn with_states_of<'f>(mut self, files: impl Iterator<Item = (&'f PathBuf, &'f String)>) -> Self {
        for (path, json) in files.filter(|(path, _)| path.extension().is_some_and(|ending| ending == "tfstate")) {
            let (root, label) = (path.with_file_name(""), path.file_name().unwrap_or_default().to_string_lossy());
            self.add_state(root, &label, json).expect("an example has a valid state");
        }
        self
    }

    pub(crate) fn skips(&self, rule: &str) -> bool {
        self.skip.iter().any(|name| name == rule)
    }

    pub(crate) fn asks_for(&self, rule: &str) -> bool {
        !self.skips(rule) && (self.only.is_empty() || self.only.iter().any(|name| name == rule))
    }
}
