//! What a value is put together from, which takes the walk back past the places where something is computed.

use super::Goal;
use super::back::MOST_VISITS;
use super::functions::{self, Passing};
use crate::model::{Address, Model, Reference};
use crate::syntax::views::{Call, Interpolation};
use crate::syntax::{Kind, Node};

impl<'a> Model<'a> {
    /// The strings and maps that stand in a value as they are written. For `"${var.home}/bin"` they are that string,
    /// and each value that the tree gives `var.home`. For `merge(a, b)` they are the maps `a` and `b`.
    pub fn pieces(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let mut found = Vec::new();
        self.walk_back(Goal::new(node), |goal, sources| {
            let node = goal.node;
            let is_piece = goal.picks.is_empty() && (node.is_string() || node.is_braces());
            found.extend(is_piece.then_some(node));
            sources.or_else(|| match node.as_call() {
                Some(call) => Some(joined_arguments(goal, call)),
                None => {
                    let parts = node.children().filter_map(Node::as_interpolation).map(Interpolation::inner);
                    Some(parts.map(|part| goal.beside(part)).collect())
                }
            })
        });
        found
    }

    /// Everything that helps to decide a value, nearest first: each reference on the way, and each expression that is
    /// written out or computed. The way also leads through resources and data sources.
    pub fn ingredients(&self, start: Goal<'a>) -> Vec<Goal<'a>> {
        let mut found = Vec::new();
        self.walk_back(start, |goal, sources| {
            let (node, reference) = (goal.node, Reference::new(goal.node));
            // Of a literal collection, only the part that is picked counts.
            let is_passed_by = sources.is_some() && (node.is_braces() || node.is(Kind::Tuple));
            found.extend((!is_passed_by).then(|| goal.clone()));
            let inputs = match (reference, &sources) {
                (Some(reference), None) => self.inputs(goal, reference),
                _ => Vec::new(),
            };
            let passed = sources.unwrap_or_default();
            let is_passed = |read: &Node<'a>| {
                passed
                    .iter()
                    .any(|source| source.node.span().covers(read.span()) && std::ptr::eq(source.node.tree, read.tree))
            };
            let inner = node.descendants().take(if is_passed_by { 0 } else { 4 * MOST_VISITS });
            let reads = inner.filter(|inner| inner.is(Kind::Traversal) && *inner != node && !is_passed(inner));
            let computed_from = Vec::from_iter(reads.chain(repetition(node)).map(|read| goal.beside(read)));
            Some([passed, computed_from, inputs].concat())
        });
        found
    }

    /// What decides a reference that is no mere name for another expression.
    fn inputs(&self, goal: &Goal<'a>, reference: Reference<'a>) -> Vec<Goal<'a>> {
        let (module, address) = (self.module_of(goal.node), reference.address);
        if let Some(definitions) = self.definitions(reference, &goal.calls) {
            let whole =
                |given: super::definitions::Definition<'a>| Goal { calls: given.calls, ..Goal::new(given.value) };
            return definitions.values.into_iter().map(whole).collect();
        }
        let Some(block) = module.declaration(address) else { return Vec::new() };
        match (address, self.callee(block)) {
            // A resource's other arguments seldom decide an attribute, while a data source's always do.
            (Address::Resource(..), _) => {
                let argument = reference.attribute().and_then(|step| module.argument(address, step.name()));
                Vec::from_iter(argument.map(|value| goal.beside(value)))
            }
            (Address::ModuleCall(_), Some(callee)) => {
                let values =
                    callee.top_level().filter_map(Address::declared_by).filter(|it| matches!(it, Address::Output(_)));
                let inside = |value| Goal { calls: [&goal.calls[..], &[block]].concat(), ..Goal::new(value) };
                values.filter_map(|output| callee.definition(output)).map(inside).collect()
            }
            (Address::ModuleCall(_) | Address::Data(..), _) => vec![goal.beside(block.value())],
            _ => Vec::new(),
        }
    }
}

/// The arguments whose texts or entries a call puts side by side.
fn joined_arguments<'a>(goal: &Goal<'a>, call: Call<'a>) -> Vec<Goal<'a>> {
    let joined = |(position, argument): (usize, Node<'a>)| match (call.name(), functions::passing(call, position)) {
        ("format", _) | (_, Passing::Parts) => Some(goal.beside(argument)),
        ("join", _) if position > 0 => Some(goal.beside(argument).picking(None)),
        _ => None,
    };
    call.arguments().enumerate().filter_map(joined).collect()
}

/// The `count` that a `count.index` depends on, or the `for_each` of an `each.key`.
fn repetition(node: Node<'_>) -> Option<Node<'_>> {
    match node.as_traversal()?.root_name()? {
        "count" => node.top_level().argument("count"),
        "each" => node.top_level().argument("for_each"),
        _ => None,
    }
}
