//! The declarations of every module in a group, and who refers to each.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::providers::Providers;
use super::slots::Schemas;
use super::uses::UsesKey;
use super::{Address, Dialect, Reference, Uses, Value};
use crate::schema::{Supplied, Type};
use crate::syntax::{Format, Kind, Node, Tree};

/// What Terraform does with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Primary,
    Override,
    /// `terraform.tfvars` and `*.auto.tfvars`, which are always loaded.
    AutomaticValues,
    OtherValues,
}

impl Role {
    pub fn format(self) -> Format {
        match self {
            Self::Primary | Self::Override => Format::Configuration,
            Self::AutomaticValues | Self::OtherValues => Format::Values,
        }
    }
}

/// What is known of a module apart from the text of its files.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub folder: PathBuf,
    pub dialect: Dialect,
    /// In an unclear module, only what is still in old style is in doubt.
    pub is_mostly_new: bool,
    /// In a half-migrated module, the arguments that look old but were edited for a later release.
    pub newer_arguments: FxHashSet<String>,
    /// The module that each local `source` leads to, by its `source_key`.
    pub sources: FxHashMap<String, usize>,
    pub has_readme: bool,
    /// Only a release after 0.13 writes a lock file.
    pub has_lock_file: bool,
    /// The run has changed it or has something to report.
    pub is_touched: bool,
    /// Its text now has 0.12's meaning, and reading it as 0.11 again would be wrong.
    pub is_converted: bool,
}

impl Outline {
    /// What stays the same when a `source` is given its `./`.
    pub fn source_key(source: &str) -> &str {
        source.trim_end_matches('/').trim_start_matches("./")
    }
}

#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub root: Node<'a>,
    pub path: &'a Path,
    pub role: Role,
    pub is_json: bool,
    /// It may not be changed.
    pub is_locked: bool,
    /// Every module that has it, which is several if it is linked.
    pub owners: &'a [usize],
}

/// A declaration, or one of its attributes.
type Referent<'a> = (Address<'a>, Option<&'a str>);

pub(crate) struct Module<'a> {
    pub id: usize,
    pub outline: &'a Outline,
    /// In the order that Terraform loads them.
    pub files: Vec<File<'a>>,
    /// The `module` blocks that call it.
    pub callers: Vec<Node<'a>>,
    /// The declaring item, then any that override it.
    declarations: OnceCell<FxHashMap<Address<'a>, Vec<Node<'a>>>>,
    references: OnceCell<FxHashMap<Referent<'a>, Vec<Reference<'a>>>>,
    calls: OnceCell<Vec<Node<'a>>>,
    supplies: OnceCell<FxHashMap<&'a str, Vec<Node<'a>>>>,
    pub(super) providers: OnceCell<Providers<'a>>,
    pub(super) is_root: OnceCell<bool>,
}

pub(crate) struct Index<'a> {
    pub modules: Vec<Module<'a>>,
    /// Each document's file, as one of its modules sees it.
    files: FxHashMap<usize, File<'a>>,
    has_typed_uses: OnceCell<bool>,
    pub(super) supplied: &'a Supplied,
    /// Brackets in 0.11 text still splice the lists inside them.
    pub(super) splices: bool,
    pub(super) values: RefCell<FxHashMap<Node<'a>, Value>>,
    pub(super) types: RefCell<FxHashMap<Node<'a>, Type>>,
    pub(super) uses: RefCell<FxHashMap<UsesKey<'a>, Uses>>,
    pub(super) schemas: RefCell<FxHashMap<Node<'a>, Schemas>>,
}

impl<'a> Index<'a> {
    pub fn new(
        modules: impl Iterator<Item = (&'a Outline, Vec<File<'a>>)>,
        supplied: &'a Supplied,
        splices: bool,
    ) -> Self {
        let module = |(id, (outline, files))| Module {
            id,
            outline,
            files,
            callers: Vec::new(),
            declarations: OnceCell::new(),
            references: OnceCell::new(),
            calls: OnceCell::new(),
            supplies: OnceCell::new(),
            providers: OnceCell::new(),
            is_root: OnceCell::new(),
        };
        let modules: Vec<Module<'a>> = modules.enumerate().map(module).collect();
        let files =
            modules.iter().flat_map(|module| &module.files).map(|file| (file.root.tree.document, *file)).collect();
        let mut index = Self {
            modules,
            files,
            has_typed_uses: OnceCell::new(),
            supplied,
            splices,
            values: RefCell::default(),
            types: RefCell::default(),
            uses: RefCell::default(),
            schemas: RefCell::default(),
        };
        let callers = index.modules.iter().filter(|module| !module.outline.sources.is_empty());
        let calls = callers.flat_map(|module| module.blocks("module"));
        let calls: Vec<_> = calls.filter_map(|call| Some((index.callee(call)?.id, call))).collect();
        for (callee, call) in calls {
            index.modules[callee].callers.push(call);
        }
        index
    }

