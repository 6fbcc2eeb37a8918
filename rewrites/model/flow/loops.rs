//! Links a loop's collection with the places that read its elements. A loop is a `for` expression, a `%{ for }`
//! directive, or a block with `for_each`.

use crate::syntax::views::{BlockKind, For, Traversal};
use crate::syntax::{Kind, Node, Span};

/// The places where an element of this collection stands, if a loop goes over it: each `db` in
/// `[for db in aws_db_instance.all : db.id]`, or the `.value` of each `each.value`.
pub(super) fn elements_of(collection: Node<'_>) -> Option<Vec<Node<'_>>> {
    let parent = collection.parent()?;
    if parent.is(Kind::Attribute) {
        let block = parent.owner().filter(|_| parent.is_named("for_each"))?;
        let name = iterator(block)?;
        let reads = block.descendants().filter_map(Node::as_traversal).filter(|read| read.starts_with(name, "value"));
        return Some(reads.filter_map(|read| Some(*read.first_step()?)).collect());
    }
    let (name, scope) = match parent.as_for() {
        Some(each) if each.expressions().next() == Some(collection) => {
            (each.bound_names().last()?, each.expressions().skip(1).collect())
        }
        None if parent.is(Kind::Directive) => (bound_names(parent).last()?, repeated_by(parent)),
        _ => return None,
    };
    let reads = scope.into_iter().flat_map(Node::descendants);
    let reads = reads.filter_map(Node::as_traversal).filter(|read| read.root_name() == Some(name.name()));
    Some(reads.map(Traversal::base).collect())
}

/// For `each.value.port` or `rule.port`, the collection whose element is read, and how many steps name that element.
pub(super) fn collection_of(read: Traversal<'_>) -> Option<(Node<'_>, usize)> {
    let name = read.root_name()?;
    for outer in read.ancestors() {
        let collection = match outer.as_for() {
            Some(each) if each.bound_names().any(|bound| bound.is_named(name)) => each.expressions().next(),
            None if outer.is(Kind::Block) && iterator(outer) == Some(name) => outer.argument("for_each"),
            _ => None,
        };
        if let Some(collection) = collection.filter(|collection| !collection.span().covers(read.span())) {
            return match outer.as_for() {
                Some(each) => each.bound_names().last()?.is_named(name).then_some((collection, 0)),
                None => read.starts_with(name, "value").then_some((collection, 1)),
            };
        }
    }
    None
}

/// The expression that gives each element of a `for` expression's result, and whether `...` groups them in lists.
pub(super) fn result_of(each: For<'_>) -> Option<(Node<'_>, bool)> {
    let result = each.expressions().nth(2 - usize::from(each.makes_list()))?;
    Some((result, each.tree.slice(Span::new(result.end(), each.end())).trim_start().starts_with("...")))
}

/// The name by which a block's `for_each` is read.
fn iterator(block: Node<'_>) -> Option<&str> {
    match block.block_kind() {
        BlockKind::Dynamic => block.argument("iterator").map(Node::name).or(block.first_label()),
        BlockKind::Locals => None,
        _ => block.is_top_level().then_some("each"),
    }
}

fn bound_names(directive: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    directive.children().filter(|child| child.is(Kind::Name))
}

/// The parts of a template between a `%{ for }` and its `%{ endfor }`.
fn repeated_by(directive: Node<'_>) -> Vec<Node<'_>> {
    let mut depth = 1;
    let is_inside = |part: &Node<'_>| {
        if part.is(Kind::Directive) {
            depth += i32::from(bound_names(*part).next().is_some());
            depth -= i32::from(part.is_childless() && part.text().contains("endfor"));
        }
        depth > 0
    };
    std::iter::successors(directive.next_sibling(), |part| part.next_sibling()).take_while(is_inside).collect()
}
