//! What an expression is with the values in the tree alone.
//!
//! The analysis allows an untyped variable any value from outside, and so does everything that is made from it. With
//! `default = { public = "true" }`, this takes `lookup(var.web, "public")` for a string.

use crate::model::flow::functions::{self, Passing};
use crate::model::flow::{Goal, Pick};
use crate::rules::prelude::*;

pub(in crate::rules) fn value<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Value {
    let follows = |goal: &Goal<'a>, sources: &Vec<Goal<'a>>| !sources.is_empty() && keeps_types(cx, goal);
    let origins = cx.model.walk_back(Goal::new(node), |goal, sources| sources.filter(|sources| follows(goal, sources)));
    let part = |collection: Value, pick: &Pick<'a>| match pick {
        Pick::One(key) => collection.entry(*key).or(&collection.item()),
        Pick::Flat => Value::unknown(),
    };
    let values = Vec::from_iter(origins.ends.iter().map(|end| end.picks.iter().rev().fold(cx.value(end.node), part)));
    // An empty map shows nothing of the entries that a caller gives it.
    let is_open = origins.ends.iter().zip(&values).any(|(end, value)| value.is_nothing() && !end.picks.is_empty());
    if origins.is_cut_short || is_open { cx.value(node) } else { Value::any_of(values) }
}

/// Whether a value has the type here that it had where it came from. A conditional or a `type` converts it.
fn keeps_types<'a>(cx: &Context<'_, 'a>, goal: &Goal<'a>) -> bool {
    let (node, known) = (goal.node, cx.value(goal.node));
    if known.kinds.bits().count_ones() == 1 && known.is(Kinds::SCALAR) {
        return false;
    }
    match (node.as_call(), Reference::new(node).map(|reference| reference.address)) {
        (Some(call), _) => matches!(functions::passing(call, 0), Passing::Picked(_)),
        // A linked file can be rewritten only one way, for all its modules.
        (_, Some(variable @ Address::Variable(_))) => {
            cx.model.module_of(node).argument(variable, "type").is_none() && cx.model.file_of(node).owners.len() == 1
        }
        _ => !node.is(Kind::Conditional),
    }
}
