//! The type that 0.11 gives an expression. Everything stored is a string there, so the expression
//! alone decides.

use crate::syntax::views::{Expression, Traversal};
use crate::syntax::{Kind, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OldType {
    /// A string, or a collection of them.
    String,
    Int,
    Float,
    Bool,
}

impl OldType {
    pub fn of(node: Node<'_>) -> Self {
        let of_arithmetic = || {
            if node.children().any(|operand| Self::of(operand) == Self::Float) { Self::Float } else { Self::Int }
        };
        match node.expression() {
            Expression::Parenthesised(inner) => Self::of(inner),
            Expression::Negate(_) => of_arithmetic(),
            Expression::Binary(binary) if binary.op().is_arithmetic() => of_arithmetic(),
            Expression::Binary(_) | Expression::Not => Self::Bool,
            // A string branch takes the other's type; otherwise the first branch decides.
            Expression::Conditional(conditional) => {
                let [yes, no] = conditional.branches();
                match Self::of(yes) {
                    Self::String => Self::of(no),
                    first => first,
                }
            }
            // The conversions that an earlier pass wrote stand for ones that 0.11 made by itself.
            Expression::Call(call) => match call.name() {
                "length" | "index" | "signum" | "ceil" | "floor" | "tonumber" => Self::Int,
                "max" | "min" | "abs" | "pow" | "log" => Self::Float,
                "contains" | "tobool" => Self::Bool,
                _ => Self::String,
            },
            Expression::Traversal(traversal) if is_count(traversal) => Self::Int,
            _ => match node.kind() {
                Kind::Number if node.text().contains(['.', 'e', 'E']) => Self::Float,
                Kind::Number => Self::Int,
                Kind::Bool => Self::Bool,
                _ => Self::String,
            },
        }
    }
}

/// `count.index`, or the `count` of a resource.
fn is_count(traversal: Traversal<'_>) -> bool {
    match traversal.root_name() {
        Some("count") => true,
        Some("var" | "local" | "module") | None => false,
        Some(root) => {
            let address_steps = if root == "data" { 2 } else { 1 };
            traversal.steps().len() == address_steps + 1
                && traversal.last_step().is_some_and(|step| step.dotted_name() == Some("count"))
        }
    }
}
