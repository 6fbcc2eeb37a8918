//! Turns a file's findings into TODO comments, and the TODOs of an earlier run back into findings.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::Document;
use super::finding::{Pending, one_line, subject_of};
use crate::Access;
use crate::pass::comments::{self, Todo};
use crate::syntax::layout::Layout;
use crate::syntax::splice::commentable_item;
use crate::syntax::views::BlockKind;
use crate::syntax::{Edit, Node, line_start};

/// A file's TODOs are wrapped at the first of these that its longest line fits in, or else at the last.
const WIDTHS: [usize; 3] = [80, 100, 120];

/// The argument or block that a finding is about.
fn item_of<'t>(document: &'t Document, finding: &Pending) -> Option<Node<'t>> {
    commentable_item(&document.tree, document.current_offset(finding.version, finding.offset))
}

/// Where the declaration around an item starts: its top-level block, or its local. Each gets one TODO for a rule.
fn declaration_start(item: Option<Node<'_>>) -> Option<usize> {
    let local = item.filter(|item| item.top_level_kind() == BlockKind::Locals).and_then(Node::section);
    local.or(item.map(Node::top_level)).map(Node::start)
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Drops findings that say the same of one item, and those that a TODO already records.
pub(super) fn without_repeats(document: &Document, mut findings: Vec<Pending>) -> Vec<Pending> {
    let mut earlier: FxHashMap<_, Vec<Todo<'_>>> = FxHashMap::default();
    for todo in comments::todos(&document.tree).filter(|_| !findings.is_empty()) {
        earlier.entry((todo.rule, declaration_start(todo.item))).or_default().push(todo);
    }
    let mut seen = FxHashSet::default();
    findings.retain(|finding| {
        // An excluded file gets one finding for each rule, wherever the rule applies.
        let item = item_of(document, finding).filter(|_| document.access == Access::Writable);
        let records = |todo: &Todo<'_>| match &finding.id {
            _ if single_spaced(&todo.message).contains(&single_spaced(&finding.message)) => true,
            Some(id) => todo.ids.contains(id),
            None => todo.ids.is_empty() && todo.item.map(Node::start) == item.map(Node::start),
        };
        let is_recorded =
            earlier.get(&(finding.rule, declaration_start(item))).is_some_and(|all| all.iter().any(records));
        !is_recorded && seen.insert((finding.rule, item.map(Node::start), finding.message.clone()))
    });
    findings
}

/// The findings that earlier runs wrote, each with its rule. That may be a rule which this release does not have.
pub(super) fn stored(document: &Document) -> Vec<(String, Pending)> {
    let todos = comments::todos(&document.tree).filter(|_| document.access == Access::Writable);
    let finding = |todo: Todo<'_>| {
        let pending = Pending {
            document: document.tree.document,
            version: document.version(),
            offset: todo.item.map_or(todo.comment.start, Node::start),
            rule: "",
            id: None,
            subject: todo.item.and_then(subject_of),
            message: one_line(&todo.message),
            suggestion: None,
            steps: Vec::new(),
            has_todo: true,
        };
        (todo.rule.to_owned(), pending)
    };
    todos.map(finding).collect()
}

/// One TODO for each rule in each declaration, above the first item that the rule has a finding for.
pub(super) fn write(document: &Document, findings: &[Pending], layout: &Layout<'_>) -> Vec<Edit> {
    let tree = &document.tree;
    let mut groups: BTreeMap<_, Vec<(Option<Node<'_>>, String)>> = BTreeMap::new();
    for finding in findings {
        let item = item_of(document, finding);
        groups
            .entry((declaration_start(item), finding.rule))
            .or_default()
            .push((item, comments::with_id(&finding.message, finding.id.as_deref())));
    }
    let width = if groups.is_empty() { 0 } else { width_of(&tree.text) };
    let todo = |((_, rule), mut places): (_, Vec<(Option<Node<'_>>, String)>)| {
        places.sort_by_key(|(item, _)| item.map(Node::start));
        let start = places[0].0.map_or(0, Node::start);
        let text = comments::todo(rule, &merged(&places), layout.indentation_at(start), width);
        Edit::insert(tree, line_start(&tree.text, start), text)
    };
    groups.into_iter().map(todo).collect()
}

fn width_of(text: &str) -> usize {
    let longest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    WIDTHS.into_iter().find(|width| longest <= *width).unwrap_or(WIDTHS[WIDTHS.len() - 1])
}

/// Each message once, with the names of the items further down that it is about.
fn merged(places: &[(Option<Node<'_>>, String)]) -> String {
    let first_item = places[0].0;
    let (mut messages, mut names) = (Vec::new(), FxHashMap::<&str, Vec<String>>::default());
    for (item, message) in places.iter().map(|(item, message)| (*item, message.as_str())) {
        let further = names.entry(message).or_insert_with(|| {
            messages.push((message, item == first_item));
            Vec::new()
        });
        further.extend(item.filter(|_| item != first_item).map(|item| format!("`{}`", one_line(item.name()))));
        further.dedup();
    }
    let sentences = messages.into_iter().map(|(message, is_here)| match (names[message].join(", "), is_here) {
        (further, true) if further.is_empty() => message.to_owned(),
        (further, true) => format!("{message} (also at {further})"),
        (further, false) => format!("at {further}: {message}"),
    });
    single_spaced(&sentences.collect::<Vec<_>>().join(comments::BETWEEN_FINDINGS))
}
