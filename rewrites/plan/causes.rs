//! Looks among the places that a value comes from for what may explain its change.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assumptions;
use super::differences::Kind;
use super::locate::Site;
use crate::engine::{Snapshot, Todo};
use crate::model::flow::Goal;
use crate::model::{Address, Reference};
use crate::syntax::Node;
use crate::syntax::views::BlockKind;

/// Keeps the work for each change bounded. What lies further from a change says little about it.
const MOST_SITES: usize = 200;

pub(super) struct Causes<'s, 'a> {
    snapshot: &'s Snapshot<'a>,
    /// By the document and the start of the top-level block that they are in.
    todos: FxHashMap<(usize, usize), Vec<Todo<'a>>>,
    /// The resources that the plan changes, by address without keys.
    changing: FxHashSet<String>,
    /// The answers so far. Every instance of a resource asks the same.
    known: RefCell<FxHashMap<(Site<'a>, Kind), Option<String>>>,
}

impl<'s, 'a> Causes<'s, 'a> {
    pub fn new(snapshot: &'s Snapshot<'a>, changing: FxHashSet<String>) -> Self {
        let mut todos: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for todo in snapshot.todos() {
            todos.entry(block_key(todo.item)).or_default().push(todo);
        }
        Self { snapshot, todos, changing, known: RefCell::default() }
    }

    /// The likeliest cause of a change to the item at `start`, as a clause.
    pub fn of(&self, start: Site<'a>, kind: Kind) -> Option<String> {
        self.known.borrow_mut().entry((start.clone(), kind)).or_insert_with(|| self.find(start, kind)).clone()
    }

    fn find(&self, start: Site<'a>, kind: Kind) -> Option<String> {
        let (sites, changing) = self.sources(start);
        let follows = || changing.as_ref().map(|address| format!("it follows {address}"));
        let on_the_way = || sites.iter().find_map(|site| self.todo_at(site.node, true));
        let assumed = || {
            let (node, assumption) = assumptions::behind(&self.snapshot.analysis.model, &sites, kind)?;
            let (name, statement, otherwise) = (assumption.name(), assumption.statement(), assumption.otherwise());
            Some(format!("{} rests on the assumption `{name}`: {statement} If not: {otherwise}", self.place(node)))
        };
        // One TODO stands for every place in its block where its rule found something.
        let in_the_block = || {
            let mut in_blocks = sites.iter().filter(|site| site.node.top_level_kind() != BlockKind::Locals);
            in_blocks.find_map(|site| self.todo_at(site.node, false))
        };
        follows()
            .filter(|_| kind == Kind::Unknown)
            .or_else(on_the_way)
            .or_else(assumed)
            .or_else(follows)
            .or_else(in_the_block)
    }

    fn todo_at(&self, item: Node<'a>, is_exact: bool) -> Option<String> {
        let overlaps = |todo: &&Todo<'a>| todo.item.start() < item.end() && item.start() < todo.item.end();
        let todo = self.todos.get(&block_key(item))?.iter().find(|todo| !is_exact || overlaps(todo))?;
        let relation = if is_exact { "see the TODO" } else { "its block has a TODO" };
        Some(format!("{relation} at {} ({}): {}", self.place(todo.item), todo.rule, todo.message))
    }

    /// From the root module's folder.
    fn place(&self, node: Node<'a>) -> String {
        let model = &self.snapshot.analysis.model;
        let file = model.file_of(node).path;
        let path = pathdiff::diff_paths(file, &model.modules[0].outline.folder);
        format!("{}:{}", path.as_deref().unwrap_or(file).display(), self.snapshot.position(node).line)
    }

    /// The places that a value comes from, nearest first, and the first resource on the way that changes too.
    fn sources(&self, start: Site<'a>) -> (Vec<Site<'a>>, Option<String>) {
        let model = &self.snapshot.analysis.model;
        let own = full_address(&start.calls, Address::around(start.node));
        let blocks = start.node.ancestors().filter(|block| block.as_block().is_some());
        let repetitions = blocks.flat_map(|block| ["count", "for_each"].map(|name| block.argument(name))).flatten();
        let goals = [start.node.value()].into_iter().chain(repetitions).map(Goal::new);
        let (mut sites, mut changing) = (vec![start.clone()], None);
        for Goal { node, calls, .. } in
            goals.flat_map(|goal| model.ingredients(Goal { calls: start.calls.clone(), ..goal }))
        {
            let reference = Reference::new(node);
            let address = reference.map(|reference| full_address(&calls, Some(reference.address)));
            changing = changing.or(address.filter(|address| *address != own && self.changing.contains(address)));
            // A TODO about a variable or a data source stands above its block.
            let is_block = |it: &Reference<'a>| matches!(it.address, Address::Variable(_) | Address::Data(..));
            let block = reference.filter(is_block).and_then(|reference| model.declaration_of(reference));
            sites.extend([node].into_iter().chain(block).map(|node| Site { node, calls: calls.clone() }));
        }
        sites.truncate(MOST_SITES);
        (sites, changing)
    }
}

fn block_key(node: Node<'_>) -> (usize, usize) {
    (node.tree.document, node.top_level().start())
}

fn full_address<'a>(calls: &[Node<'a>], last: Option<Address<'a>>) -> String {
    let addresses = calls.iter().filter_map(|call| Address::declared_by(*call)).chain(last);
    addresses.map(|address| address.to_string()).collect::<Vec<_>>().join(".")
}
