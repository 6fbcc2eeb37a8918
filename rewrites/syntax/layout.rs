//! Indents and aligns the lines that were written, as `terraform fmt` would.

use rustc_hash::FxHashMap;

use super::lines::indentation;
use super::{Edit, Kind, Node, Span, Tree, line_start, starts_line};

/// One step of a file's own indentation: that of the first line inside a top-level block.
pub(crate) fn indentation_unit(text: &str) -> String {
    let pairs = text.lines().zip(text.lines().skip(1));
    let openers = pairs.filter(|(line, _)| line.trim_end().ends_with('{') && line.starts_with(char::is_alphabetic));
    let mut steps = openers.filter(|(_, next)| !next.trim().is_empty()).map(|(_, next)| indentation(next, 0));
    steps.find(|step| !step.is_empty()).unwrap_or("  ").to_owned()
}

pub(crate) struct Layout<'a> {
    tree: &'a Tree,
    /// The new indentation of each line that has one, by the line's start.
    indents: FxHashMap<usize, String>,
    pub edits: Vec<Edit>,
}

impl<'a> Layout<'a> {
    pub fn new(tree: &'a Tree, regions: &[Span], unit: &str) -> Self {
        let mut layout = Self { tree, indents: FxHashMap::default(), edits: Vec::new() };
        let regions = merged(regions);
        for region in &regions {
            for line_break in memchr::memchr_iter(b'\n', tree.slice(*region).as_bytes()) {
                layout.indent(region.start + line_break + 1, unit);
            }
        }
        if !regions.is_empty() {
            for braces in tree.nodes(0, |kind| matches!(kind, Kind::Body | Kind::Object)) {
                if touches(&regions, braces.span()) {
                    layout.align(braces, &regions);
                }
            }
        }
        layout
    }

    /// The indentation that the line holding `offset` ends up with.
    pub fn indentation_at(&self, offset: usize) -> &str {
        let text = &self.tree.text;
        self.indents.get(&line_start(text, offset)).map_or(indentation(text, offset), String::as_str)
    }

    fn indent(&mut self, line: usize, unit: &str) {
        let (tree, old) = (self.tree, indentation(&self.tree.text, line));
        let first = line + old.len();
        let earlier_comments = tree.comments_in(Span::new(0, line));
        let in_comment = earlier_comments.last().is_some_and(|comment| comment.end > line);
        if in_comment || matches!(tree.text.as_bytes().get(first), None | Some(b'\n')) {
            return;
        }
        let mut new = String::new();
        let around = std::iter::successors(tree.root(0).child_reaching(first), |node| node.child_reaching(first));
        for node in around.take_while(|node| node.start() < line) {
            match node.kind() {
                Kind::Heredoc | Kind::Quoted => return,
                Kind::Body | Kind::Object | Kind::Tuple | Kind::Call | Kind::Paren | Kind::Index | Kind::For => {
                    let step = if first == node.end() - 1 { "" } else { unit };
                    new = format!("{}{step}", self.indentation_at(node.start()));
                }
                _ => {}
            }
        }
        if new != old {
            self.edits.push(Edit::span(tree, Span::new(line, first), new.as_str()));
            self.indents.insert(line, new);
        }
    }

    /// Lines up the `=` of neighbouring one-line attributes, where one of them was written.
    fn align(&mut self, braces: Node<'a>, regions: &[Span]) {
        let text = &self.tree.text;
        let alignable = |item: Node<'_>| {
            item.is(Kind::Attribute)
                && starts_line(text, item.start())
                && (!item.is_multiline() || item.value().is(Kind::Heredoc))
        };
        let items: Vec<Node<'a>> = braces.children().collect();
        let neighbours = |a: &Node<'_>, b: &Node<'_>| {
            alignable(*a) && alignable(*b) && text[a.end()..b.start()].matches('\n').count() == 1
        };
        for run in items.chunk_by(neighbours).filter(|run| run[0].is(Kind::Attribute)) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let head = |item: &Node<'_>| Span::new(item.start(), item.value().start());
            let lines = Span::new(line_start(text, first.start()), super::line_end(text, last.end()) + 1);
            if !touches(regions, if alignable(first) { lines } else { head(&first) }) {
                continue;
            }
            let width = |item: &Node<'_>| item.key().text().chars().count();
            let gap = |item: &Node<'_>| {
                let rest = &text[item.key().end()..];
                Span::new(item.key().end(), text.len() - rest.trim_start_matches([' ', '\t']).len())
            };
            // Lines that their author did not line up are left that way.
            let unwritten = run.iter().filter(|item| !touches(regions, head(item)));
            let mut columns = unwritten.map(|item| width(item) + gap(item).end - gap(item).start);
            if columns.next().is_some_and(|first| columns.any(|column| column != first)) {
                continue;
            }
            let widest = run.iter().map(width).max().unwrap_or(0);
            for item in run {
                let padding = " ".repeat(widest - width(item) + 1);
                if self.tree.slice(gap(item)) != padding && text[gap(item).end..].starts_with('=') {
                    self.edits.push(Edit::span(self.tree, gap(item), padding));
                }
            }
        }
    }
}

/// Where several items were removed at once, takes out the blank lines that now end their block or follow another.
pub(crate) fn closing_gaps(tree: &Tree, regions: &[Span]) -> Vec<Edit> {
    let mut spare = Vec::from_iter(merged(regions).into_iter().filter_map(|region| spare_blank_lines(tree, region)));
    spare.dedup();
    spare.into_iter().map(|lines| Edit::delete(tree, lines)).collect()
}

fn spare_blank_lines(tree: &Tree, region: Span) -> Option<Span> {
    let (before, after) = (tree.text[..region.start].trim_end(), tree.text[region.start..].trim_start());
    let gap = &tree.text[before.len()..tree.text.len() - after.len()];
    // A region with text in it is no removal.
    (region.end <= before.len() + gap.len()).then_some(())?;
    let breaks = Vec::from_iter(gap.match_indices('\n').map(|(at, _)| before.len() + at + 1));
    let is_indented = !gap.ends_with('\n');
    let kept = if after.starts_with('}') { 1 } else { is_indented.then_some(2)? };
    (breaks.len() > kept).then(|| Span::new(breaks[kept - 1], breaks[breaks.len() - 1]))
}

fn merged(regions: &[Span]) -> Vec<Span> {
    let mut regions = regions.to_vec();
    regions.sort_by_key(|region| region.start);
    regions.dedup_by(|next, kept| {
        let joins = next.start <= kept.end;
        if joins {
            kept.end = kept.end.max(next.end);
        }
        joins
    });
    regions
}

fn touches(regions: &[Span], span: Span) -> bool {
    let next = regions.partition_point(|region| region.end < span.start);
    regions.get(next).is_some_and(|region| region.start <= span.end)
}

#[cfg(test)]
mod tests;
