//! The type that 0.11 gives an expression. Everything stored is a string there, so the expression
//! alone decides.

use crate::syntax::{Kind, Node, Op};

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
        match node.kind() {
            Kind::Number if node.text().contains(['.', 'e', 'E']) => Self::Float,
            Kind::Number => Self::Int,
            Kind::Bool | Kind::Not | Kind::Binary(Op::Or | Op::And | Op::Equality | Op::Order) => Self::Bool,
            Kind::Paren => Self::of(node.child(0)),
            Kind::Negate | Kind::Binary(_) => {
                if node.children().any(|operand| Self::of(operand) == Self::Float) {
                    Self::Float
                } else {
                    Self::Int
                }
            }
            // A string branch takes the other's type; otherwise the first branch decides.
            Kind::Conditional => match Self::of(node.child(1)) {
                Self::String => Self::of(node.child(2)),
                first => first,
            },
            // The conversions that an earlier pass wrote stand for ones that 0.11 made by itself.
            Kind::Call => match node.name() {
                "length" | "index" | "signum" | "ceil" | "floor" | "tonumber" => Self::Int,
                "max" | "min" | "abs" | "pow" | "log" => Self::Float,
                "contains" | "tobool" => Self::Bool,
                _ => Self::String,
            },
            Kind::Traversal if is_count(node) => Self::Int,
            _ => Self::String,
        }
    }
}

/// `count.index`, or the `count` of a resource.
fn is_count(traversal: Node<'_>) -> bool {
    match traversal.root_name() {
        Some("count") => true,
        Some("var" | "local" | "module") | None => false,
        Some(root) => {
            let position = if root == "data" { 3 } else { 2 };
            traversal.step_name(position) == Some("count") && traversal.get(position + 1).is_none()
        }
    }
}
