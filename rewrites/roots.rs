//! The root modules of a group, as a runbook has to know them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::engine::Snapshot;
use crate::legacy::terragrunt;
use crate::model::{Module, provider_name};
use crate::schema::facts;
use crate::syntax::Node;
use crate::syntax::views::BlockKind;
use crate::{Files, Group};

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
    /// While the code is 0.11's, its `backend` block, with which 0.11 can still reach the state afterwards.
    Remote { old_block: Option<String> },
}

pub(crate) fn root_modules(snapshot: &Snapshot<'_>, files: &dyn Files, group: &Group) -> Vec<RootModule> {
    let model = &snapshot.analysis.model;
    let roots = model
        .modules
        .iter()
        .take(group.folders().count())
        .filter(|module| module.may_be_root() && module.top_level().next().is_some());
    let describe = |root| {
        let tree = model.reachable([root]);
        let is_old = snapshot.analysis.dialect(root).is_old();
        RootModule {
            takes_old_values: is_old && root.is_root() && root.blocks(BlockKind::Variable).next().is_some(),
            folder: root.outline.folder.clone(),
            backend: backend(root, is_old),
            providers: providers(&tree),
            reads: Vec::new(),
            own_reads: BTreeMap::new(),
            uses_terragrunt: uses_terragrunt(files, root),
        }
    };
    roots.map(describe).collect()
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
