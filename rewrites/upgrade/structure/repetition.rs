//! Gives a new resource an instance for each instance of the resource that it was taken from.

use crate::pass::prelude::*;

pub(in crate::upgrade) struct Repetition {
    /// `count = ...` or `for_each = ...`.
    pub argument: Option<Code>,
    /// What picks the parent's instance, such as `[count.index]`.
    pub selector: String,
}

impl Repetition {
    /// With a condition, and the expressions that it reads, there are instances only where it holds.
    /// `None` if it can hold for only some of them.
    pub fn like<'a>(parent: Node<'a>, condition: Option<(Code, Vec<Node<'a>>)>) -> Option<Self> {
        let (argument, selector) = match (condition, parent.argument("count"), parent.argument("for_each")) {
            (None, None, None) => (None, ""),
            (None, Some(count), _) => (Some(code!["count = ", count]), "[count.index]"),
            (None, _, Some(for_each)) => (Some(code!["for_each = ", for_each]), "[each.key]"),
            (Some((condition, _)), None, None) => (Some(code!["count = ", condition, " ? 1 : 0"]), ""),
            (Some((condition, read)), Some(count), _) if !read.iter().copied().any(varies) => {
                (Some(code!["count = ", condition, " ? ", count.operand(Precedence::Or), " : 0"]), "[count.index]")
            }
            _ => return None,
        };
        Some(Self { argument, selector: selector.into() })
    }

    /// The first lines of the new resource: the parent's `provider`, and the repetition.
    pub fn lines(&self, parent: Node<'_>) -> Code {
        let mut lines = Code::default();
        for meta in parent.item("provider").map(Code::from).into_iter().chain(self.argument.clone()) {
            lines.push(code![meta, "\n"]);
        }
        if !lines.pieces.is_empty() {
            lines.push("\n");
        }
        lines
    }
}

/// Whether an expression can differ between the instances of its resource.
pub(in crate::upgrade) fn varies(node: Node<'_>) -> bool {
    node.descendants().filter_map(Node::as_traversal).any(|read| matches!(read.root_name(), Some("count" | "each")))
}
