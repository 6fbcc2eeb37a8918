//! The comments that hold a finding or switch a rule off: `# TODO(tflift): RULE: TEXT` and `# tflift-ignore: RULE`.
//! Users keep them in their files, so every later release must read them as this one does.

use rustc_hash::FxHashSet;

use crate::pass::Pipeline;
use crate::syntax::splice::commentable_item;
use crate::syntax::{Node, Span, Tree, starts_line};

const TODO: &str = "TODO(tflift):";
const IGNORE: &str = "tflift-ignore:";

/// What the further lines of a TODO start with, after `#` or `//`.
const CONTINUATION: &str = "   ";

/// The lines of a TODO, each with its indentation and line break. None is wider than `width`, unless one word is.
/// Code in backticks counts as a word, so that it can be copied and searched for.
pub(super) fn todo(rule: &str, message: &str, indentation: &str, width: usize) -> String {
    let (first, further) = (format!("{indentation}# {TODO} {rule}: "), format!("{indentation}#{CONTINUATION}"));
    let options = textwrap::Options::new(width)
        .initial_indent(&first)
        .subsequent_indent(&further)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::Custom(words))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(message, options) + "\n"
}

/// Splits a text after each space that is not between two backticks.
fn words(text: &str) -> Box<dyn Iterator<Item = textwrap::core::Word<'_>> + '_> {
    let (mut ticks_ahead, mut is_in_code) = (text.matches('`').count(), false);
    let ends_word = move |character: char| {
        if character == '`' {
            ticks_ahead -= 1;
            is_in_code = !is_in_code && ticks_ahead > 0;
        }
        character == ' ' && !is_in_code
    };
    Box::new(text.split_inclusive(ends_word).map(textwrap::core::Word::from))
}

fn content(tree: &Tree, comment: Span) -> Option<&str> {
    let text = tree.slice(comment);
    text.strip_prefix('#').or(text.strip_prefix("//"))
}

/// What follows a keyword at the start of a line comment.
fn after<'t>(tree: &'t Tree, comment: Span, keyword: &str) -> Option<&'t str> {
    content(tree, comment)?.trim_start().strip_prefix(keyword).map(str::trim)
}

/// A finding that an earlier run wrote.
pub(super) struct Todo<'t> {
    pub rule: &'t str,
    /// Its lines, joined with spaces.
    pub message: String,
    pub comment: Span,
    pub item: Option<Node<'t>>,
}

pub(super) fn todos(tree: &Tree) -> impl Iterator<Item = Todo<'_>> {
    tree.comments.iter().enumerate().filter_map(|(position, &comment)| {
        let (rule, first_line) = after(tree, comment, TODO)?.split_once(':')?;
        let is_name = !rule.is_empty() && rule.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let further_lines = tree.comments[position..].windows(2).map_while(|pair| {
            let is_next_line = tree.text[pair[0].end..pair[1].start].trim_end_matches([' ', '\t']) == "\n";
            content(tree, pair[1])?
                .strip_prefix(CONTINUATION)
                .filter(|_| is_next_line && after(tree, pair[1], TODO).or(after(tree, pair[1], IGNORE)).is_none())
        });
        let lines: Vec<&str> = std::iter::once(first_line).chain(further_lines).map(str::trim).collect();
        is_name.then(|| Todo {
            rule,
            message: lines.join(" ").trim().to_owned(),
            comment,
            item: item_below(tree, comment),
        })
    })
}

/// Each rule that a comment keeps off an item, with the item's span.
pub(super) fn ignored(tree: &Tree) -> FxHashSet<(&str, Span)> {
    let lists = tree.comments.iter().filter(|comment| starts_line(&tree.text, comment.start));
    let lists = lists.filter_map(|&comment| Some((after(tree, comment, IGNORE)?, item_below(tree, comment)?.span())));
    // Whatever follows a rule's name in its place is the author's reason.
    lists
        .flat_map(|(list, span)| list.split(',').filter_map(move |part| Some((part.split_whitespace().next()?, span))))
        .collect()
}

/// The first names in ignore comments that no rule has. A later one may be part of the reason.
pub(super) fn unknown_ignored_rules<'t>(tree: &'t Tree, pipeline: &Pipeline) -> impl Iterator<Item = &'t str> {
    let lists = tree.comments.iter().filter_map(|&comment| after(tree, comment, IGNORE));
    let names = lists.filter_map(|list| list.split([',', ' ', '\t']).next());
    names.filter(|name| pipeline.passes().all(|pass| pass.name != *name))
}

fn item_below(tree: &Tree, comment: Span) -> Option<Node<'_>> {
    let around = std::iter::successors(Some(tree.root(0)), |node| node.child_reaching(comment.end));
    let next = around.into_iter().find(|node| node.start() >= comment.end && node.parent().is_some());
    next.or_else(|| commentable_item(tree, comment.end))
}

#[cfg(test)]
mod tests {
    use super::todo;

    #[test]
    fn a_lone_backtick_does_not_stop_the_wrapping() {
        assert_eq!(todo("r", "a ` is odd here", "", 26), "# TODO(tflift): r: a ` is\n#   odd here\n");
    }

    #[test]
    fn code_in_backticks_stays_on_one_line() {
        assert_eq!(todo("r", "add `? 1 : 0`, or `x`", "", 28), "# TODO(tflift): r: add\n#   `? 1 : 0`, or `x`\n");
    }
}
