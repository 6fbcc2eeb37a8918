//! The modules of a group, and the calls and references that lead from one to another.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::Key;
use super::remote_states::{RemoteReads, StateOwners};
use super::{Address, File, Module, Outline, Reference};
use crate::syntax::views::BlockKind;
use crate::syntax::{Format, Node};

pub(crate) struct Model<'a> {
    /// A module's `id` is its place here.
    pub modules: Vec<Module<'a>>,
    /// Each document's file, by the document's id, as one of its modules sees it.
    files: Vec<Option<File<'a>>>,
    /// The module that each `module` block calls.
    callees: FxHashMap<Node<'a>, usize>,
    pub(super) has_any_states: bool,
    pub(super) state_owners: OnceCell<StateOwners<usize>>,
    pub(super) remote_reads: OnceCell<RemoteReads<'a>>,
    /// The roots of a remote state are being worked out, so a key that one remote state takes from another counts as unknown.
    pub(super) is_linking_states: Cell<bool>,
    /// The entries of each large literal map, by key.
    pub(super) map_indexes: RefCell<FxHashMap<Node<'a>, FxHashMap<Key<'a>, Vec<Node<'a>>>>>,
}

impl<'a> Model<'a> {
    pub fn new(modules: impl Iterator<Item = (&'a Outline, Vec<File<'a>>)>) -> Self {
        let modules: Vec<Module<'a>> =
            modules.enumerate().map(|(id, (outline, files))| Module::new(id, outline, files)).collect();
        let all = || modules.iter().flat_map(|module| &module.files);
        let mut files = vec![None; all().map(|file| file.root.tree.document + 1).max().unwrap_or(0)];
        all().for_each(|file| files[file.root.tree.document] = Some(*file));
        let has_any_states = modules.iter().any(Module::has_states);
        let mut model = Self {
            modules,
            has_any_states,
            files,
            callees: FxHashMap::default(),
            state_owners: OnceCell::new(),
            remote_reads: OnceCell::new(),
            is_linking_states: Cell::new(false),
            map_indexes: RefCell::default(),
        };
        let callers = model.modules.iter().filter(|module| !module.outline.sources.is_empty());
        let calls = callers.flat_map(|module| module.blocks(BlockKind::Module));
        let calls: Vec<_> = calls.filter_map(|call| Some((model.find_callee(call.node())?.id, call))).collect();
        for (callee, call) in calls {
            let Module { outline, callers, is_library, .. } = &model.modules[callee];
            let is_from_below = || model.module_of(call).outline.folder.starts_with(&outline.folder);
            let is_from_a_clone = || model.downloaded_callee(call).is_some_and(|it| it.outline.download.is_none());
            let is_library = (*is_library || callers.is_empty()) && (is_from_below() || is_from_a_clone());
            let module = &mut model.modules[callee];
            module.is_library = is_library;
            module.callers.push(call);
            model.callees.insert(call.node(), callee);
        }
        model
    }

    pub fn module_of(&self, node: impl Into<Node<'a>>) -> &Module<'a> {
        &self.modules[node.into().module()]
    }

    pub fn file_of(&self, node: impl Into<Node<'a>>) -> &File<'a> {
        self.files[node.into().tree.document].as_ref().expect("every document belongs to a module")
    }

    /// Whether a node is in a tfvars file.
    pub fn is_in_values_file(&self, node: impl Into<Node<'a>>) -> bool {
        self.file_of(node).role.format() == Format::Values
    }

    /// The module that a `module` block calls, if it is in the tree or was downloaded.
    pub fn callee(&self, call: impl Into<Node<'a>>) -> Option<&Module<'a>> {
        self.callees.get(&call.into()).map(|&id| &self.modules[id])
    }

    fn find_callee(&self, call: Node<'a>) -> Option<&Module<'a>> {
        let module = self.module_of(call);
        let source = call.argument("source").or_else(|| module.argument(Address::declared_by(call)?, "source"))?;
        let local = module.outline.sources.get(Outline::source_key(&source.literal()?)).map(|&id| &self.modules[id]);
        local.or_else(|| self.downloaded_callee(call))
    }

    /// The download that a `module` block calls, while its `source` names a place elsewhere.
    pub fn downloaded_callee(&self, call: impl Into<Node<'a>>) -> Option<&Module<'a>> {
        let call = call.into();
        let version = call.argument("version").and_then(Node::literal).unwrap_or_default();
        let key = Outline::download_key(&call.argument("source")?.literal()?, &version);
        self.module_of(call).outline.sources.get(&key).map(|&id| &self.modules[id])
    }

    /// Where Terraform is run for a module, going by the first caller at each level.
    pub fn root_of<'m>(&'m self, module: &'m Module<'a>) -> &'m Module<'a> {
        let callers =
            std::iter::successors(Some(module), |module| module.callers.first().map(|call| self.module_of(*call)));
        callers.take(self.modules.len()).last().unwrap_or(module)
    }

    /// Some modules and every one that they call, at any depth.
    pub fn reachable<'m>(&'m self, modules: impl IntoIterator<Item = &'m Module<'a>>) -> Vec<&'m Module<'a>> {
        let mut found = Vec::from_iter(modules);
        let mut seen: FxHashSet<usize> = found.iter().map(|module| module.id).collect();
        let mut next = 0;
        while let Some(&module) = found.get(next) {
            let callees = module.blocks(BlockKind::Module).filter_map(|call| self.callee(call));
            found.extend(callees.filter(|callee| seen.insert(callee.id)));
            next += 1;
        }
        found
    }

    /// The block or the local that a reference leads to.
    pub fn declaration_of(&self, reference: Reference<'a>) -> Option<Node<'a>> {
        self.module_of(reference.traversal).declaration(reference.address)
    }
}

/// 0.11 kept these arguments of a `module` block for itself, and passed the rest on.
pub(super) fn is_call_setting(item: Node<'_>) -> bool {
    matches!(item.name(), "source" | "version" | "providers")
}
