//! Which root module's state each `terraform_remote_state` reads, where both are in the group.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::flow::UNKNOWN;
use super::{Address, Model, Module, Reference};
use crate::api::files::without_dots;
use crate::syntax::views::{BlockKind, Step};
use crate::syntax::{Kind, Node};

/// How many states one `terraform_remote_state` block is taken to name.
const MOST_LOCATIONS: usize = 200;

/// Where a root module's states are kept. All its workspaces have the one location.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StateLocation {
    File(PathBuf),
    /// The type of the backend, then the settings that name the state, such as the bucket and the key.
    Remote(Vec<String>),
}

/// The strings in a file for `-backend-config`.
pub(crate) type BackendSettings = FxHashMap<String, String>;

pub(crate) struct RootLocations {
    of_block: Option<StateLocation>,
    of_files: Vec<StateLocation>,
}

/// The roots that keep a state at each location.
pub(crate) struct StateOwners<R> {
    /// By the last part of the key, which is all that a reader may show. A local state has none.
    by_name: FxHashMap<String, FxHashMap<StateLocation, Vec<R>>>,
    /// The roots whose block leaves the location to a file, as a reader leaves it to a variable.
    partial: BTreeSet<R>,
}

impl<R: Copy + Ord> StateOwners<R> {
    pub fn new(all: impl IntoIterator<Item = (R, RootLocations)>) -> Self {
        let mut owners = Self { by_name: FxHashMap::default(), partial: BTreeSet::new() };
        for (root, RootLocations { of_block, of_files }) in all {
            owners.partial.extend(of_block.is_none().then_some(root));
            for location in of_block.into_iter().chain(of_files) {
                owners
                    .by_name
                    .entry(Self::name(&location).to_owned())
                    .or_default()
                    .entry(location)
                    .or_default()
                    .push(root);
            }
        }
        owners
    }

    fn name(location: &StateLocation) -> &str {
        let StateLocation::Remote(settings) = location else { return "" };
        settings.last().and_then(|key| key.rsplit('/').next()).unwrap_or_default()
    }

    /// The roots that keep their state at a location. A key that the tree shows only in part, such as
    /// `"${var.stage}/network.tfstate"`, has to fit exactly one of the roots that `is_near` accepts.
    pub fn at(&self, location: &StateLocation, is_near: impl Fn(&R) -> bool) -> Option<Vec<R>> {
        let named = self.by_name.get(Self::name(location))?;
        named.get(location).cloned().or_else(|| {
            location.known_ending()?;
            let fitting = named.iter().filter(|(own, _)| location.may_be(own)).flat_map(|(_, roots)| roots);
            let roots = BTreeSet::from_iter(fitting.copied().filter(is_near));
            (roots.len() == 1 && roots.is_subset(&self.partial)).then(|| Vec::from_iter(roots))
        })
    }
}

/// The settings that together name a state.
pub(crate) fn naming_settings(backend: &str) -> Option<&'static [&'static str]> {
    Some(match backend {
        "s3" | "oss" => &["bucket", "key"],
        "gcs" => &["bucket", "prefix"],
        "azurerm" | "azure" => &["storage_account_name", "container_name", "key"],
        "consul" | "local" => &["path"],
        "http" => &["address"],
        "remote" => &["organization", "workspaces"],
        "atlas" => &["name"],
        _ => return None,
    })
}

/// The value of a naming setting in a `backend` block or a `config` map.
fn setting<'a>(settings: Node<'a>, name: &str) -> Option<Node<'a>> {
    let value = settings.argument(name)?;
    let inner = value.sole_child().filter(|_| value.is(Kind::Tuple)).unwrap_or(value);
    if name == "workspaces" { inner.argument("name").or(inner.argument("prefix")) } else { Some(value) }
}

/// Whether a setting may be left out, and is then empty.
fn is_optional(name: &str) -> bool {
    name == "prefix"
}

