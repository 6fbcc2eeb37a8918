//! The root modules of a group, with what the tree shows of how Terraform is run in each.

use std::path::PathBuf;

use serde_json::{Map, Value};

use crate::engine::Snapshot;
use crate::legacy::terragrunt;
use crate::model::{Module, Role};
use crate::pass::{Context, Progress};
use crate::rules::backends::{self, reach};
use crate::syntax::Node;
use crate::syntax::views::BlockKind;
use crate::{Access, Files, Group, Options};

/// A module in which Terraform may be run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RootModule {
    pub folder: PathBuf,
    /// Another module calls it, though it has a backend or a state of its own.
    pub is_called: bool,
    /// `None` if it has no `backend` or `cloud` block.
    pub backend: Option<Backend>,
    /// Its tfvars files that Terraform reads only with `-var-file`.
    pub var_files: Vec<PathBuf>,
    /// The environments that the tree's scripts run it in.
    pub scripted_runs: Vec<super::ScriptedRun>,
    /// Its own folder, and those of the modules below it.
    pub modules: Vec<PathBuf>,
    /// The folders of the root modules whose states it reads, as far as the code shows them.
    pub reads: Vec<PathBuf>,
    /// The names of its own `terraform_remote_state` blocks.
    pub remote_states: Vec<String>,
    /// Terragrunt runs it, and gives it its backend and its variables.
    pub uses_terragrunt: bool,
    /// It is 0.11 code with variables and a provider or backend, so any tfvars file for it is in 0.11's language.
    pub takes_old_values: bool,
}

/// Where a root module keeps its states. The block may hold credentials.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Backend {
    /// Such as `s3`, or `cloud` for that block.
    pub kind: String,
    pub text: String,
    /// The settings in the block that are strings.
    pub settings: Map<String, Value>,
    /// The block alone says where the states are.
    pub is_complete: bool,
    pub files: Vec<BackendFile>,
}

/// A file that has settings for a backend, and nothing else.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BackendFile {
    pub path: PathBuf,
    /// No other root module may be meant to have it.
    pub is_own: bool,
    /// With the block it says where a state is, unlike a file that has only the region or the credentials.
    pub names_a_state: bool,
}

pub(crate) fn root_modules(
    snapshot: &Snapshot<'_>,
    files: &dyn Files,
    group: &Group,
    options: &Options,
) -> Vec<RootModule> {
    let model = &snapshot.analysis.model;
    let is_run = |module: &&Module<'_>| {
        module.top_level().next().is_some()
            && (module.may_be_root() || module.has_backend() || module.outline.has_local_state)
    };
    let describe = |root| {
        let cx = Context::new(&backends::PASS, root, Progress::default(), &snapshot.analysis, options, files);
        let (tree, backend) = (model.reachable([root]), backend(&cx));
        let is_for_backend =
            |path: &PathBuf| backend.iter().flat_map(|backend| &backend.files).any(|file| file.path == *path);
        let named_values =
            root.values_files().filter(|file| file.role == Role::OtherValues).map(|file| file.path.to_owned());
        let read = tree.iter().flat_map(|module| module.remote_states()).flat_map(|data| model.roots_read_by(data));
        let is_old = snapshot.analysis.dialect(root).is_old();
        RootModule {
            folder: root.outline.folder.clone(),
            is_called: !root.may_be_root(),
            var_files: named_values
                .filter(|path| !is_for_backend(path) && files.access(path) != Access::Excluded)
                .collect(),
            scripted_runs: super::scripted::runs(files, root, backend.as_ref().map_or("", |backend| &backend.kind)),
            backend,
            modules: tree.iter().map(|module| module.outline.folder.clone()).collect(),
            reads: read.map(|module| module.outline.folder.clone()).collect(),
            remote_states: root
                .remote_states()
                .filter_map(|data| Some(data.as_block()?.type_and_name()?.1.into()))
                .collect(),
            uses_terragrunt: uses_terragrunt(files, root),
            takes_old_values: is_old && root.is_root() && root.blocks(BlockKind::Variable).next().is_some(),
        }
    };
    model.modules.iter().take(group.folders().count()).filter(is_run).map(describe).collect()
}

pub(crate) fn check_states(snapshot: &Snapshot<'_>, options: &Options) -> Result<(), String> {
    let model = &snapshot.analysis.model;
    // A module that cannot be read seems to declare nothing, and gets an error of its own.
    for root in model.modules.iter().filter(|_| snapshot.failures.is_empty()) {
        let mut states = options.states.get(&root.outline.folder).into_iter().flatten();
        if let Some(reason) = states.find_map(|state| model.state_mismatch(root, state)) {
            return Err(format!("{}: {reason}", root.outline.folder.display()));
        }
    }
    Ok(())
}

/// Terragrunt is run in the module's folder, or in one whose `source` names the module.
fn uses_terragrunt(files: &dyn Files, root: &Module<'_>) -> bool {
    let mut folders = root.values_files().filter_map(|file| file.path.parent()).chain([root.outline.folder.as_path()]);
    folders.any(|folder| terragrunt::drives(files, folder))
}

fn backend(cx: &Context<'_, '_>) -> Option<Backend> {
    let items = cx.module.blocks(BlockKind::Terraform).flat_map(|settings| settings.items());
    // An override file comes last, and wins.
    let block = items.filter(|item| item.block_kind() == BlockKind::Backend || item.is_named("cloud")).last()?;
    let kind = block.first_label().unwrap_or("cloud");
    let setting = |item: Node<'_>| Some((item.name().to_owned(), item.value().literal()?.into()));
    let files = reach::settings_files(cx, kind, block)
        .into_iter()
        .filter(|(path, ..)| cx.files().access(path) != Access::Excluded);
    Some(Backend {
        kind: kind.to_owned(),
        text: block.text().to_owned(),
        settings: block.items().filter_map(setting).collect(),
        is_complete: reach::is_complete(kind, block),
        files: files.map(|(path, is_own, names_a_state)| BackendFile { path, is_own, names_a_state }).collect(),
    })
}
