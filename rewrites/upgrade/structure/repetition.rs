//! Gives a new resource an instance for each instance of the resource that it was taken from.

use super::substituted;
use crate::pass::prelude::*;
use crate::syntax::Piece;
use crate::upgrade::dynamic::{Dynamic, replacing};
use crate::upgrade::origins;

pub(in crate::upgrade) struct Repetition {
    /// `count = ...` or `for_each = ...`.
    pub argument: Option<Code>,
    /// What picks the parent's instance, such as `[count.index]`.
    pub selector: String,
    /// What the parent's `count.index` has to become in the new resource.
    pub substitution: Vec<Edit>,
}

impl Repetition {
    /// With a condition, there are instances only where it holds.
    pub fn like(parent: Node<'_>, condition: Option<Code>) -> Self {
        let mut substitution = Vec::new();
        let index = |new: &str| replacing(parent, "count", "index", new);
        let (argument, selector) = match (condition, parent.argument("count"), parent.argument("for_each")) {
            (None, None, None) => (None, ""),
            (None, Some(count), _) => (Some(code!["count = ", count]), "[count.index]"),
            (None, _, Some(for_each)) => (Some(code!["for_each = ", for_each]), "[each.key]"),
            (Some(condition), None, None) => (Some(code!["count = ", condition, " ? 1 : 0"]), ""),
            (Some(condition), Some(count), _) if substituted(condition.clone(), &index("")) == condition => {
                (Some(code!["count = ", condition, " ? ", count.operand(Precedence::Or), " : 0"]), "[count.index]")
            }
            (Some(condition), Some(count), _) => {
                substitution = index("each.value");
                let condition = substituted(condition, &index("index"));
                (
                    Some(code!["for_each = { for index in range(", count, ") : index => index if ", condition, " }"]),
                    "[each.value]",
                )
            }
            (Some(condition), _, Some(for_each)) => {
                let parts =
                    ["key", "value"].map(|part| replacing(parent, "each", part, format!("each_{part}"))).concat();
                let head = code!["for_each = { for each_key, each_value in ", for_each.operand(Precedence::Or)];
                (Some(code![head, " : each_key => each_value if ", substituted(condition, &parts), " }"]), "[each.key]")
            }
        };
        Self { argument, selector: selector.into(), substitution }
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

/// Whether code that is made of parts of a block has a value before anything is applied, as `count` has to.
pub(super) fn is_known_early<'a>(cx: &Context<'_, 'a>, block: Node<'a>, code: &Code) -> bool {
    const MOST_READS: usize = 200;
    let is_copied = |read: &Traversal<'a>| {
        code.pieces.iter().any(|piece| matches!(piece, Piece::Source { span, .. } if span.covers(read.base().span())))
    };
    let mut pending: Vec<_> = block.descendants().filter_map(Node::as_traversal).filter(is_copied).collect();
    for _ in 0..MOST_READS {
        let Some(read) = pending.pop() else { return true };
        let mut around = read.ancestors().filter(|node| node.is(Kind::Block)).filter_map(Dynamic::of);
        if let Some(dynamic) = around.find(|dynamic| read.starts_with(dynamic.iterator, "key")) {
            let keys = origins::of(cx, dynamic.for_each).computed.into_iter().flat_map(deciding_the_keys);
            pending.extend(keys.flat_map(Node::descendants).filter_map(Node::as_traversal));
            continue;
        }
        for source in origins::of(cx, read.node()).computed {
            match Reference::new(source).map(|reference| reference.address) {
                Some(Address::Resource(..) | Address::Data(..) | Address::ModuleCall(_)) => return false,
                _ => {
                    pending.extend(source.descendants().filter(|inner| *inner != source).filter_map(Node::as_traversal))
                }
            }
        }
    }
    false
}

/// The parts of a collection that its keys depend on. In `{ logs = aws_s3_bucket.logs.arn }` that is `logs` alone.
fn deciding_the_keys(collection: Node<'_>) -> Vec<Node<'_>> {
    match collection.as_for() {
        Some(each) if !each.makes_list() => {
            each.expressions().enumerate().filter(|(position, _)| *position != 2).map(|(_, part)| part).collect()
        }
        None if collection.is_braces() => collection.items().map(Node::key).collect(),
        _ => vec![collection],
    }
}
