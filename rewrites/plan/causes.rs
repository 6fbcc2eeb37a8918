//! Follows a value back through locals, variables, outputs and resources, to what may explain its change.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assumptions;
use super::differences::Kind;
use super::locate::Site;
use crate::engine::{Snapshot, Todo};
use crate::model::{Address, Model, Reference};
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
}

impl<'s, 'a> Causes<'s, 'a> {
    pub fn new(snapshot: &'s Snapshot<'a>, changing: FxHashSet<String>) -> Self {
        let mut todos: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for todo in snapshot.todos() {
            todos.entry(block_key(todo.item)).or_default().push(todo);
        }
        Self { snapshot, todos, changing }
    }

    /// The likeliest cause of a change to the item at `start`, as a clause.
    pub fn of(&self, start: Site<'a>, kind: Kind) -> Option<String> {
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

    /// The items that a value comes from, nearest first, and the first resource on the way that changes too.
    fn sources(&self, start: Site<'a>) -> (Vec<Site<'a>>, Option<String>) {
        let model = &self.snapshot.analysis.model;
        let own = full_address(&start.calls, Address::around(start.node));
        let (mut sites, mut changing) = (Vec::new(), None);
        let (mut seen, mut pending) = (FxHashSet::from_iter([start.clone()]), VecDeque::from([start]));
        while let Some(site) = pending.pop_front().filter(|_| sites.len() < MOST_SITES) {
            let mut next = repetitions(&site);
            for reference in site.node.descendants().filter_map(Reference::new) {
                let address = full_address(&site.calls, Some(reference.address));
                if changing.is_none() && address != own && self.changing.contains(&address) {
                    changing = Some(address);
                }
                next.extend(origins(model, &site, reference));
            }
            pending.extend(next.into_iter().filter(|next| seen.insert(next.clone())));
            sites.push(site);
        }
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

/// The `count` and `for_each` arguments of the blocks around an item, which say what `each.value` and its like are.
fn repetitions<'a>(site: &Site<'a>) -> Vec<Site<'a>> {
    let blocks = site.node.ancestors().filter(|block| block.as_block().is_some());
    let items = blocks.flat_map(|block| ["count", "for_each"].map(|name| block.item(name))).flatten();
    items.map(|node| Site { node, calls: site.calls.clone() }).collect()
}

/// The items that give a reference its value.
fn origins<'a>(model: &Model<'a>, site: &Site<'a>, reference: Reference<'a>) -> Vec<Site<'a>> {
    let module = model.module_of(site.node);
    let Some(declaration) = module.declaration(reference.address) else { return Vec::new() };
    let here = |node| Site { node, calls: site.calls.clone() };
    let attribute = reference.attribute().map(|step| step.name());
    match reference.address {
        Address::Variable(name) => match site.calls.split_last() {
            Some((call, outer)) => {
                let passed = call.item(name).map(|node| Site { node, calls: outer.to_vec() });
                passed.into_iter().chain([here(declaration)]).collect()
            }
            None => module.supplies(name).iter().copied().chain([declaration]).map(here).collect(),
        },
        Address::ModuleCall(_) => match model.callee(declaration) {
            Some(callee) => {
                let outputs: Vec<Node<'a>> = match attribute {
                    Some(name) => callee.declaration(Address::Output(name)).into_iter().collect(),
                    None => callee.blocks(BlockKind::Output).map(Node::from).collect(),
                };
                outputs
                    .into_iter()
                    .map(|node| Site { node, calls: [&site.calls[..], &[declaration]].concat() })
                    .collect()
            }
            None => vec![here(declaration)],
        },
        // A resource's other arguments seldom decide an attribute, while a data source's always do.
        Address::Resource(..) => attribute.and_then(|name| declaration.item(name)).map(here).into_iter().collect(),
        Address::Local(_) | Address::Data(..) | Address::Output(_) => vec![here(declaration)],
    }
}
