//! Typed views over the flat tree. A view is a `Node` of a known kind, with a name for each of its parts:
//!
//! ```text
//! if let Some(conditional) = node.as_conditional() { conditional.condition() ... }
//! ```
//!
//! A view derefs to its node, so `call.text()` works, and `call.node()` gives the node itself. Only `syntax` may
//! reach a child by its position.

mod blocks;
mod expressions;
mod traversals;

pub(crate) use blocks::{Attribute, Block, BlockKind};
pub(crate) use expressions::{Binary, Call, Conditional, Expression, For, Interpolation, Place};
pub(crate) use traversals::{Step, Traversal};

use super::{Kind, Node};

pub(crate) trait View<'a>: Copy {
    /// Whether nodes of this kind have the view.
    fn fits(kind: Kind) -> bool;

    fn cast(node: Node<'a>) -> Option<Self>;
}

/// Declares a view of the nodes whose kind matches a pattern, and the method of `Node` that gives it.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident, $method:ident, $kinds:pat $(, or $also:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) struct $name<'a>(pub(super) Node<'a>);

        impl<'a> super::View<'a> for $name<'a> {
            fn fits(kind: Kind) -> bool {
                matches!(kind, $kinds)
            }

            fn cast(node: Node<'a>) -> Option<Self> {
                (Self::fits(node.kind()) $(|| $also(node))?).then_some(Self(node))
            }
        }

        impl<'a> Node<'a> {
            #[allow(dead_code, reason = "every view has one, whether or not a rule needs it yet")]
            pub fn $method(self) -> Option<$name<'a>> {
                super::View::cast(self)
            }
        }

        impl<'a> std::ops::Deref for $name<'a> {
            type Target = Node<'a>;

            fn deref(&self) -> &Node<'a> {
                &self.0
            }
        }

        impl<'a> From<$name<'a>> for Node<'a> {
            fn from(view: $name<'a>) -> Self {
                view.0
            }
        }

        impl From<$name<'_>> for crate::syntax::Code {
            fn from(view: $name<'_>) -> Self {
                view.0.into()
            }
        }
    };
}
use view;

impl Node<'_> {
    /// Lets `view.node()` give the node behind any view.
    pub fn node(&self) -> Self {
        *self
    }
}
