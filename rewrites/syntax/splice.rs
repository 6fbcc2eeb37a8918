//! Applies edits to the original text. Edits nest; of two on one span, the later wraps the earlier.

use std::cmp::Reverse;

use super::{Edit, Kind, OffsetMap, Piece, Precedence, Span, SyntaxError, Tree, line_start, starts_line};

pub(crate) struct Spliced {
    pub text: String,
    pub offsets: OffsetMap,
    /// The parts of the new text to lay out.
    pub regions: Vec<Span>,
}

/// An edit that repeats its operand doubles the text at each level of nesting, so a result has a limit too.
const LARGEST_RESULT: usize = 32 << 20;

pub(crate) fn apply(tree: &Tree, mut edits: Vec<Edit>) -> Result<Spliced, SyntaxError> {
    separate_deletions(&mut edits);
    let (spliced, kept_comments) = render(tree, &edits)?;
    let droppable: Vec<Span> = edits.iter().filter(|edit| edit.drops_comments).map(|edit| edit.span).collect();
    let lost = tree
        .comments
        .iter()
        .zip(kept_comments)
        .filter(|(comment, kept)| !kept && !droppable.iter().any(|span| span.covers(**comment)));
    let rescues: Vec<Edit> = lost.map(|(comment, _)| rescue(tree, *comment, &edits)).collect();
    if rescues.is_empty() {
        return Ok(spliced);
    }
    edits.extend(rescues);
    Ok(render(tree, &edits)?.0)
}

/// Two removed neighbours may both claim the blank line between them.
fn separate_deletions(edits: &mut [Edit]) {
    let mut deletions: Vec<&mut Span> =
        edits.iter_mut().filter(|edit| edit.code.pieces.is_empty()).map(|edit| &mut edit.span).collect();
    deletions.sort_by_key(|span| span.start);
    let mut deleted_to = 0;
    for span in deletions {
        if span.end > deleted_to {
            span.start = span.start.max(deleted_to);
            deleted_to = span.end;
        }
    }
}

/// Puts a comment that an edit left out on a line of its own, above what it described.
fn rescue(tree: &Tree, comment: Span, edits: &[Edit]) -> Edit {
    let covering = edits.iter().filter(|edit| edit.span.covers(comment));
    let mut at = covering.map(|edit| edit.span.start).min().unwrap_or(comment.start);
    loop {
        let line = line_start(&tree.text, at);
        let mut around = std::iter::successors(Some(tree.root(0)), |node| node.child_reaching(line));
        let string = around.find(|node| node.is_string() && node.start() < line).map(|string| string.start());
        let edit = edits.iter().find(|edit| edit.span.start < line && line < edit.span.end);
        let block_comment = tree.comments.iter().find(|other| other.start < line && line < other.end);
        match string.or(edit.map(|edit| edit.span.start)).or(block_comment.map(|other| other.start)) {
            Some(earlier) => at = earlier,
            None => {
                let indentation = super::lines::indentation(&tree.text, line);
                let text = format!("{indentation}{}\n", tree.slice(comment));
                return Edit { lays_out: false, ..Edit::insert(tree, line, text) };
            }
        }
    }
}

fn render(tree: &Tree, edits: &[Edit]) -> Result<(Spliced, Vec<bool>), SyntaxError> {
    let mut order: Vec<usize> = (0..edits.len()).collect();
    // An insertion comes before whatever starts at its offset; insertions keep their order.
    order.sort_by_key(|&at| {
        let span = edits[at].span;
        let rank = if span.is_empty() { at } else { edits.len() - at };
        (span.start, !span.is_empty(), Reverse(span.end), rank)
    });
    let sorted: Vec<&Edit> = order.into_iter().map(|at| &edits[at]).collect();
    let text = String::with_capacity(tree.text.len() + 64);
    let mut renderer = Renderer {
        tree,
        out: Spliced { text, offsets: OffsetMap::default(), regions: Vec::new() },
        kept_comments: vec![false; tree.comments.len()],
        after_heredoc: false,
    };
    renderer.source(Span::new(0, tree.text.len()), &sorted, None)?;
    Ok((renderer.out, renderer.kept_comments))
}

struct Renderer<'a> {
    tree: &'a Tree,
    out: Spliced,
    kept_comments: Vec<bool>,
    /// A heredoc's marker must end its line.
    after_heredoc: bool,
}