impl StateLocation {
    /// The locations that a root's `backend` block gives, or the lack of one. Where the block leaves settings out, each
    /// file that has them gives one.
    pub fn of_root(folder: &Path, backend: Option<Node<'_>>, files: &[BackendSettings]) -> RootLocations {
        let with = |file: Option<&BackendSettings>| {
            let setting = |name: &str| match setting(backend?, name) {
                _ if let Some(value) = file.and_then(|file| file.get(name)) => Some(value.clone()),
                Some(value) => Some(value.literal()?.into_owned()),
                None => is_optional(name).then(String::new),
            };
            match backend.and_then(Node::first_label).unwrap_or("local") {
                "local" => Some(Self::file(folder, &setting("path").unwrap_or("terraform.tfstate".into()))),
                kind => {
                    let settings = naming_settings(kind)?.iter().map(|name| setting(name));
                    [Some(kind.to_owned())].into_iter().chain(settings).collect::<Option<_>>().map(Self::Remote)
                }
            }
        };
        RootLocations { of_block: with(None), of_files: files.iter().map(Some).filter_map(with).collect() }
    }

    /// What the tree shows of the last part of the key, such as `/network.tfstate` for `"${var.stage}/network.tfstate"`.
    /// `None` if that could be any root's.
    fn known_ending(&self) -> Option<&str> {
        let Self::Remote(settings) = self else { return None };
        let key = settings.last()?;
        let ending = key.rsplit(UNKNOWN).next()?;
        let name = ending.trim_end_matches(".tfstate").trim_end_matches("terraform");
        (name.contains(char::is_alphanumeric) && (ending.starts_with('/') || ending == key)).then_some(ending)
    }

    /// Whether this is the other location with some values in place of what the tree does not show.
    fn may_be(&self, other: &Self) -> bool {
        let fits =
            |(pattern, text): (&String, &String)| match pattern.split_once(UNKNOWN).zip(pattern.rsplit_once(UNKNOWN)) {
                Some(((start, _), (_, end))) => text.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
                None => pattern == text,
            };
        matches!((self, other), (Self::Remote(own), Self::Remote(others)) if own.iter().zip(others).all(fits))
    }

    /// A state file need not exist yet, so its path is resolved as text.
    fn file(folder: &Path, path: &str) -> Self {
        let resolved = without_dots(&folder.join(path));
        // `net/terraform.tfstate.d/prod/terraform.tfstate` belongs to the root in `net`.
        let workspaces = resolved.ancestors().nth(2).filter(|above| above.ends_with("terraform.tfstate.d"));
        Self::File(workspaces.map_or(resolved.clone(), |above| above.with_file_name("terraform.tfstate")))
    }
}

/// The `backend` block among the top-level blocks of a module. An override file comes last, and wins.
pub(crate) fn backend_block<'a>(top_level: impl Iterator<Item = Node<'a>>) -> Option<Node<'a>> {
    let settings = top_level.filter(|block| block.block_kind() == BlockKind::Terraform);
    settings.flat_map(|block| block.items_of(BlockKind::Backend)).last()
}

/// For a root and the name of one of its outputs, the steps that read that output. With `""`, each `.outputs` that is
/// passed on whole.
pub(super) type RemoteReads<'a> = FxHashMap<(usize, &'a str), Vec<Step<'a>>>;

impl<'a> Reference<'a> {
    /// The `.vpc` of `data.terraform_remote_state.net.vpc`, or of `data.terraform_remote_state.net.outputs.vpc`.
    pub fn remote_output(self) -> Option<Step<'a>> {
        let step = self.attribute().filter(|_| matches!(self.address, Address::Data("terraform_remote_state", _)))?;
        if step.is_named("outputs") { step.next().filter(|next| next.is_dot()) } else { Some(step) }
    }
}

impl<'a> Module<'a> {
    /// Its `data "terraform_remote_state"` blocks.
    pub fn remote_states(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks(BlockKind::Data).filter(|data| data.first_label() == Some("terraform_remote_state")).map(Node::from)
    }
}

