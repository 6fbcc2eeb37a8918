//! Finds the arguments that are computed from an expression, in any way at all.

use std::hash::Hash;

use super::Analysis;
use crate::model::flow::{Hop, Position, Walk};
use crate::model::{Address, Reference};
use crate::syntax::views::Place;
use crate::syntax::{Kind, Node};

/// Past this many places or nested collections, a whole collection counts as computed from a value that is in it.
/// Locals such as `b = { x = local.a, y = local.a }` would otherwise double the places at each step.
const MOST_EXACT_VISITS: usize = 2000;
const DEEPEST: usize = 8;

/// What happens to the thing being traced where an expression is used by its parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passage {
    Passes,
    /// It passes, and from here on it is marked.
    Marks,
    Stops,
}

impl<'a> Analysis<'a> {
    /// The first argument of a resource, provider or root output that `start` reaches and
    /// `matters` accepts. It is given the innermost item, and whether the way there marked it.
    pub fn trace(
        &self,
        start: Node<'a>,
        through: impl Fn(Node<'a>) -> Passage,
        matters: impl Fn(Node<'a>, bool) -> bool,
    ) -> Option<Node<'a>> {
        let through = |node, is_marked| match through(node) {
            Passage::Passes => Some(is_marked),
            Passage::Marks => Some(true),
            Passage::Stops => None,
        };
        self.trace_state(start, false, through, matters)
    }

    /// Like `trace`, for a thing with more than two states. `through` gives its state once a node's parent has used the
    /// node, or `None` if it goes no further.
    pub fn trace_state<S: Copy + Eq + Hash>(
        &self,
        start: Node<'a>,
        state: S,
        through: impl Fn(Node<'a>, S) -> Option<S>,
        matters: impl Fn(Node<'a>, S) -> bool,
    ) -> Option<Node<'a>> {
        let mut walk = Walk::new(&self.model, Position::new(start, &[]), state);
        while let Some((mut position, hop, state)) = walk.next() {
            let node = position.node.wrapped();
            let Some(parent) = node.parent() else { continue };
            // `through` sees a traversal once, as a whole, and an item together with its value.
            let last = if parent.is_item() { parent } else { node };
            let mut way = position.node.ancestors().take_while(|inner| Some(*inner) != last.parent());
            let after = if position.is_in_traversal() {
                Some(state)
            } else {
                way.try_fold(state, |state, it| through(it, state))
            };
            let Some(state) = after else { continue };
            let is_argument = matches!(node.place(), Place::Value(item) if self.member(item).is_some());
            match hop {
                Hop::Nowhere => {}
                Hop::Declared(declaration) => {
                    let is_output = matches!(Address::declared_by(declaration), Some(Address::Output(_)));
                    if is_output && self.model.module_of(declaration).may_be_root() && matters(parent, state) {
                        return Some(parent);
                    }
                    if position.path.len() > DEEPEST || walk.visits > MOST_EXACT_VISITS {
                        position.path.clear();
                    }
                    walk.follow(&position, hop, state);
                }
                Hop::To(_) if !is_argument => walk.follow(&position, hop, state),
                _ if parent.is_item()
                    && (is_argument || parent.parent().is_some_and(|braces| braces.is(Kind::Body))) =>
                {
                    let section = parent.section().unwrap_or(parent);
                    let item = parent.ancestors().find(|item| item.is_item() && self.member(*item).is_some());
                    let (readers, is_end) = self.echoes(section);
                    if is_end && matters(item.unwrap_or(section), state) {
                        return item.or(Some(section));
                    }
                    let onward = |_: &_| readers.iter().map(|read| Position::new(read.traversal.node(), &[])).collect();
                    walk.fork(Position::new(section, &[]), state, onward);
                    walk.follow(&position, hop, state);
                }
                // The result is computed from it. For an index or a map's key, that is the traversal or the map.
                _ => {
                    let result =
                        parent.parent().filter(|_| parent.is(Kind::Index) || parent.is_item()).unwrap_or(parent);
                    walk.jump(Position::new(result, &[]), state);
                }
            }
        }
        None
    }

    /// The references that read an argument of a data source back, and whether the argument is an end in itself.
    fn echoes(&self, section: Node<'a>) -> (&[Reference<'a>], bool) {
        let module = self.model.module_of(section);
        match Address::declared_by(section.top_level()) {
            // These only compute a value from their arguments; others ask something else for it.
            Some(address @ Address::Data("template_file" | "template_cloudinit_config" | "null_data_source", _)) => {
                (module.references(address), false)
            }
            Some(address @ Address::Data(..)) => (module.references_to_attribute(address, section.name()), true),
            _ => (&[], true),
        }
    }
}
