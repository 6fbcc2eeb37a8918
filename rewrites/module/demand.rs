//! What the place where an expression stands converts it to.

use super::{Era, Index, Kinds, functions};
use crate::legacy::OldType;
use crate::schema::Shape;
use crate::syntax::{Kind, Node, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Demand {
    Text,
    Whole,
    Number,
    Bool,
}

impl Demand {
    fn of(old: OldType) -> Option<Self> {
        match old {
            OldType::String => None,
            OldType::Int | OldType::Float => Some(Self::Number),
            OldType::Bool => Some(Self::Bool),
        }
    }
}

impl<'a> Index<'a> {
    /// The conversion that every release makes here.
    pub fn demand(&self, node: Node<'a>) -> Option<Demand> {
        let node = node.wrapped();
        let parent = node.parent()?;
        match parent.kind() {
            Kind::Interpolation => Some(Demand::Text),
            Kind::Not | Kind::Binary(Op::And | Op::Or) => Some(Demand::Bool),
            Kind::Binary(Op::Equality) => None,
            Kind::Negate | Kind::Binary(_) => Some(Demand::Number),
            Kind::Conditional => (node.position() == 0).then_some(Demand::Bool),
            Kind::Call => functions::demand(parent.name(), node.position().checked_sub(1)?),
            Kind::Index => {
                let indexed = self.value_before(parent);
                if indexed.is(Kinds::SEQUENCE) {
                    Some(Demand::Whole)
                } else {
                    indexed.is(Kinds::MAP).then_some(Demand::Text)
                }
            }
            Kind::Attribute | Kind::Block if parent.key() == node => Some(Demand::Text),
            // A variable passes its value on, so its uses decide.
            Kind::Attribute | Kind::Tuple if !self.sets_variable(node) => match self.expected(node)?.shape() {
                Shape::String => Some(Demand::Text),
                Shape::Number => Some(Demand::Number),
                Shape::Bool => Some(Demand::Bool),
                _ => None,
            },
            _ => None,
        }
    }

    /// The conversion that only 0.11 makes here: of a string beside a number or a bool.
    pub fn old_demand(&self, node: Node<'a>) -> Option<Demand> {
        let parent = node.parent()?;
        let other = match (parent.kind(), node.position()) {
            (Kind::Binary(Op::Equality), 1) => 0,
            (Kind::Conditional, 1) => 2,
            (Kind::Conditional, 2) => 1,
            _ => return None,
        };
        let applies = OldType::of(node) == OldType::String && self.era(parent) != Era::New;
        Demand::of(OldType::of(parent.child(other))).filter(|_| applies)
    }
}