impl<'a> Model<'a> {
    /// The roots in the group whose states a `terraform_remote_state` block reads. There are several if it is in a
    /// module whose callers give it different keys. There are none unless every state that it names is in the group.
    pub fn roots_read_by(&self, data: Node<'a>) -> impl Iterator<Item = &Module<'a>> {
        let known = &self.module_of(data).outline.roots_read;
        let name = data.as_block().and_then(|data| data.type_and_name()).filter(|_| !self.is_linking_states.get());
        let roots = name.map(|(_, name)| {
            let mut known = known.borrow_mut();
            known.entry((data.tree.document, name.to_owned())).or_insert_with(|| self.find_roots(data)).clone()
        });
        roots.into_iter().flatten().map(|id| &self.modules[id])
    }

    fn find_roots(&self, data: Node<'a>) -> Vec<usize> {
        let owners = self.state_owners.get_or_init(|| {
            StateOwners::new(self.modules.iter().filter(|module| module.may_be_root()).map(|root| {
                let (backend, outline) = (backend_block(root.top_level()), root.outline);
                (root.id, StateLocation::of_root(&outline.folder, backend, &outline.backend_settings))
            }))
        });
        self.is_linking_states.set(true);
        let found: Option<Vec<_>> = self.locations_read_by(data).iter().map(|at| owners.at(at, |_| true)).collect();
        self.is_linking_states.set(false);
        Vec::from_iter(BTreeSet::from_iter(found.into_iter().flatten().flatten()))
    }

    /// Whether a variable or a local helps to name the state, so that a value from outside the tree may name another.
    pub fn has_variable_location(&self, data: Node<'a>) -> bool {
        let backend = data.argument("backend").and_then(Node::literal).unwrap_or_default();
        let settings = naming_settings(&backend).into_iter().flatten();
        let mut parts = settings.filter_map(|name| setting(data.argument("config")?, name)).flat_map(Node::descendants);
        parts.any(|part| Reference::new(part).is_some())
    }

    /// The steps by which remote states read an output of a root module.
    pub fn remote_reads(&self, output: Node<'a>) -> &[Step<'a>] {
        let key = (output.module(), output.first_label().unwrap_or_default());
        self.all_remote_reads().get(&key).map_or(&[], Vec::as_slice)
    }

    /// The `.outputs` steps by which remote states read all the outputs of a root module.
    pub(super) fn whole_remote_reads(&self, root: &Module<'a>) -> &[Step<'a>] {
        self.all_remote_reads().get(&(root.id, "")).map_or(&[], Vec::as_slice)
    }

    fn all_remote_reads(&self) -> &RemoteReads<'a> {
        self.remote_reads.get_or_init(|| {
            let mut reads = RemoteReads::default();
            for data in self.modules.iter().flat_map(Module::remote_states) {
                let (Some(address), module) = (Address::declared_by(data), self.module_of(data)) else { continue };
                for root in self.roots_read_by(data) {
                    for reference in module.references(address) {
                        let named = reference.remote_output().map(|step| (step.name(), step));
                        if let Some((name, step)) = named.or(reference.attribute().map(|outputs| ("", outputs))) {
                            reads.entry((root.id, name)).or_default().push(step);
                        }
                    }
                }
            }
            reads
        })
    }

    /// The states that a `terraform_remote_state` block names, with each value that the tree gives its variables.
    pub fn locations_read_by(&self, data: Node<'a>) -> Vec<StateLocation> {
        let backend = data.argument("backend").and_then(Node::literal).unwrap_or_default();
        let Some((names, config)) = naming_settings(&backend).zip(data.argument("config")) else { return Vec::new() };
        let mut settings = vec![vec![backend.to_string()]];
        for name in names {
            let texts = match setting(config, name) {
                Some(value) => self.filled_texts(value).all,
                None => Vec::from_iter(is_optional(name).then(String::new)),
            };
            // S3 keeps the state of a workspace under `env:/NAME/KEY`.
            let own_key = |text: &String| Some(text.strip_prefix("env:/")?.split_once('/')?.1.to_owned());
            let texts = Vec::from_iter(texts.into_iter().map(|text| own_key(&text).unwrap_or(text)));
            let longer = |start: &Vec<String>| {
                Vec::from_iter(texts.iter().map(|text| [&start[..], std::slice::from_ref(text)].concat()))
            };
            settings = settings.iter().flat_map(longer).take(MOST_LOCATIONS).collect();
        }
        // A relative path starts from where Terraform is run.
        let folder = &self.root_of(self.module_of(data)).outline.folder;
        let location = |settings: Vec<String>| match &*backend {
            "local" => StateLocation::file(folder, &settings[1]),
            _ => StateLocation::Remote(settings),
        };
        settings.into_iter().map(location).collect()
    }
}
