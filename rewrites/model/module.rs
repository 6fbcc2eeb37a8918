//! One module: its files, what they declare, and who refers to each declaration.

use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::flow::functions::{self, Passing};
use super::flow::{Key, key_of};
use super::graph::is_call_setting;
use super::providers::{Pins, has_provider_settings};
use super::{Address, Download, File, Instance, Reference, Role, Source};
use crate::syntax::views::{Block, BlockKind, Call, View};
use crate::syntax::{Format, Kind, Node, Tree};

/// What is known of a module apart from the text of its files.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub folder: PathBuf,
    /// The module that each local `source` leads to, by its `source_key`, and each download, by its `download_key`.
    pub sources: FxHashMap<String, usize>,
    /// It came from elsewhere, with `terraform get`.
    pub download: Option<Download>,
    /// What is wrong with it as its callers in other repositories get it.
    pub flaws: Vec<super::Flaw>,
    /// For each of its calls that names a clone, by `download_key`.
    pub clones: FxHashMap<String, super::CalledClone>,
    /// The `source` of the Terragrunt unit in its folder, if that is from elsewhere.
    pub wrapper_source: Option<String>,
    pub tooling: crate::scripts::Tooling,
    /// Its `.tofu` files that OpenTofu reads in place of a `.tf` file. They are not loaded.
    pub replacing_files: Vec<PathBuf>,
    /// It was 0.11 that downloaded it, and no later release has since.
    pub is_fetched_by_0_11: bool,
    /// Its tfvars files that only become HCL later, when they are decrypted or rendered.
    pub unread_values: Vec<(PathBuf, Unread)>,
    /// What its code needed of Terraform before this run changed it.
    pub first_need: Option<super::Need>,
    /// The oldest release of Terraform that can have run it, by its code before this run. `0.0` for 0.11 code.
    pub first_release: super::version::Version,
    /// What each file for `-backend-config` in its folder sets.
    pub backend_settings: Vec<super::BackendSettings>,
    /// Its folder has a `terraform.tfstate`, or workspaces with one.
    pub has_local_state: bool,
    /// The release of each provider that `terraform init` last put into `.terraform/plugins`.
    pub installed_providers: FxHashMap<String, super::version::Version>,
    /// Only a release after 0.13 writes a lock file.
    pub has_lock_file: bool,
    /// What `--state` gives for it.
    pub states: Vec<std::sync::Arc<crate::state::State>>,
    /// The roots that each `terraform_remote_state` block reads, by its document and name. No edit changes which they are,
    /// so they are worked out once.
    pub roots_read: RefCell<FxHashMap<(usize, String), Vec<usize>>>,
    /// The provider upgrade fills this in, so that it outlasts the pins that the upgrade rewrites.
    pub providers_before_upgrade: OnceCell<Vec<super::UsedProvider>>,
}

/// Why a tfvars file is not HCL as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unread {
    Encrypted,
    /// It has Jinja's or Go's `{{ ... }}`, for a script to fill in.
    Template,
}

impl Outline {
    /// What tells one download from another. Only a registry heeds `version`.
    pub fn download_key(source: &str, version: &str) -> String {
        format!("{source} {}", if Source::new(source).is_registry() { version } else { "" })
    }

    /// What stays the same when a `source` is given its `./`, or loses a `?ref=v1` that 0.11 ignored.
    pub fn source_key(source: &str) -> &str {
        source.split('?').next().unwrap_or(source).trim_end_matches('/').trim_start_matches("./")
    }
}

/// The references to one declaration.
#[derive(Default)]
struct References<'a> {
    all: SmallVec<[Reference<'a>; 1]>,
    by_attribute: OnceCell<FxHashMap<&'a str, Vec<Reference<'a>>>>,
    by_key: OnceCell<FxHashMap<Key<'a>, Vec<Reference<'a>>>>,
}

/// Most names have one declaration, and most variables one value, which then needs no allocation.
pub(super) type Nodes<'a> = SmallVec<[Node<'a>; 1]>;

pub(crate) struct Module<'a> {
    pub id: usize,
    pub outline: &'a Outline,
    /// In the order that Terraform loads them.
    pub files: Vec<File<'a>>,
    /// The `module` blocks that call it.
    pub callers: Vec<Block<'a>>,
    /// Only other repositories, or folders below its own such as `examples/basic`, call it. So it has callers elsewhere.
    pub is_library: bool,
    /// The top-level blocks, sorted by kind.
    blocks: OnceCell<Vec<(BlockKind, Block<'a>)>>,
    /// The declaring item, then any that override it.
    declarations: OnceCell<FxHashMap<Address<'a>, Nodes<'a>>>,
    references: OnceCell<FxHashMap<Address<'a>, References<'a>>>,
    every_reference: OnceCell<Vec<Reference<'a>>>,
    function_calls: OnceCell<Vec<Call<'a>>>,
    supplies: OnceCell<FxHashMap<&'a str, Nodes<'a>>>,
    pub(super) call_count: OnceCell<usize>,
    is_root: OnceCell<bool>,
    pub(super) pins: OnceCell<Pins<'a>>,
    pub(super) instances: OnceCell<Vec<Instance<'a>>>,
}

