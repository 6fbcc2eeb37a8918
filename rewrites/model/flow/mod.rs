//! Where a value comes from, and where it goes.
//!
//! `definitions` knows what gives a name its value, `functions` what a call does with its arguments, and `loops` what a
//! loop does with its collection. `back` and `forward` are the only walks over them. Every question about the way of a
//! value is put to one of the two, so a route that is added here reaches every rule.

mod back;
mod definitions;
mod forward;
pub(crate) mod functions;
mod ingredients;
mod loops;
mod texts;

pub(crate) use back::{Goal, Pick};
pub(crate) use definitions::defaulted_variable;
pub(crate) use forward::{Hop, Position, Walk, ends_at_index};
pub(crate) use texts::UNKNOWN;

use crate::syntax::{Kind, Node};

/// The key under which a map holds a value. `None` if the code computes it.
pub(crate) type Key<'a> = Option<&'a str>;

/// One collection around a value. A path lists them from the inside out: for the `1` of `{ a = [1] }` it is
/// `[Item, Key(Some("a"))]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Within<'a> {
    Item,
    Key(Key<'a>),
}

/// The key that a step picks, or that an expression or a map's key spells out.
pub(crate) fn key_of(node: Node<'_>) -> Key<'_> {
    match node.as_step() {
        Some(step) if step.is_dot() => (!step.is_numeric()).then(|| step.name()),
        Some(step) => key_of(step.index()?),
        None if node.is(Kind::Name) => Some(node.name()),
        None => node.literal().filter(|text| text == node.name()).map(|_| node.name()),
    }
}
