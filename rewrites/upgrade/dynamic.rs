//! A `dynamic` block of the user's, and how to use its content where its iterator is not in scope.

use super::structure::substituted;
use super::terms::{Form, Term};
use crate::analysis::member_name;
use crate::pass::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Dynamic<'a> {
    pub for_each: Node<'a>,
    pub iterator: &'a str,
    /// The `content` block, which reads like a plain block of that name.
    pub content: Node<'a>,
}

impl<'a> Dynamic<'a> {
    /// `None` for a plain block, and for one that reads its iterator other than as `.key` or `.value`.
    pub fn of(block: Node<'a>) -> Option<Self> {
        let content = block.item("content").filter(|_| block.block_kind() == BlockKind::Dynamic)?;
        let own = Self { for_each: block.argument("for_each")?, iterator: iterator_of(block), content };
        let is_plain = |read: Traversal<'a>| ["key", "value"].iter().any(|part| read.starts_with(own.iterator, part));
        let hides_it = |inner: Node<'a>| {
            (inner.is_item() && inner.block_kind() == BlockKind::Dynamic && iterator_of(inner) == own.iterator)
                || inner.as_for().is_some_and(|each| each.bound_names().any(|name| name.is_named(own.iterator)))
        };
        (reads_of(content, own.iterator).all(is_plain) && !content.descendants().any(hides_it)).then_some(own)
    }

    pub fn reads_key(self) -> bool {
        reads_of(self.content, self.iterator).any(|read| read.starts_with(self.iterator, "key"))
    }

    /// The edits that write something else for the iterator's key and value.
    pub fn replacing(self, key: Code, value: Code) -> Vec<Edit> {
        [replacing(self.content, self.iterator, "key", key), replacing(self.content, self.iterator, "value", value)]
            .concat()
    }

    /// The condition and the element of `for_each = var.on ? [element] : []`.
    pub fn as_switch(self) -> Option<(Term<'a>, Node<'a>)> {
        let choice = self.for_each.unwrapped().as_conditional()?;
        let (condition, [yes, no]) = (Term::Source(choice.condition()), choice.branches().map(Node::unwrapped));
        let lone = |list: Node<'a>, other: Node<'a>| {
            list.sole_child().filter(|_| list.is(Kind::Tuple) && other.is(Kind::Tuple) && other.is_childless())
        };
        match (lone(yes, no), lone(no, yes)) {
            (Some(element), _) => Some((condition, element)),
            (_, Some(element)) => Some((Term::Compound(Form::Not, vec![condition]), element)),
            _ => None,
        }
    }

    /// For a block that is there at most once: the edits that put its one element in the iterator's place.
    pub fn lone_element(self, cx: &Context<'_, 'a>) -> Vec<Edit> {
        if let Some((_, element)) = self.as_switch() {
            return self.replacing("0".into(), element.operand(Precedence::Term).into());
        }
        let picked = |part| code!["one([for key, value in ", self.for_each.operand(Precedence::Or), " : ", part, "])"];
        let kinds = cx.value(self.for_each).seen;
        let is_sequence = !kinds.is_empty() && (Kinds::LIST | Kinds::SET).contains(kinds);
        self.replacing(picked("key"), if is_sequence { Code::call("one", self.for_each) } else { picked("value") })
    }

    /// `for rule in var.rules : BODY`, where `body` is taken from the content.
    pub fn repeating(self, body: Code) -> Code {
        let key = format!("{}_key", self.iterator);
        let names = if self.reads_key() { format!("{key}, {}", self.iterator) } else { self.iterator.into() };
        let body = substituted(body, &self.replacing(key.into(), self.iterator.into()));
        code!["for ", names, " in ", self.for_each.operand(Precedence::Or), " : ", body]
    }
}

fn iterator_of(block: Node<'_>) -> &str {
    block.argument("iterator").map_or(member_name(block), Node::text)
}

fn reads_of<'a>(scope: Node<'a>, root: &'a str) -> impl Iterator<Item = Traversal<'a>> {
    scope.descendants().filter_map(Node::as_traversal).filter(move |read| read.root_name() == Some(root))
}

/// The edits that write `new` for each `root.part` inside a node, such as each `count.index`.
pub(super) fn replacing<'a>(scope: Node<'a>, root: &'a str, part: &str, new: impl Into<Code>) -> Vec<Edit> {
    let (new, reads) = (new.into(), reads_of(scope, root).filter(|read| read.starts_with(root, part)));
    reads
        .filter_map(Traversal::first_step)
        .map(|step| Edit::span(step.tree, step.span_through(), new.clone()))
        .collect()
}