impl<'a> Module<'a> {
    pub(super) fn new(id: usize, outline: &'a Outline, files: Vec<File<'a>>) -> Self {
        Self {
            id,
            outline,
            files,
            callers: Vec::new(),
            is_library: false,
            blocks: OnceCell::new(),
            declarations: OnceCell::new(),
            references: OnceCell::new(),
            every_reference: OnceCell::new(),
            function_calls: OnceCell::new(),
            supplies: OnceCell::new(),
            call_count: OnceCell::new(),
            is_root: OnceCell::new(),
            pins: OnceCell::new(),
            instances: OnceCell::new(),
        }
    }

    /// Its `.tf` and `.tf.json` files.
    pub fn configuration(&self) -> impl Iterator<Item = &File<'a>> {
        self.files.iter().filter(|file| file.role.format() == Format::Configuration)
    }

    pub fn values_files(&self) -> impl Iterator<Item = &File<'a>> {
        self.files.iter().filter(|file| file.role.format() == Format::Values)
    }

    pub fn top_level(&self) -> impl Iterator<Item = Node<'a>> {
        let code = self.files.iter().filter(|file| matches!(file.role, Role::Primary | Role::Override));
        code.flat_map(|file| file.root.children())
    }

    /// The top-level blocks of one kind, in declaration order.
    pub fn blocks(&self, kind: BlockKind) -> impl Iterator<Item = Block<'a>> {
        let by_kind = self.blocks.get_or_init(|| {
            let mut all =
                Vec::from_iter(self.top_level().filter_map(|item| Some((item.block_kind(), item.as_block()?))));
            all.sort_by_key(|(kind, _)| *kind);
            all
        });
        let from = by_kind.partition_point(|(own, _)| *own < kind);
        by_kind[from..].iter().take_while(move |(own, _)| *own == kind).map(|(_, block)| *block)
    }

    /// Its `resource` and `data` blocks that have both their labels.
    pub fn resources_and_data(&self) -> impl Iterator<Item = Block<'a>> {
        let items = self.top_level().filter(|item| matches!(item.block_kind(), BlockKind::Resource | BlockKind::Data));
        items.filter_map(Node::as_block).filter(|block| block.type_and_name().is_some())
    }

    /// The items of all its `locals` blocks.
    pub fn locals(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks(BlockKind::Locals).flat_map(|block| block.items())
    }

    /// Every node of its configuration that has one view.
    pub fn all<V: View<'a>>(&self) -> impl Iterator<Item = V> {
        self.nodes(V::fits).filter_map(V::cast)
    }

    pub fn nodes(&self, wanted: impl Fn(Kind) -> bool + Copy) -> impl Iterator<Item = Node<'a>> {
        self.configuration().flat_map(move |file| Tree::nodes(file.root.tree, self.id, wanted))
    }

    /// Its calls of functions, which many passes look through.
    pub fn function_calls(&self) -> impl Iterator<Item = Call<'a>> {
        self.function_calls.get_or_init(|| self.all().collect()).iter().copied()
    }

    /// Its references, inner before outer.
    pub fn every_reference(&self) -> impl Iterator<Item = Reference<'a>> {
        let find = || self.nodes(|kind| kind == Kind::Traversal).filter_map(Reference::new).collect();
        self.every_reference.get_or_init(find).iter().copied()
    }

    fn all_declarations(&self) -> &FxHashMap<Address<'a>, Nodes<'a>> {
        self.declarations.get_or_init(|| {
            let mut all: FxHashMap<_, Nodes<'a>> = FxHashMap::default();
            all.reserve(self.configuration().map(|file| file.root.children().len()).sum());
            for item in self.top_level().chain(self.locals()) {
                if let Some(address) = Address::declared_by(item) {
                    all.entry(address).or_default().push(item);
                }
            }
            all
        })
    }

    /// The declaring item, then any that override it.
    pub fn declarations(&self, address: Address<'a>) -> &[Node<'a>] {
        self.all_declarations().get(&address).map_or(&[], Nodes::as_slice)
    }

    pub fn declaration(&self, address: Address<'_>) -> Option<Node<'a>> {
        let all: &FxHashMap<Address<'_>, Nodes<'a>> = self.all_declarations();
        all.get(&address).map(|items| items[0])
    }

    /// The value of a declaration's argument, after overrides. A local has none, though its map may have such a key.
    pub fn argument(&self, address: Address<'a>, name: &str) -> Option<Node<'a>> {
        let blocks = if matches!(address, Address::Local(_)) { &[] } else { self.declarations(address) };
        blocks.iter().rev().find_map(|block| block.argument(name))
    }

    pub fn is_counted(&self, address: Address<'a>) -> bool {
        self.argument(address, "count").is_some()
    }

    pub fn has_instances(&self, address: Address<'a>) -> bool {
        self.is_counted(address) || self.argument(address, "for_each").is_some()
    }

    pub fn references(&self, address: Address<'a>) -> &[Reference<'a>] {
        self.all_references().get(&address).map_or(&[], |references| &references.all)
    }

    /// The references to one attribute of a resource, or to one output of a called module. With `""`, those that
    /// name none.
    pub fn references_to_attribute(&self, address: Address<'a>, name: &'a str) -> &[Reference<'a>] {
        let Some(references) = self.all_references().get(&address) else { return &[] };
        let by_attribute = references.by_attribute.get_or_init(|| {
            let mut by_attribute: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for &reference in &references.all {
                by_attribute.entry(reference.attribute().map_or("", |step| step.name())).or_default().push(reference);
            }
            by_attribute
        });
        by_attribute.get(name).map_or(&[], Vec::as_slice)
    }

    /// The references to a variable or a local, less those that pick another key than this one straight away.
    pub(super) fn references_to_entry(
        &self,
        address: Address<'a>,
        key: Key<'a>,
    ) -> impl Iterator<Item = Reference<'a>> {
        let picked_key =
            |reference: Reference<'a>| match (reference.name_step().next(), reference.traversal.passed_to()) {
                (Some(step), _) => key_of(*step),
                (None, Some((call, position))) if let Passing::Picked(key) = functions::passing(call, position) => key,
                _ => None,
            };
        let lists = match self.all_references().get(&address) {
            Some(references) if key.is_some() => {
                let by_key = references.by_key.get_or_init(|| {
                    let mut by_key: FxHashMap<_, Vec<_>> = FxHashMap::default();
                    references.all.iter().for_each(|&it| by_key.entry(picked_key(it)).or_default().push(it));
                    by_key
                });
                [key, None].map(|key| by_key.get(&key).map(Vec::as_slice))
            }
            references => [references.map(|references| &references.all[..]), None],
        };
        lists.into_iter().flatten().flatten().copied()
    }

    fn all_references(&self) -> &FxHashMap<Address<'a>, References<'a>> {
        self.references.get_or_init(|| {
            let mut all: FxHashMap<_, References<'a>> = FxHashMap::default();
            all.reserve(self.configuration().map(|file| file.root.children().len()).sum());
            for reference in self.every_reference() {
                all.entry(reference.address).or_default().all.push(reference);
            }
            all
        })
    }

    /// The items of callers and of tfvars files that set a variable.
    pub fn supplies(&self, variable: &str) -> &[Node<'a>] {
        let all = self.supplies.get_or_init(|| {
            let mut all: FxHashMap<_, Nodes<'a>> = FxHashMap::default();
            let passed = self.callers.iter().flat_map(|call| call.items()).filter(|item| !is_call_setting(*item));
            for item in passed.chain(self.values_files().flat_map(|file| file.root.children())) {
                all.entry(item.name()).or_default().push(item);
            }
            all
        });
        all.get(variable).map_or(&[], Nodes::as_slice)
    }

    /// Whether it shows that Terraform is run in it: it has a backend, a state, values or a configured provider.
    pub fn is_root(&self) -> bool {
        *self.is_root.get_or_init(|| {
            self.callers.is_empty()
                && (self.values_files().next().is_some()
                    || self.has_states()
                    || self.outline.has_local_state
                    || self.has_backend()
                    || self.blocks(BlockKind::Provider).any(has_provider_settings))
        })
    }

    pub fn has_backend(&self) -> bool {
        self.blocks(BlockKind::Terraform).any(|settings| settings.items_of(BlockKind::Backend).next().is_some())
    }

    /// Whether the tree shows it to be written for callers elsewhere, or does not show who runs it.
    pub fn may_have_unseen_callers(&self) -> bool {
        self.is_library || (self.may_be_root() && !self.is_root())
    }

    /// Whether something outside the tree can set its variables and read its outputs: Terraform itself, or a caller.
    pub fn is_run_from_outside(&self) -> bool {
        self.may_be_root() || self.is_library
    }

    /// Whether Terraform may be run in it, for all that the tree shows.
    pub fn may_be_root(&self) -> bool {
        self.callers.is_empty()
    }

    /// The first of `name`, `name_2` and so on that `is_taken` allows and no local has.
    pub fn free_local_name(&self, name: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}_{number}")));
        names.find(|name| self.declaration(Address::Local(name)).is_none() && !is_taken(name)).unwrap_or_default()
    }
}
