//! A second opinion on a result: hcl-edit, which shares no code with our reader, must parse it too.

use rustc_hash::FxHashSet;

use super::strings::is_identifier;
use super::views::Step;
use super::{Kind, Node, SyntaxError, line_start, starts_line};

/// hcl-edit needs up to 137 bytes for each byte of input.
const LARGEST_ITEM: usize = 1 << 18;
/// hcl-edit's time is quadratic in the keys of one object.
const MOST_KEYS: usize = 500;
/// hcl-edit gives up at 64 levels, and counts some twice.
const DEEPEST: usize = 30;

/// Checks one top-level item, apart from its arguments that are unchanged or plain references.
pub(crate) fn parses<'a>(item: Node<'a>, is_unchanged: impl Fn(Node<'a>) -> bool) -> Result<(), SyntaxError> {
    let is_wide = |node: Node<'_>| node.is(Kind::Object) && node.children().len() > MOST_KEYS;
    let length = item.text().len();
    if length > LARGEST_ITEM || (length > MOST_KEYS * 4 && item.descendants().any(is_wide)) {
        return Ok(());
    }
    let abridged = without(item, |argument| is_plain_reference(argument.value()) || is_unchanged(argument));
    if hcl_edit::parser::parse_body(&abridged).is_ok() {
        return Ok(());
    }
    match hcl_edit::parser::parse_body(item.text()) {
        // The error's `Display` panics on a long line, so only its parts are used.
        Err(error) if !item.descendants().any(is_wrongly_rejected) => {
            Err(SyntaxError { offset: item.start() + error.location().offset(), message: error.message().to_owned() })
        }
        _ => Ok(()),
    }
}

/// An item's text without some of its arguments, which spares hcl-edit most of a typical file.
fn without<'a>(item: Node<'a>, is_dull: impl Fn(Node<'a>) -> bool) -> String {
    let source = &item.tree.text;
    let has_own_lines =
        |argument: Node<'_>| starts_line(source, argument.start()) && source[argument.end()..].starts_with('\n');
    let (mut text, mut copied) = (String::with_capacity(item.text().len()), item.start());
    for argument in item.items().filter(|inner| inner.is(Kind::Attribute) && has_own_lines(*inner) && is_dull(*inner)) {
        text.push_str(&source[copied..line_start(source, argument.start())]);
        copied = argument.end() + 1;
    }
    text + &source[copied..item.end()]
}

fn is_plain_reference(value: Node<'_>) -> bool {
    value.is(Kind::Traversal) && value.text().split('.').all(is_identifier)
}

/// Valid HCL2 that hcl-edit 0.10.0 rejects.
fn is_wrongly_rejected(node: Node<'_>) -> bool {
    let text = node.text();
    match node.kind() {
        Kind::Object => {
            let mut keys = FxHashSet::default();
            !node.items().all(|item| keys.insert(item.name()))
        }
        Kind::Heredoc => {
            let marker = text.lines().next().unwrap_or(text).trim_start_matches(['<', '-']);
            node.get(0).is_none() || text.lines().filter(|line| line.trim_start().starts_with(marker)).count() > 1
        }
        Kind::For | Kind::Directive | Kind::Not => node.is_multiline(),
        Kind::Dot => {
            node.as_step().is_some_and(Step::is_numeric) && node.name().len() > 1 && node.name().starts_with('0')
        }
        Kind::Number => node.number().is_some_and(f64::is_infinite),
        Kind::Body => text.contains('\r'),
        _ => node.get(0).is_none() && node.ancestors().count() > DEEPEST,
    }
}
