//! Finds the structure that HCL1 accepts and HCL2 does not.

use crate::syntax::strings::is_identifier;
use crate::syntax::views::Block;
use crate::syntax::{Format, Kind, Node, Span, Tree};

pub(crate) enum Flaw<'a> {
    /// A comma between a body's items.
    Comma(usize),
    /// What starts here needs a line of its own.
    SharedLine(usize),
    /// Two entries of a map, or elements of a list, with nothing between them after this offset.
    MissingComma(usize),
    /// A comma that starts a line in a map.
    StrayComma(usize),
    /// A line break between an item's key and its value or braces.
    SplitItem(Node<'a>),
    /// A `:` in place of `=`.
    Colon(usize),
    /// A name in quotes, or a label that is no identifier.
    Quoting(Node<'a>),
    /// A name that no argument can have.
    InvalidName(Node<'a>),
    /// A block where only an attribute can be.
    BlockAsValue(Node<'a>),
    /// A bare key that HCL2 would take for a reference or a keyword.
    AmbiguousKey(Node<'a>),
    /// A heredoc's marker must be followed by a line break.
    HeredocAtEnd,
}

impl Flaw<'_> {
    pub fn offset(&self, tree: &Tree) -> usize {
        match *self {
            Self::Comma(at)
            | Self::SharedLine(at)
            | Self::MissingComma(at)
            | Self::StrayComma(at)
            | Self::Colon(at) => at,
            Self::SplitItem(node)
            | Self::Quoting(node)
            | Self::InvalidName(node)
            | Self::BlockAsValue(node)
            | Self::AmbiguousKey(node) => node.start(),
            Self::HeredocAtEnd => tree.text.len(),
        }
    }
}

pub(crate) fn find(root: Node<'_>, format: Format) -> Vec<Flaw<'_>> {
    let mut flaws = Vec::new();
    let containers = |kind| matches!(kind, Kind::Body | Kind::Object | Kind::Tuple | Kind::Heredoc);
    for node in root.tree.nodes(root.module(), containers) {
        match node.kind() {
            Kind::Body => body(node, format, &mut flaws),
            Kind::Object => object(node, &mut flaws),
            Kind::Tuple => tuple(node, &mut flaws),
            _ if node.end() == root.end() => flaws.push(Flaw::HeredocAtEnd),
            _ => {}
        }
    }
    flaws
}

/// Where something starts in a body that needs a line of its own, as `b` does in `x { a = 1 b = 2 }`.
pub(crate) fn shared_lines(body: Node<'_>) -> impl Iterator<Item = usize> {
    let tree = body.tree;
    let is_file = body.parent().is_none();
    let is_one_liner =
        body.sole_child().is_some_and(|item| item.is(Kind::Attribute) && !item.value().is(Kind::Heredoc))
            && gaps(body).all(|gap| !breaks_line(tree, gap));
    gaps(body).enumerate().filter_map(move |(position, gap)| {
        let at_edge_of_file = is_file && (position == 0 || position == body.children().len());
        (!at_edge_of_file && !is_one_liner && !body.is_childless() && !breaks_line(tree, gap)).then_some(gap.end)
    })
}

fn body<'a>(body: Node<'a>, format: Format, flaws: &mut Vec<Flaw<'a>>) {
    let tree = body.tree;
    let mut shared = shared_lines(body).peekable();
    for gap in gaps(body) {
        flaws.extend(tree.find_in_gap(gap, b",").map(Flaw::Comma));
        flaws.extend(shared.next_if_eq(&gap.end).map(Flaw::SharedLine));
    }
    for item in body.children() {
        if !is_identifier(item.name()) {
            flaws.push(Flaw::InvalidName(item));
        } else if item.key().is(Kind::Quoted) {
            flaws.push(Flaw::Quoting(item.key()));
        }
        let odd_labels = item
            .as_block()
            .into_iter()
            .flat_map(Block::labels)
            .filter(|label| label.is(Kind::Name) && !is_identifier(label.text()));
        flaws.extend(odd_labels.map(Flaw::Quoting));
        if item.is(Kind::Block) && format == Format::Values {
            flaws.push(Flaw::BlockAsValue(item));
        }
        if tree.find_in_gap(head_gap(item), b":\n").is_some() {
            let colon = tree.find_in_gap(head_gap(item), b":").filter(|_| item.is(Kind::Attribute));
            flaws.extend(colon.map(Flaw::Colon).into_iter().chain(split(item)));
        }
    }
}

fn object<'a>(object: Node<'a>, flaws: &mut Vec<Flaw<'a>>) {
    let tree = object.tree;
    for (position, gap) in gaps(object).enumerate().skip(1) {
        let line_break = tree.find_in_gap(gap, b"\n");
        match tree.find_in_gap(gap, b",") {
            Some(comma) if line_break.is_some_and(|at| at < comma) => flaws.push(Flaw::StrayComma(comma)),
            None if line_break.is_none() && position < object.children().len() => {
                flaws.push(Flaw::MissingComma(gap.start))
            }
            _ => {}
        }
    }
    // The keys of `providers` are references.
    let has_references = || object.parent().is_some_and(|item| item.is_item() && item.name() == "providers");
    for item in object.children() {
        let key = item.key();
        let starts_for = key.text() == "for" && item.previous_sibling().is_none();
        if key.is(Kind::Name) && (starts_for || (key.text().contains('.') && !has_references())) {
            flaws.push(Flaw::AmbiguousKey(key));
        }
        if item.is(Kind::Block) {
            flaws.push(Flaw::BlockAsValue(item));
        }
        flaws.extend(split(item));
    }
}

fn tuple<'a>(tuple: Node<'a>, flaws: &mut Vec<Flaw<'a>>) {
    for (element, next) in tuple.children().zip(tuple.children().skip(1)) {
        let gap = Span::new(element.end(), next.start());
        if element.is(Kind::Heredoc) && tuple.tree.find_in_gap(gap, b",").is_none() {
            flaws.push(Flaw::MissingComma(next.start()));
        }
    }
}

fn split(item: Node<'_>) -> Option<Flaw<'_>> {
    breaks_line(item.tree, head_gap(item)).then_some(Flaw::SplitItem(item))
}

fn head_gap(item: Node<'_>) -> Span {
    Span::new(item.key().end(), item.value().start())
}

fn breaks_line(tree: &Tree, gap: Span) -> bool {
    tree.slice(gap).starts_with('\n') || tree.find_in_gap(gap, b"\n").is_some()
}

/// The space before each item, and after the last.
fn gaps(braces: Node<'_>) -> impl Iterator<Item = Span> {
    let edge = usize::from(braces.parent().is_some());
    let starts = std::iter::once(braces.start() + edge).chain(braces.children().map(Node::end));
    let ends = braces.children().map(Node::start).chain([braces.end() - edge]);
    starts.zip(ends).map(|(start, end)| Span::new(start, end))
}
