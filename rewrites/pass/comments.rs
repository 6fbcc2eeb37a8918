//! The comments that hold a finding or switch a rule off: `# TODO(tflift): RULE: TEXT` and `# tflift-ignore: RULE`.
//! A rule with several kinds of finding ends each text with an id, as in `[id: state-move]`. The rule and the id say
//! which finding a TODO holds, so its words may change.
//!
//! Users keep them in their files, so every later release must read them as this one does.

use rustc_hash::FxHashSet;

use super::Pipeline;
use crate::syntax::splice::commentable_item;
use crate::syntax::{Edit, Node, Span, Tree, line_start, starts_line};

const TODO: &str = "TODO(tflift):";
const IGNORE: &str = "tflift-ignore:";

const ID: &str = " [id: ";
pub(crate) const BETWEEN_FINDINGS: &str = " -- ";
/// What the further lines of a TODO start with, after `#` or `//`.
const CONTINUATION: &str = "   ";

/// The lines of a TODO, each with its indentation and line break. None is wider than `width`, unless one word is.
/// Code in backticks counts as a word, so that it can be copied and searched for.
pub(crate) fn todo(rule: &str, message: &str, indentation: &str, width: usize) -> String {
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

/// The text of a finding in a TODO.
pub(crate) fn with_id(message: &str, id: Option<&str>) -> String {
    id.map_or(message.to_owned(), |id| format!("{message}{ID}{id}]"))
}

/// A comment in which an earlier run wrote one rule's findings for one declaration.
pub(crate) struct Todo<'t> {
    pub rule: &'t str,
    /// Its lines, joined with spaces, and without the ids.
    pub message: String,
    pub ids: Vec<String>,
    /// The message with its ids.
    text: String,
    /// A person has written something after the last id, so the comment is not tflift's to remove.
    is_extended: bool,
    /// All its lines.
    pub comment: Span,
    /// The argument or block that it stands above.
    pub item: Option<Node<'t>>,
    tree: &'t Tree,
}

pub(crate) fn todos(tree: &Tree) -> impl Iterator<Item = Todo<'_>> {
    tree.comments.iter().enumerate().filter_map(|(position, &first)| {
        let (rule, first_line) = after(tree, first, TODO)?.split_once(':')?;
        let is_name = !rule.is_empty() && rule.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        is_name.then_some(())?;
        let further_lines = tree.comments[position..].windows(2).map_while(|pair| {
            let is_next_line = tree.text[pair[0].end..pair[1].start].trim_end_matches([' ', '\t']) == "\n";
            content(tree, pair[1])?
                .strip_prefix(CONTINUATION)
                .filter(|_| is_next_line && after(tree, pair[1], TODO).or(after(tree, pair[1], IGNORE)).is_none())
        });
        let lines: Vec<&str> = std::iter::once(first_line).chain(further_lines).map(str::trim).collect();
        let comment = Span::new(first.start, tree.comments[position + lines.len() - 1].end);
        let text = with_ids_of_release_0_1(rule, lines.join(" ").trim());
        let mut parts = text.split(ID);
        let (mut message, mut ids, mut is_extended) = (parts.next()?.to_owned(), Vec::new(), false);
        for (id, rest) in parts.map(|part| part.split_once(']').unwrap_or((part, ""))) {
            ids.push(id.to_owned());
            message.push_str(rest);
            is_extended = !rest.is_empty() && !rest.starts_with(" (also at ");
        }
        Some(Todo { rule, message, ids, text: text.clone(), is_extended, comment, item: item_below(tree, first), tree })
    })
}

/// tflift 0.1 wrote no ids. This adds them to those of its TODOs that a later run can settle.
fn with_ids_of_release_0_1(rule: &str, text: &str) -> String {
    let ids = match rule {
        _ if text.contains(ID) => Vec::new(),
        "invalid-names" if text.contains("terraform state mv") => vec!["state-move"],
        "set-order" if text.contains("is a set,") => vec!["position"],
        "provider-versions" if text.ends_with(" or newer") => {
            text.split("this release of ").skip(1).filter_map(|rest| rest.split(';').next()).collect()
        }
        _ => Vec::new(),
    };
    ids.into_iter().fold(text.to_owned(), |text, id| with_id(&text, Some(id)))
}

