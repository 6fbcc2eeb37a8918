//! Finds the arguments that are computed from an expression, in any way at all.

use rustc_hash::FxHashSet;

use super::Analysis;
use crate::model::defaulted_variable;
use crate::model::{Address, Reference};
use crate::syntax::Node;
use crate::syntax::views::BlockKind;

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
    pub fn trace_state<S: Copy + Eq + std::hash::Hash>(
        &self,
        start: Node<'a>,
        state: S,
        through: impl Fn(Node<'a>, S) -> Option<S>,
        matters: impl Fn(Node<'a>, S) -> bool,
    ) -> Option<Node<'a>> {
        let mut pending = vec![(start, state)];
        let mut seen = FxHashSet::default();
        while let Some((node, state)) = pending.pop() {
            let mut way = node.ancestors().take_while(|node| !node.is_top_level());
            let Some(state) = way.try_fold(state, |state, node| through(node, state)) else { continue };
            let Some(section) = node.section().or(node.enclosing_item()) else { continue };
            let item = node.ancestors().find(|item| item.is_item() && self.member(*item).is_some()).unwrap_or(section);
            let (readers, is_end) = self.onward(section);
            if is_end && matters(item, state) {
                return Some(item);
            }
            if seen.insert((section, state)) {
                pending.extend(readers.into_iter().map(|reference| (reference.traversal.node(), state)));
            }
        }
        None
    }

    /// The references that read an argument of a top-level block, and whether it is an end in itself.
    fn onward(&self, section: Node<'a>) -> (Vec<Reference<'a>>, bool) {
        let (block, module) = (section.top_level(), self.model.module_of(section));
        if let Some(variable) = self.model.variable_set_by(section).or_else(|| defaulted_variable(section)) {
            return (self.model.readers(variable), false);
        }
        match (block.block_kind(), Address::declared_by(block)) {
            (BlockKind::Locals, _) => (self.model.readers(section), false),
            (BlockKind::Output, _) => {
                let remote = self.model.remote_reads(block).iter().filter_map(|step| Reference::new(step.traversal()));
                (self.model.readers(block).into_iter().chain(remote).collect(), module.may_be_root())
            }
            (_, Some(address @ Address::Data(kind, _))) => {
                // These only compute a value from their arguments; others ask something else for it.
                let computes = matches!(kind, "template_file" | "template_cloudinit_config" | "null_data_source");
                let echoes = module.references_to_attribute(address, section.name());
                let readers = if computes { module.references(address) } else { echoes };
                (readers.to_vec(), !computes)
            }
            _ => (Vec::new(), true),
        }
    }
}
