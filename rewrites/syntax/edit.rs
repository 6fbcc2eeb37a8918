//! An edit as data, and the usual ways to make one.

use super::{Code, Kind, Node, Piece, Precedence, Span, Tree, code, line_end, line_start, starts_line};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    pub document: usize,
    pub span: Span,
    pub code: Code,
    /// What the place asks of the code. Looser code gets parentheses.
    pub required: Precedence,
    /// The result's lines are indented and aligned afresh.
    pub lays_out: bool,
    /// Comments in the span may be deleted. Otherwise a comment that the new code leaves out moves above the edit.
    pub drops_comments: bool,
}

impl Edit {
    /// Code that breaks lines needs no indentation: it is laid out at the end.
    pub fn span(tree: &Tree, span: Span, code: impl Into<Code>) -> Self {
        let mut code = code.into();
        // A large file has hundreds of thousands of edits at once.
        code.pieces.shrink_to_fit();
        let lays_out = code.pieces.iter().any(|piece| matches!(piece, Piece::Text(text) if text.contains('\n')));
        Self { document: tree.document, span, code, required: Precedence::Conditional, lays_out, drops_comments: false }
    }

    pub fn replace<'a>(node: impl Into<Node<'a>>, code: impl Into<Code>) -> Self {
        let node = node.into();
        Self { required: node.required_precedence(), ..Self::span(node.tree, node.span(), code) }
    }

    pub fn insert(tree: &Tree, offset: usize, code: impl Into<Code>) -> Self {
        Self::span(tree, Span::at(offset), code)
    }

    pub fn delete(tree: &Tree, span: Span) -> Self {
        Self::span(tree, span, Code::default())
    }

    pub fn laid_out(self) -> Self {
        Self { lays_out: true, ..self }
    }

    /// Replaces the whitespace before `offset` with a line break.
    pub fn break_line(tree: &Tree, offset: usize) -> Self {
        let start = tree.text[..offset].trim_end_matches([' ', '\t']).len();
        Self::span(tree, Span::new(start, offset), "\n")
    }

    /// Removes an item or an element of a list with its comma, and its line if it is alone there.
    pub fn remove<'a>(node: impl Into<Node<'a>>) -> Self {
        let node = node.into();
        let text = &node.tree.text;
        let after = text[node.end()..].trim_start_matches([' ', '\t']);
        let after = after.strip_prefix(',').unwrap_or(after).trim_start_matches([' ', '\t']);
        let mut span = Span::new(node.start(), text.len() - after.len());
        if starts_line(text, node.start()) && (after.is_empty() || after.starts_with('\n')) {
            span = Span::new(line_start(text, span.start), (span.end + 1).min(text.len()));
            let before = &text[..span.start];
            let opens = before.is_empty() || before.ends_with("\n\n") || before.ends_with("{\n");
            let rest = &text[span.end..];
            // Leave neither two blank lines, nor one at the edge of a block or the file.
            if opens && rest.starts_with('\n') {
                span.end += 1;
            } else if before.ends_with("\n\n") && (rest.is_empty() || rest.trim_start().starts_with('}')) {
                span.start -= usize::from(node.parent().is_some_and(|parent| parent.children().len() > 1));
            }
        } else if after.starts_with(']') && !starts_line(text, node.start()) {
            span.start = text[..span.start].trim_end_matches(' ').strip_suffix(',').map_or(span.start, str::len);
        }
        Self::delete(node.tree, span).laid_out()
    }

    /// Adds an item as the first between the braces.
    pub fn prepend_item(braces: Node<'_>, item: impl Into<Code>) -> Self {
        let (tree, inside) = (braces.tree, braces.start() + 1);
        let first = braces.get(0).map_or(braces.end() - 1, Node::start);
        match tree.find_in_gap(Span::new(inside, first), b"\n") {
            Some(line_break) => Self::insert(tree, line_break, code!["\n", item]),
            None => Self::span(tree, Span::new(inside, first), code!["\n", item, "\n"]),
        }
    }

    /// Adds an item on a line of its own after another.
    pub fn add_after(item: Node<'_>, new: impl Into<Code>) -> Self {
        let next = item.parent().and_then(|parent| parent.get(item.position() + 1).map(Node::start).or(closer(parent)));
        let gap = Span::new(item.end(), next.unwrap_or(item.tree.text.len()));
        let end = item.tree.find_in_gap(gap, b"\n");
        let end = end.unwrap_or(if next.is_none() { line_end(&item.tree.text, item.end()) } else { item.end() });
        Self::insert(item.tree, end, code!["\n", new])
    }

    /// Adds an item as the last between the braces.
    pub fn append_item(braces: Node<'_>, item: impl Into<Code>) -> Self {
        match braces.children().next_back() {
            Some(last) => Self::add_after(last, item),
            None => Self::prepend_item(braces, item),
        }
    }

    /// Adds a top-level block after a blank line, and keeps the way that the file ends.
    pub fn append_block(tree: &Tree, block: impl Into<Code>) -> Self {
        let end = tree.text.trim_end_matches('\n').len();
        let code = if tree.text.is_empty() { code![block, "\n"] } else { code!["\n\n", block] };
        Self::insert(tree, end, code)
    }
}

fn closer(braces: Node<'_>) -> Option<usize> {
    (braces.parent().is_some() || !braces.is(Kind::Body)).then(|| braces.end() - 1)
}
