//! Rewrites brackets whose lists 0.11 spliced in, or whose maps it merged.

use crate::rules::prelude::*;
use crate::syntax::{line_end, starts_line};

/// What is known of an element of the brackets.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::rules) enum Element {
    Single,
    List,
    Unknown,
}

/// The edits that give one flat list: `["a", var.zones]` becomes `concat(["a"], var.zones)`. There are none if every
/// element is a single value.
pub(in crate::rules) fn splice<'a>(
    cx: &Context<'_, 'a>,
    tuple: Node<'a>,
    sort: impl Fn(Node<'a>) -> Element,
) -> Vec<Edit> {
    let sorts: Vec<Element> = tuple.children().map(&sort).collect();
    if sorts.iter().all(|sort| *sort == Element::Single) {
        return Vec::new();
    }
    if let Some(flat) = flat_literal(tuple, &sort) {
        let separator = if tuple.is_multiline() { ",\n" } else { ", " };
        let (open, close) = if tuple.is_multiline() { ("[\n", ",\n]") } else { ("[", "]") };
        return vec![Edit::replace(
            tuple,
            if flat.is_empty() { "[]".into() } else { code![open, Code::join(flat, separator), close] },
        )];
    }
    if sorts == [Element::List] {
        return unwrap(tuple);
    }
    // `flatten` would also take apart a list of lists.
    let is_deep = |element: Node<'a>| cx.value(element).item().seen.intersects(Kinds::SEQUENCE);
    if sorts.contains(&Element::Unknown) && !tuple.children().any(is_deep) {
        return vec![Edit::replace(tuple, Code::call("flatten", tuple))];
    }
    let mut edits = as_call(tuple, "concat");
    let elements: Vec<(Node<'a>, Element)> = tuple.children().zip(sorts).collect();
    for run in elements.chunk_by(|a, b| a.1 == Element::Single && b.1 == Element::Single) {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        let span = Span::new(first.start(), last.end());
        let inside: Code = if first == last { first.into() } else { code![Span::new(span.start, last.start()), last] };
        match run[0].1 {
            Element::Single => {
                edits.push(on_own_lines(first, last).unwrap_or(Edit::span(tuple.tree, span, code!["[", inside, "]"])))
            }
            Element::Unknown => edits.push(Edit::span(tuple.tree, span, code!["flatten([", inside, "])"])),
            Element::List => {}
        }
    }
    edits
}

/// Puts brackets on lines of their own around elements that take up several whole lines, with the comment after the last.
fn on_own_lines(first: Node<'_>, last: Node<'_>) -> Option<Edit> {
    let (tree, end) = (first.tree, line_end(&first.tree.text, last.end()));
    let (lines, rest) = (Span::new(first.start(), end), tree.text[last.end()..end].trim_start());
    let (comma, comment) = rest.strip_prefix(',').map_or(("", rest), |comment| (",", comment.trim_start()));
    let ends_line = comment.is_empty() || comment.starts_with('#') || comment.starts_with("//");
    let is_spread = tree.text[first.end()..last.start().max(first.end())].contains('\n');
    (is_spread && ends_line && starts_line(&tree.text, first.start()))
        .then(|| Edit::span(tree, lines, code!["[\n", lines, "\n]", comma]))
}

/// The elements of brackets that hold only single values and more such brackets.
fn flat_literal<'a>(tuple: Node<'a>, sort: &impl Fn(Node<'a>) -> Element) -> Option<Vec<Node<'a>>> {
    let mut flat = Vec::new();
    for element in tuple.children() {
        match element.kind() {
            Kind::Tuple => flat.extend(flat_literal(element, sort)?),
            _ if sort(element) == Element::Single => flat.push(element),
            _ => return None,
        }
    }
    tuple.tree.comments_in(tuple.span()).is_empty().then_some(flat)
}

/// The edits that give one map: `[var.tags, { a = 1 }]` becomes `merge(var.tags, { a = 1 })`.
pub(in crate::rules) fn merge(tuple: Node<'_>) -> Vec<Edit> {
    match tuple.children().len() {
        0 => vec![Edit::replace(tuple, "{}")],
        1 => unwrap(tuple),
        _ => as_call(tuple, "merge"),
    }
}

/// Drops the brackets around their only element.
fn unwrap(tuple: Node<'_>) -> Vec<Edit> {
    let edit = tuple.sole_child().map(|element| Edit::replace(tuple, element));
    Vec::from_iter(edit.map(|edit| if tuple.is_multiline() { edit.laid_out() } else { edit }))
}

/// Turns the brackets into a call, and leaves what is between them as it is laid out.
fn as_call(tuple: Node<'_>, function: &str) -> Vec<Edit> {
    vec![
        Edit::span(tuple.tree, Span::new(tuple.start(), tuple.start() + 1), format!("{function}(")),
        Edit::span(tuple.tree, Span::new(tuple.end() - 1, tuple.end()), ")"),
    ]
}
