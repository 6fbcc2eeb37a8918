//! Spaces, indents and aligns a whole file as `terraform fmt` of 1.x does. It is used only on a file that was formatted
//! before, so that the file's `fmt -check` goes on passing. `layout.rs` serves the others.

use super::tokens::{self, Sort, Token};
use super::views::Block;
use super::{Edit, Kind, Node, Span, Tree, line_start};

/// One level of indentation. A file that an editor saved with tabs keeps them.
pub(crate) fn unit(text: &str) -> &'static str {
    if super::layout::indentation_unit(text) == "\t" { "\t" } else { "  " }
}

/// The edits that format a file. They change only the white space between tokens, and put bare labels in quotes.
pub(crate) fn edits(tree: &Tree, unit: &str) -> Vec<Edit> {
    let mut formatter =
        Formatter { tree, unit, tokens: Vec::new(), lines: Vec::new(), open: Vec::new(), edits: Vec::new() };
    tokens::each(tree.root(0), &mut |token| formatter.take(token));
    formatter.end_line(tree.text.len());
    formatter.flush();
    let labels = tree.nodes(0, |kind| kind == Kind::Block).filter_map(Node::as_block).flat_map(Block::labels);
    let quoted =
        labels.filter(|label| label.is(Kind::Name)).map(|label| Edit::replace(label, format!("\"{}\"", label.text())));
    formatter.edits.into_iter().chain(quoted).collect()
}

/// Whether a file is laid out as 0.11's `fmt` left it: one item to a line, indented by depth, with `=` lined up.
/// That `fmt` did not look inside `${...}`, and had its own ways with lists, so neither counts here.
pub(crate) fn looks_formatted_by_0_11(tree: &Tree, unit: &str) -> bool {
    fn are_tidy(braces: Node<'_>, indentation: &str, unit: &str) -> bool {
        let text = &braces.tree.text;
        let head = |item: Node<'_>| &text[item.start()..item.value().start()];
        let is_tidy = |item: Node<'_>| {
            let is_spaced = match item.kind() {
                Kind::Attribute => head(item).ends_with(" = "),
                _ => head(item).ends_with(' ') && !head(item).contains("  "),
            };
            let is_aligned_with = |next: Node<'_>| {
                let is_neighbour = [item, next].iter().all(|item| item.is(Kind::Attribute) && !item.is_multiline())
                    && &text[item.end()..next.start() - indentation.len().min(next.start() - item.end())] == "\n";
                !is_neighbour || head(item).chars().count() == head(next).chars().count()
            };
            text[..item.start()]
                .strip_suffix(indentation)
                .is_some_and(|before| before.is_empty() || before.ends_with('\n'))
                && is_spaced
                && item.next_sibling().is_none_or(is_aligned_with)
                && (!item.value().is_braces() || are_tidy(item.value(), &[indentation, unit].concat(), unit))
        };
        braces.children().all(is_tidy)
    }
    are_tidy(tree.root(0), "", unit)
}

struct Formatter<'t> {
    tree: &'t Tree,
    unit: &'t str,
    /// The tokens since the last blank line, each with the number of spaces that it is to have before it.
    tokens: Vec<(Token<'t>, usize)>,
    lines: Vec<Line>,
    /// For each level of indentation, how many of the brackets that began it are still open.
    open: Vec<isize>,
    edits: Vec<Edit>,
}

/// Positions in `Formatter::tokens`. A heredoc is one line with the line that it starts on.
struct Line {
    first: usize,
    /// The `=` of an argument whose value ends on this line.
    equals: Option<usize>,
    /// A comment after code.
    comment: Option<usize>,
    end: usize,
    depth: usize,
}

impl<'t> Formatter<'t> {
    fn take(&mut self, token: Token<'t>) {
        if token.sort == Sort::LineBreak {
            return self.end_line(token.start);
        }
        let line = &self.tokens[self.lines.last().map_or(0, |line| line.end)..];
        let mut earlier = line.iter().rev().map(|(token, _)| *token);
        let is_spaced = earlier.next().is_some_and(|left| is_spaced(earlier.next(), left, token));
        self.tokens.push((token, usize::from(is_spaced)));
    }

