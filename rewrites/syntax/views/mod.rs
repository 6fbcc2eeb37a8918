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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Format, Grammar, Tree, read};

    fn tree(text: &str) -> Tree {
        read(text.to_owned(), Format::Configuration, Grammar::Modern).unwrap()
    }

    fn first<'t, V: View<'t>>(tree: &'t Tree) -> V {
        tree.root(0).descendants().find_map(V::cast).unwrap()
    }

    #[test]
    fn a_call_gives_exact_arguments_only_for_its_own_number() {
        let tree = tree("a = f(1, \"${2}\")");
        let call: Call<'_> = first(&tree);
        assert!(call.exact_arguments::<1>().is_none() && call.leading_arguments::<3>().is_none());
        let [_, second] = call.exact_arguments().unwrap();
        assert!(second.unwrapped().passed_to() == Some((call, 1)));
    }

    #[test]
    fn the_words_of_a_traversal_end_at_its_first_index() {
        let tree = tree("a = data.b.c[0].d");
        let traversal: Traversal<'_> = first(&tree);
        assert_eq!(traversal.words().collect::<Vec<_>>(), ["data", "b", "c"]);
        assert_eq!(tree.slice(traversal.last_step().unwrap().span_before()), "data.b.c[0]");
    }

    #[test]
    fn braces_after_an_equals_sign_are_a_block_only_at_the_top() {
        let tree = tree("locals = {\n  lifecycle = {}\n}");
        let locals: Block<'_> = first(&tree);
        let inner = locals.item("lifecycle").unwrap();
        assert_eq!((locals.block_kind(), inner.owner_kind()), (BlockKind::Locals, Some(BlockKind::Locals)));
        assert!(inner.as_block().is_none());
    }
}