    pub fn module(&self, node: Node<'a>) -> &Module<'a> {
        &self.modules[node.module()]
    }

    pub fn file(&self, node: Node<'a>) -> &File<'a> {
        &self.files[&node.tree.document]
    }

    pub fn is_in_values_file(&self, node: Node<'a>) -> bool {
        self.file(node).role.format() == Format::Values
    }

    /// Whether any module calls `jsonencode` or searches a list, where the types of elements show.
    pub fn has_typed_uses(&self) -> bool {
        let is_typed =
            |call: Node<'_>| matches!(call.name(), "jsonencode" | "contains" | "index" | "distinct" | "matchkeys");
        *self.has_typed_uses.get_or_init(|| self.modules.iter().any(|module| module.calls().any(is_typed)))
    }

    /// The module that a `module` block calls, if it is in the tree.
    pub fn callee(&self, call: Node<'a>) -> Option<&Module<'a>> {
        let module = self.module(call);
        let source = call.argument("source").or_else(|| module.argument(Address::declared_by(call)?, "source"))?;
        module.outline.sources.get(Outline::source_key(&source.literal()?)).map(|&id| &self.modules[id])
    }

    /// Where Terraform is run for a module, going by the first caller at each level.
    pub fn root_of<'m>(&'m self, module: &'m Module<'a>) -> &'m Module<'a> {
        let callers =
            std::iter::successors(Some(module), |module| module.callers.first().map(|call| self.module(*call)));
        callers.take(self.modules.len()).last().unwrap_or(module)
    }

    /// Some modules and every one that they call, at any depth.
    pub fn reachable<'m>(&'m self, modules: impl IntoIterator<Item = &'m Module<'a>>) -> Vec<&'m Module<'a>> {
        let mut found = Vec::from_iter(modules);
        let mut seen: FxHashSet<usize> = found.iter().map(|module| module.id).collect();
        let mut next = 0;
        while let Some(&module) = found.get(next) {
            let callees = module.blocks("module").filter_map(|call| self.callee(call));
            found.extend(callees.filter(|callee| seen.insert(callee.id)));
            next += 1;
        }
        found
    }

    /// The variable that an item of a `module` block or of a tfvars file sets.
    pub fn variable_set_by(&self, item: Node<'a>) -> Option<Node<'a>> {
        let module = match item.owner() {
            None if self.is_in_values_file(item) => self.module(item),
            Some(call) if call.is_top_level() && call.name() == "module" && !is_call_setting(item) => {
                self.callee(call)?
            }
            _ => return None,
        };
        module.declaration(Address::Variable(item.name()))
    }

    /// The item that a reference leads to.
    pub fn target(&self, reference: Reference<'a>) -> Option<Node<'a>> {
        self.module(reference.node).declaration(reference.address)
    }
}

/// 0.11 kept these arguments of a `module` block for itself, and passed the rest on.
fn is_call_setting(item: Node<'_>) -> bool {
    matches!(item.name(), "source" | "version" | "providers")
}

impl<'a> Module<'a> {
    /// Its `.tf` and `.tf.json` files.
    pub fn configuration(&self) -> impl Iterator<Item = &File<'a>> {
        self.files.iter().filter(|file| file.role.format() == Format::Configuration)
    }

    pub fn values_files(&self) -> impl Iterator<Item = &File<'a>> {
        self.files.iter().filter(|file| file.role.format() == Format::Values)
    }

    pub fn top_level(&self) -> impl Iterator<Item = Node<'a>> {
        self.configuration().flat_map(|file| file.root.children())
    }

    /// The top-level blocks of one type, in declaration order.
    pub fn blocks(&self, kind: &'static str) -> impl Iterator<Item = Node<'a>> {
        self.top_level().filter(move |item| item.is_named(kind) && item.value().is_braces())
    }

    pub fn resources_and_data(&self) -> impl Iterator<Item = Node<'a>> {
        self.top_level().filter(|item| matches!(item.name(), "resource" | "data") && item.label(1).is_some())
    }