    fn end_line(&mut self, line_break: usize) {
        let (first, end) = (self.lines.last().map_or(0, |line| line.end), self.tokens.len());
        let tokens = &self.tokens[first..];
        let content_end = tokens.last().map_or_else(|| line_start(&self.tree.text, line_break), |(last, _)| last.end());
        if content_end < line_break {
            self.edits.push(Edit::delete(self.tree, Span::new(content_end, line_break)));
        }
        if tokens.is_empty() {
            return self.flush();
        }
        let nesting = |tokens: &[(Token<'_>, usize)]| tokens.iter().map(|(token, _)| token.nesting()).sum::<isize>();
        let equals = (1..tokens.len()).find(|&at| tokens[at].0.is(b'=')).filter(|&at| nesting(&tokens[at..]) == 0);
        let comment = (tokens.len() > 1 && tokens[tokens.len() - 1].0.sort == Sort::LineComment).then_some(end - 1);
        let heredoc = tokens.iter().position(|(token, _)| token.sort == Sort::StringStart && token.text != b"\"");
        let depth = self.depth_after(nesting(&tokens[..heredoc.unwrap_or(tokens.len())]));
        self.lines.push(Line { first, equals: equals.map(|at| first + at), comment, end, depth });
    }

    /// The depth of a line that opens or closes so many brackets on balance. However many it opens, the next line is
    /// one level deeper.
    fn depth_after(&mut self, opened: isize) -> usize {
        let mut closed = -opened;
        while let Some(last) = self.open.last_mut().filter(|_| closed > 0) {
            (*last, closed) = (*last - closed, closed - *last);
            self.open.pop_if(|last| *last <= 0);
        }
        let depth = self.open.len();
        self.open.extend((opened > 0).then_some(opened));
        depth
    }

    /// Lines up the `=` signs of neighbouring lines, then their comments, and writes the edits.
    fn flush(&mut self) {
        self.align(|line| line.equals);
        self.align(|line| line.comment);
        for line in self.lines.drain(..) {
            let first = self.tokens[line.first].0.start;
            let mut space = |span: Span, filler: &str, count: usize| {
                let present = &self.tree.text.as_bytes()[span.start..span.end];
                if present.len() != filler.len() * count || present.iter().any(|byte| *byte != filler.as_bytes()[0]) {
                    self.edits.push(Edit::span(self.tree, span, filler.repeat(count)));
                }
            };
            space(Span::new(line_start(&self.tree.text, first), first), self.unit, line.depth);
            for pair in self.tokens[line.first..line.end].windows(2) {
                space(Span::new(pair[0].0.end(), pair[1].0.start), " ", pair[1].1);
            }
        }
        self.tokens.clear();
    }

    fn align(&mut self, aligned: fn(&Line) -> Option<usize>) {
        for run in self.lines.chunk_by(|a, b| aligned(a).is_some() && aligned(b).is_some()).filter(|run| run.len() > 1)
        {
            let width = |line: &Line| {
                let before = &self.tokens[line.first..aligned(line)?];
                let characters = |token: &Token<'_>| match token.text.is_ascii() {
                    true => token.text.len(),
                    false => self.tree.text[token.start..token.end()].chars().count(),
                };
                Some(2 * line.depth + before.iter().map(|(token, spaces)| spaces + characters(token)).sum::<usize>())
            };
            let widths: Vec<(usize, usize)> = run.iter().filter_map(|line| aligned(line).zip(width(line))).collect();
            let widest = widths.iter().map(|(_, width)| *width).max().unwrap_or(0);
            for (token, width) in widths {
                self.tokens[token].1 = widest - width + 1;
            }
        }
    }
}

/// Whether a space stands between `left` and `right`. `before` is the token before them on the line.
fn is_spaced(before: Option<Token<'_>>, left: Token<'_>, right: Token<'_>) -> bool {
    let is_word = |token: Token<'_>| token.sort == Sort::Word;
    match (left.sort, right.sort) {
        (Sort::StringStart | Sort::Text, _)
        | (_, Sort::Text | Sort::StringEnd)
        | (Sort::SequenceEnd, Sort::SequenceStart) => false,
        (Sort::Word, Sort::Sign(b'(')) => false,
        (_, Sort::LineComment) => true,
        _ if left.is(b'.') || right.is(b'.') || right.is(b',') || right.sort == Sort::Ellipsis => false,
        _ if left.is(b',') => true,
        // `for zone in ["a"]` is no index.
        (Sort::Word, _) if left.text == b"in" && before.is_some_and(is_word) => true,
        _ if right.is(b'[') && (is_word(left) || left.nesting() < 0) => false,
        _ if left.is(b'!') => false,
        // A minus after an operator or an opening bracket negates, and one after a value subtracts.
        _ if left.is(b'-') => before
            .is_some_and(|before| !matches!(before.sort, Sort::Sign(_) | Sort::LongOperator) || before.nesting() < 0),
        _ if left.is(b'{') || right.is(b'}') => !(left.is(b'{') && right.is(b'}')),
        (Sort::SequenceStart, _) => right.is(b'{'),
        (_, Sort::SequenceEnd) => left.is(b'}'),
        _ => left.nesting() <= 0 && right.nesting() >= 0,
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::syntax::{Format, Grammar, read, splice};

    fn tree(text: &str, grammar: Grammar) -> Tree {
        read(text.to_owned(), Format::Configuration, grammar).unwrap()
    }

    fn formatted(text: &str) -> String {
        let tree = tree(text, Grammar::Modern);
        splice::apply(&tree, edits(&tree, "  ")).unwrap().text
    }

    #[test]
    fn the_text_of_strings_heredocs_and_comments_stays() {
        let text = "a = \"x  ,y\" # z  ,\nb = <<-EOT\n     p  =q \n   EOT\n/* r\n      s */\n";
        assert_eq!(formatted(text), text);
    }

    #[test]
    fn operators_and_commas_are_spaced_also_inside_an_interpolation() {
        assert_eq!(formatted("a = \"${ join(\"-\",x) }${i+1}\"\n"), "a = \"${join(\"-\", x)}${i + 1}\"\n");
        assert_eq!(
            formatted("a = [for k in[1] : ! x?-1:y . z [0] -2]\n"),
            "a = [for k in [1] : !x ? -1 : y.z[0] - 2]\n"
        );
    }

    #[test]
    fn only_values_that_end_on_their_line_are_aligned() {
        assert_eq!(formatted("a = 1\nbb = 2\nc    = [\n3]\n"), "a  = 1\nbb = 2\nc = [\n3]\n");
    }

    #[test]
    fn comments_after_neighbouring_lines_are_aligned() {
        assert_eq!(formatted("a = x     # one\nb = yyy // two\n"), "a = x   # one\nb = yyy // two\n");
    }

    #[test]
    fn brackets_that_open_together_indent_once() {
        assert_eq!(formatted("x y {\na = f([{\nb = 1 \n}])\n}\n"), "x \"y\" {\n  a = f([{\n    b = 1\n  }])\n}\n");
    }

    #[test]
    fn a_file_with_one_untidy_line_does_not_look_formatted() {
        let tidy = "x \"y\" {\n  a  = \"${1+1}\"\n  bb = [1,2]\n\n  c {\n    d = 1\n  }\n}\n";
        assert!(looks_formatted_by_0_11(&tree(tidy, Grammar::Legacy), "  "));
        for (good, bad) in [("a  =", "a ="), ("d = 1", "d =1"), ("    d", "   d"), ("c {", "c{"), ("{\n    d", "{ d")] {
            assert!(!looks_formatted_by_0_11(&tree(&tidy.replace(good, bad), Grammar::Legacy), "  "), "{bad}");
        }
    }
}
