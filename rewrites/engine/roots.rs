//! The root modules of a group, as a runbook has to know them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::analysis::Dialect;
use crate::engine::Snapshot;
use crate::legacy::terragrunt;
use crate::model::{Address, Model, Module, provider_name};
use crate::schema::facts;
use crate::state::Writer;
use crate::syntax::Node;
use crate::syntax::views::BlockKind;
use crate::{Files, Group, Options};

/// A module that nothing in its group calls, so that Terraform may be run in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RootModule {
    pub folder: PathBuf,
    pub backend: Backend,
    /// The source of each provider that it or a module below it uses, by local name, if the source is known.
    pub providers: BTreeMap<String, String>,
    /// The folders of the root modules whose states it reads.
    pub reads: Vec<PathBuf>,
    /// Those of them that it reads itself, and not through a module, by the name of the `terraform_remote_state`.
    pub own_reads: BTreeMap<String, PathBuf>,
    /// For each remote state whose root the code does not show, as with a partial backend, the outputs read from it.
    pub unplaced_reads: Vec<BTreeSet<String>>,
    pub outputs: BTreeSet<String>,
    /// The folders of the modules below it that have a backend or a state, as if Terraform were run in them too.
    pub called_roots: Vec<PathBuf>,
    /// Terragrunt runs it, and gives it its backend and its variables.
    pub uses_terragrunt: bool,
    /// It is 0.11 code with variables and a provider or backend, so any tfvars file for it is in 0.11's language.
    pub takes_old_values: bool,
}

/// Where a root module keeps its states.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The default workspace's file and the folder of the other workspaces, as the code gives them.
    Local { state: String, workspaces: String },
    /// While the code or the state is 0.11's, its `backend` block, with which 0.11 can still reach the state afterwards.
    Remote { old_block: Option<String> },
}

pub(crate) fn root_modules(snapshot: &Snapshot<'_>, files: &dyn Files, group: &Group) -> Vec<RootModule> {
    let model = &snapshot.analysis.model;
    let roots = model
        .modules
        .iter()
        .take(group.folders().count())
        .filter(|module| module.may_be_root() && module.top_level().next().is_some());
    let is_run = |module: &&&Module<'_>| {
        let has_local_state = || files.resolve(&module.outline.folder.join("terraform.tfstate")).is_some();
        module.outline.download.is_none() && (module.has_backend() || module.has_states() || has_local_state())
    };
    let describe = |root| {
        let tree = model.reachable([root]);
        let is_old = snapshot.analysis.dialect(root).is_old();
        let read_by = |data| model.roots_read_by(data).map(|read| read.outline.folder.clone());
        let remote_states = || tree.iter().flat_map(|module| module.remote_states());
        let unplaced = remote_states().filter(|data| read_by(*data).next().is_none());
        let own_read = |data: Node<'_>, folders: Vec<PathBuf>| {
            // Such a path names one workspace, whatever the block's `workspace` says.
            let names_workspace = data.text().contains("terraform.tfstate.d");
            let [folder] = <[PathBuf; 1]>::try_from(folders).ok().filter(|_| !names_workspace)?;
            Some((data.as_block()?.type_and_name()?.1.to_owned(), folder))
        };
        let has_old_state = root.states().any(|state| state.writer == Some(Writer::Old));
        RootModule {
            takes_old_values: is_old && root.is_root() && root.blocks(BlockKind::Variable).next().is_some(),
            folder: root.outline.folder.clone(),
            backend: backend(
                root,
                has_old_state || matches!(snapshot.analysis.dialect(root), Dialect::Old | Dialect::HalfMigrated),
            ),
            providers: providers(&tree),
            reads: remote_states().flat_map(read_by).collect(),
            own_reads: root.remote_states().filter_map(|data| own_read(data, read_by(data).collect())).collect(),
            unplaced_reads: unplaced.map(|data| outputs_read(model, data)).collect(),
            outputs: root.blocks(BlockKind::Output).filter_map(|output| Some(output.first_label()?.into())).collect(),
            called_roots: tree[1..].iter().filter(is_run).map(|module| module.outline.folder.clone()).collect(),
            uses_terragrunt: uses_terragrunt(files, root),
        }
    };
    roots.map(describe).collect()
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

fn outputs_read<'a>(model: &Model<'a>, data: Node<'a>) -> BTreeSet<String> {
    let references = Address::declared_by(data).map_or(&[][..], |own| model.module_of(data).references(own));
    references.iter().filter_map(|reference| Some(reference.remote_output()?.name().to_owned())).collect()
}

/// Terragrunt is run in the module's folder, or in one whose `source` names the module.
fn uses_terragrunt(files: &dyn Files, root: &Module<'_>) -> bool {
    let mut folders = root.values_files().filter_map(|file| file.path.parent()).chain([root.outline.folder.as_path()]);
    folders.any(|folder| terragrunt::drives(files, folder))
}

fn backend(root: &Module<'_>, is_old: bool) -> Backend {
    let items = root.blocks(BlockKind::Terraform).flat_map(|settings| settings.items());
    // An override file comes last, and wins.
    let block = items.filter(|item| item.block_kind() == BlockKind::Backend || item.is_named("cloud")).last();
    let setting = |name, default: &str| {
        block.and_then(|block| block.argument(name)?.literal()).map_or(default.to_owned(), Into::into)
    };
    match block {
        Some(block) if block.first_label() != Some("local") => {
            Backend::Remote { old_block: is_old.then(|| block.text().to_owned()) }
        }
        _ => Backend::Local {
            state: setting("path", "terraform.tfstate"),
            workspaces: setting("workspace_dir", "terraform.tfstate.d"),
        },
    }
}

/// What the code declares comes before what is known of a name, and a caller before the modules that it calls.
fn providers(tree: &[&Module<'_>]) -> BTreeMap<String, String> {
    let entries = tree.iter().flat_map(|module| module.required_providers()).flat_map(Node::items);
    let declared = entries.filter_map(|entry| Some((entry.name(), entry.argument("source")?.literal()?.into_owned())));
    let blocks = tree.iter().flat_map(|module| module.blocks(BlockKind::Provider).chain(module.resources_and_data()));
    let known = blocks.filter_map(provider_name).filter_map(|name| Some((name, facts::provider_source(name)?.into())));
    let mut providers = BTreeMap::new();
    for (name, source) in declared.chain(known) {
        providers.entry(name.to_owned()).or_insert(source);
    }
    providers
}