    pub fn nodes(&self, wanted: impl Fn(Kind) -> bool + Copy) -> impl Iterator<Item = Node<'a>> {
        self.configuration().flat_map(move |file| Tree::nodes(file.root.tree, self.id, wanted))
    }

    /// Its calls of functions, which many passes look through.
    pub fn calls(&self) -> impl Iterator<Item = Node<'a>> {
        self.calls.get_or_init(|| self.nodes(|kind| kind == Kind::Call).collect()).iter().copied()
    }

    fn all_declarations(&self) -> &FxHashMap<Address<'a>, Vec<Node<'a>>> {
        self.declarations.get_or_init(|| {
            let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
            all.reserve(self.configuration().map(|file| file.root.children().len()).sum());
            for item in self.top_level().chain(self.blocks("locals").flat_map(Node::items)) {
                if let Some(address) = Address::declared_by(item) {
                    all.entry(address).or_default().push(item);
                }
            }
            all
        })
    }

    /// The declaring item, then any that override it.
    pub fn declarations(&self, address: Address<'a>) -> &[Node<'a>] {
        self.all_declarations().get(&address).map_or(&[], Vec::as_slice)
    }

    pub fn declaration(&self, address: Address<'_>) -> Option<Node<'a>> {
        let all: &FxHashMap<Address<'_>, Vec<Node<'a>>> = self.all_declarations();
        all.get(&address).map(|items| items[0])
    }

    /// The value of a declaration's argument, after overrides.
    pub fn argument(&self, address: Address<'a>, name: &str) -> Option<Node<'a>> {
        self.declarations(address).iter().rev().find_map(|block| block.argument(name))
    }

    pub fn is_counted(&self, address: Address<'a>) -> bool {
        self.argument(address, "count").is_some()
    }

    pub fn has_instances(&self, address: Address<'a>) -> bool {
        self.is_counted(address) || self.argument(address, "for_each").is_some()
    }

    pub fn references(&self, address: Address<'a>) -> &[Reference<'a>] {
        self.references_by(address, None)
    }

    /// The references to one attribute of a resource, or to one output of a called module.
    pub fn references_to_attribute(&self, address: Address<'a>, name: &'a str) -> &[Reference<'a>] {
        self.references_by(address, Some(name))
    }

    fn references_by(&self, address: Address<'a>, attribute: Option<&'a str>) -> &[Reference<'a>] {
        let all = self.references.get_or_init(|| {
            let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
            all.reserve(self.all_declarations().len() * 2);
            for reference in self.nodes(|kind| kind == Kind::Traversal).filter_map(Reference::new) {
                all.entry((reference.address, None)).or_default().push(reference);
                if let Some(attribute) = reference.attribute() {
                    all.entry((reference.address, Some(attribute.name()))).or_default().push(reference);
                }
            }
            all
        });
        all.get(&(address, attribute)).map_or(&[], Vec::as_slice)
    }

    /// The items of callers and of tfvars files that set a variable.
    pub fn supplies(&self, variable: &str) -> &[Node<'a>] {
        let all = self.supplies.get_or_init(|| {
            let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
            let passed = self.callers.iter().flat_map(|call| call.items()).filter(|item| !is_call_setting(*item));
            for item in passed.chain(self.values_files().flat_map(|file| file.root.children())) {
                all.entry(item.name()).or_default().push(item);
            }
            all
        });
        all.get(variable).map_or(&[], Vec::as_slice)
    }

    /// Whether it shows that Terraform is run in it: it has a backend, values or a configured provider.
    pub fn is_root(&self) -> bool {
        *self.is_root.get_or_init(|| {
            let configures =
                |provider: Node<'_>| provider.items().any(|item| !matches!(item.name(), "alias" | "version"));
            self.callers.is_empty()
                && (self.values_files().next().is_some()
                    || self.has_backend()
                    || self.blocks("provider").any(configures))
        })
    }

    pub fn has_backend(&self) -> bool {
        self.blocks("terraform").any(|settings| settings.item("backend").is_some())
    }

    /// Whether it looks written for callers that are not in the tree.
    pub fn is_published(&self) -> bool {
        self.outline.has_readme && !self.is_root()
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