impl Todo<'_> {
    pub fn is_above(&self, item: Node<'_>) -> bool {
        self.item.is_some_and(|own| own.tree.document == item.tree.document && own.span() == item.span())
    }

    /// Whether it holds findings with ids, and each of them is settled.
    pub fn holds_only(&self, is_settled: impl Fn(&str) -> bool) -> bool {
        !self.ids.is_empty() && self.ids.iter().all(|id| is_settled(id))
    }

    /// The edit that takes out the findings with these ids, and keeps any others that it holds.
    pub fn without(&self, is_settled: impl Fn(&str) -> bool) -> Option<Edit> {
        let is_open = |part: &&str| {
            !part.rsplit_once(ID).and_then(|(_, rest)| rest.split_once(']')).is_some_and(|(id, _)| is_settled(id))
        };
        let open = Vec::from_iter(self.text.split(BETWEEN_FINDINGS).filter(is_open)).join(BETWEEN_FINDINGS);
        let removal = self.removal().filter(|_| open != self.text)?;
        if open.is_empty() {
            return Some(removal);
        }
        let text = &self.tree.text;
        let lines = Span::new(line_start(text, self.comment.start), (self.comment.end + 1).min(text.len()));
        let width = self.tree.slice(lines).lines().map(|line| line.chars().count()).fold(80, usize::max);
        let rest = todo(self.rule, &open, &text[lines.start..self.comment.start], width);
        Some(Edit { drops_comments: true, lays_out: false, ..Edit::span(self.tree, lines, rest) })
    }

    /// The edit that takes its lines out, unless it shares one with code or a person has added to it.
    pub fn removal(&self) -> Option<Edit> {
        let text = &self.tree.text;
        let lines = Span::new(line_start(text, self.comment.start), (self.comment.end + 1).min(text.len()));
        (starts_line(text, self.comment.start) && !self.is_extended)
            .then(|| Edit { drops_comments: true, ..Edit::delete(self.tree, lines) })
    }
}

/// Each rule that a comment keeps off an item, with the item's span.
pub(crate) fn ignored(tree: &Tree) -> FxHashSet<(&str, Span)> {
    let lists = tree.comments.iter().filter(|comment| starts_line(&tree.text, comment.start));
    let lists = lists.filter_map(|&comment| Some((after(tree, comment, IGNORE)?, item_below(tree, comment)?.span())));
    // Whatever follows a rule's name in its place is the author's reason.
    lists
        .flat_map(|(list, span)| list.split(',').filter_map(move |part| Some((part.split_whitespace().next()?, span))))
        .collect()
}

/// The first names in ignore comments that no rule has. A later one may be part of the reason.
pub(crate) fn unknown_ignored_rules<'t>(tree: &'t Tree, pipeline: &Pipeline) -> impl Iterator<Item = &'t str> {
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

    #[test]
    fn a_settled_finding_leaves_a_todo_and_the_others_stay() {
        use crate::syntax::{self, Format, Grammar, splice};

        let text = "# TODO(tflift): r: one [id: a] -- two [id: b]\nlocals {}\n";
        let tree = syntax::read(text.into(), Format::Configuration, Grammar::Modern).unwrap();
        let without = |ids: &[&str]| {
            let edit = super::todos(&tree).next().unwrap().without(|id| ids.contains(&id));
            splice::apply(&tree, Vec::from_iter(edit)).unwrap().text
        };
        assert_eq!(without(&["c"]), text);
        assert_eq!(without(&["a"]), "# TODO(tflift): r: two [id: b]\nlocals {}\n");
        assert_eq!(without(&["a", "b"]), "locals {}\n");
    }
}