impl Renderer<'_> {
    /// Copies a span with the edits inside it. `required` overrules an edit of exactly this span.
    fn source(&mut self, span: Span, edits: &[&Edit], required: Option<Precedence>) -> Result<(), SyntaxError> {
        let mut at = span.start;
        let mut rest = &edits[edits.partition_point(|edit| edit.span.start < span.start)..];
        while let Some((edit, later)) = rest.split_first().filter(|(edit, _)| edit.span.start <= span.end) {
            let inside = later.partition_point(|other| other.span.start < edit.span.end);
            let (inner, following) = later.split_at(inside);
            rest = following;
            if edit.span.start == span.end && !edit.span.is_empty() {
                break;
            }
            if edit.span.end > span.end || inner.iter().any(|other| other.span.end > edit.span.end) {
                return Err(SyntaxError { offset: edit.span.start, message: "two rewrites collide".into() });
            }
            self.copy(Span::new(at, edit.span.start));
            self.edit(edit, inner, required.filter(|_| edit.span == span).unwrap_or(edit.required))?;
            at = edit.span.end;
        }
        self.copy(Span::new(at, span.end));
        Ok(())
    }

    fn edit(&mut self, edit: &Edit, inner: &[&Edit], required: Precedence) -> Result<(), SyntaxError> {
        let start = self.out.text.len();
        if start > LARGEST_RESULT {
            let message = format!("it grows past {} MiB", LARGEST_RESULT >> 20);
            return Err(SyntaxError { offset: edit.span.start, message });
        }
        self.out.offsets.record(edit.span.start, start, 0);
        self.parenthesised(edit.code.binds < required, |renderer| {
            edit.code.pieces.iter().try_for_each(|piece| renderer.piece(piece, inner))
        })?;
        if edit.lays_out {
            self.out.regions.push(Span::new(start, self.out.text.len()));
        }
        Ok(())
    }

    fn piece(&mut self, piece: &Piece, inner: &[&Edit]) -> Result<(), SyntaxError> {
        match *piece {
            Piece::Text(ref text) => self.write(text),
            Piece::EndOfHeredoc => self.after_heredoc = true,
            Piece::Source { span, binds, required, ends_in_heredoc } => {
                let from = inner.partition_point(|edit| edit.span.start < span.start);
                let mut here = inner[from..].iter().take_while(|edit| edit.span.start == span.start);
                let replaced = here.any(|edit| edit.span == span);
                self.parenthesised(!replaced && binds < required, |renderer| {
                    renderer.source(span, inner, Some(required))?;
                    renderer.after_heredoc |= ends_in_heredoc && !replaced;
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    fn parenthesised(
        &mut self,
        needed: bool,
        inside: impl FnOnce(&mut Self) -> Result<(), SyntaxError>,
    ) -> Result<(), SyntaxError> {
        self.write(if needed { "(" } else { "" });
        inside(self)?;
        self.write(if needed { ")" } else { "" });
        Ok(())
    }

    fn copy(&mut self, span: Span) {
        if span.is_empty() {
            return;
        }
        self.write(self.tree.slice(span));
        let length = span.end - span.start;
        self.out.offsets.record(span.start, self.out.text.len() - length, length);
        let first = self.tree.comments.partition_point(|comment| comment.start < span.start);
        let count = self.tree.comments_in(span).len();
        self.kept_comments[first..first + count].fill(true);
    }

    fn write(&mut self, text: &str) {
        if !text.is_empty() && std::mem::take(&mut self.after_heredoc) && !text.starts_with('\n') {
            self.out.text.push('\n');
        }
        self.out.text.push_str(text);
    }
}

/// The innermost item at `offset` that a comment can be put above, or else the next one.
pub(crate) fn commentable_item(tree: &Tree, offset: usize) -> Option<super::Node<'_>> {
    let mut found = None;
    let mut node = tree.root(0);
    while let Some(child) = node.child_reaching(offset).filter(|child| !child.is_string()) {
        let begun = child.start() <= offset;
        if child.is_item() && starts_line(&tree.text, child.start()) && (begun || node.is(Kind::Body)) {
            found = Some(child);
        }
        if !begun {
            break;
        }
        node = child;
    }
    found
}

#[cfg(test)]
mod tests;
