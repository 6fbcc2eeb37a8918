//! Finds the place in the code that sets an attribute of the plan.

use super::differences::Step;
use crate::model::{Address, Model, Module};
use crate::syntax::Node;
use crate::syntax::views::BlockKind;

/// A node as one instance of its module sees it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Site<'a> {
    pub node: Node<'a>,
    /// The `module` blocks that lead to it from the root.
    pub calls: Vec<Node<'a>>,
}

/// The block of `module.app.aws_instance.web`. For a resource in a remote module, it is the last `module` block in
/// the tree.
pub(super) fn resource<'a>(model: &Model<'a>, address: &str) -> Option<Site<'a>> {
    let (mut module, mut calls, mut words) = (&model.modules[0], Vec::new(), address.split('.'));
    loop {
        let address = Address::from_words(&mut words)?;
        let node = module.declaration(address)?;
        match model.callee(node).filter(|_| matches!(address, Address::ModuleCall(_))) {
            Some(callee) => module = callee,
            None => return Some(Site { node, calls }),
        }
        calls.push(node);
    }
}

/// How far the code spells out the way to an attribute.
pub(super) struct Setting<'a> {
    /// The innermost item on the way, or the resource's block.
    pub item: Node<'a>,
    pub is_set: bool,
}

pub(super) fn attribute<'a>(module: &Module<'a>, resource: Node<'a>, path: &[Step]) -> Setting<'a> {
    let declarations = Address::declared_by(resource).map_or(&[][..], |address| module.declarations(address));
    // An override file comes last, and wins.
    let mut settings = declarations.iter().rev().map(|block| inside(*block, path));
    settings.find(|setting| !setting.item.is_top_level()).unwrap_or(Setting { item: resource, is_set: false })
}

fn inside<'a>(owner: Node<'a>, path: &[Step]) -> Setting<'a> {
    let Some((Step::Name(name), rest)) = path.split_first() else { return Setting { item: owner, is_set: true } };
    let is_dynamic = |item: &Node<'a>| item.block_kind() == BlockKind::Dynamic && item.first_label() == Some(name);
    let items: Vec<Node<'a>> = owner.items().filter(|item| item.is_named(name) || is_dynamic(item)).collect();
    let Some(&first) = items.first() else { return Setting { item: owner, is_set: false } };
    if first.as_block().is_none() {
        // Whatever lies below an argument is set by it, though the code may spell out only some keys.
        let item = if first.value().is_braces() { inside(first, rest).item } else { first };
        return Setting { item, is_set: true };
    }
    let (index, rest) = match rest {
        [Step::Index(index), rest @ ..] => (*index, rest),
        rest => (0, rest),
    };
    if rest.is_empty() {
        return Setting { item: first, is_set: true };
    }
    // A set of blocks is not in the order of the code, so any block that has the argument may be the one.
    let bodies = items.iter().filter_map(|item| if is_dynamic(item) { item.item("content") } else { Some(*item) });
    let mut settings: Vec<Setting<'a>> = bodies.map(|body| inside(body, rest)).collect();
    let chosen = settings.get(index).filter(|setting| setting.is_set).map(|_| index);
    match chosen.or_else(|| settings.iter().position(|setting| setting.is_set)) {
        Some(position) => settings.swap_remove(position),
        None => Setting { item: first, is_set: false },
    }
}
