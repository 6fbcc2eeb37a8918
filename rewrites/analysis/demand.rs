//! What the place where an expression stands converts it to.

use super::{Analysis, Demand, Era, Kinds, functions};
use crate::legacy::OldType;
use crate::schema::Shape;
use crate::syntax::views::Place;
use crate::syntax::{Kind, Node};

impl Demand {
    fn of(old: OldType) -> Option<Self> {
        match old {
            OldType::String => None,
            OldType::Int | OldType::Float => Some(Self::Number),
            OldType::Bool => Some(Self::Bool),
        }
    }
}

impl<'a> Analysis<'a> {
    /// The conversion that every release makes here, such as to a bool for the `x` of `x ? 1 : 0`.
    pub fn demand(&self, node: Node<'a>) -> Option<Demand> {
        let node = node.wrapped();
        match node.place() {
            Place::Interpolated(_) | Place::Key(_) => Some(Demand::Text),
            Place::Condition => Some(Demand::Bool),
            Place::UnaryOperand(unary) => Some(if unary.is(Kind::Not) { Demand::Bool } else { Demand::Number }),
            Place::Operand(binary) if binary.op().is_equality() => None,
            Place::Operand(binary) => Some(if binary.op().is_logical() { Demand::Bool } else { Demand::Number }),
            Place::Argument(call, position) => functions::demand(call.name(), position),
            Place::Index(step) => {
                let indexed = self.value_before(step);
                if indexed.is(Kinds::SEQUENCE) {
                    Some(Demand::Whole)
                } else {
                    indexed.is(Kinds::MAP).then_some(Demand::Text)
                }
            }

            // A variable passes its value on, so its uses decide.
            Place::Value(parent) | Place::Element(parent) if !parent.is(Kind::Block) && !self.sets_variable(node) => {
                match self.expected(node)?.shape() {
                    Shape::String => Some(Demand::Text),
                    Shape::Number => Some(Demand::Number),
                    Shape::Bool => Some(Demand::Bool),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The conversion that only 0.11 makes here, of a string beside a number or a bool: `1 == x` and `c ? 1 : x` both
    /// made a number of `x`.
    pub fn old_demand(&self, node: Node<'a>) -> Option<Demand> {
        let (parent, other) = match node.place() {
            Place::Operand(binary) if binary.op().is_equality() && binary.right() == node => {
                (binary.node(), binary.left())
            }
            Place::Branch(conditional) => (conditional.node(), conditional.other_branch(node)),
            _ => return None,
        };
        let applies = OldType::of(node) == OldType::String && self.era(parent) != Era::New;
        Demand::of(OldType::of(other)).filter(|_| applies)
    }
}
