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

/// Checks one top-level item, apart from what is unchanged in it or as plain as `name = var.name`.
pub(crate) fn parses<'a>(item: Node<'a>, is_unchanged: impl Fn(Node<'a>) -> bool) -> Result<(), SyntaxError> {
    let is_wide = |node: Node<'_>| node.is(Kind::Object) && node.children().len() > MOST_KEYS;
    let length = item.text().len();
    if length > LARGEST_ITEM || (length > MOST_KEYS * 4 && item.descendants().any(is_wide)) {
        return Ok(());
    }
    let abridged = || without(item, &|inner| is_plain_item(inner, &is_unchanged));
    if (item.is(Kind::Block) && is_plain_item(item, &is_unchanged)) || hcl_edit::parser::parse_body(&abridged()).is_ok()
    {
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

/// Whether an item holds nothing to get wrong: it is unchanged, has a plain value on one line, or is a block or a map
/// of such items.
fn is_plain_item<'a>(item: Node<'a>, is_unchanged: &impl Fn(Node<'a>) -> bool) -> bool {
    let is_plain_label = |label: Node<'_>| label.is(Kind::Quoted) && is_identifier(label.name());
    let fits = |inner: Node<'_>| item.is(Kind::Block) || inner.is(Kind::Attribute);
    let is_plain_container = || {
        item.value().is_braces()
            && item.value().is_multiline()
            && is_identifier(item.key().text())
            && !item.is_named("for")
            && item.as_block().is_none_or(|block| block.labels().all(is_plain_label))
            && item.items().all(|inner| fits(inner) && has_own_lines(inner) && is_plain_item(inner, is_unchanged))
    };
    is_unchanged(item) || (!item.value().is_multiline() && is_plain(item.value())) || is_plain_container()
}

fn has_own_lines(item: Node<'_>) -> bool {
    starts_line(&item.tree.text, item.start()) && item.tree.text[item.end()..].starts_with('\n')
}

/// An item's text without some of the items in it, which spares hcl-edit most of a typical file.
fn without<'a>(item: Node<'a>, is_left_out: &impl Fn(Node<'a>) -> bool) -> String {
    let source = &item.tree.text;
    let (mut text, mut copied) = (String::with_capacity(item.text().len()), item.start());
    for inner in item.items().filter(|inner| has_own_lines(*inner) && is_left_out(*inner)) {
        text.push_str(&source[copied..line_start(source, inner.start())]);
        copied = inner.end() + 1;
    }
    text + &source[copied..item.end()]
}

/// Whether an expression is made only of what has one spelling in every release: names, whole numbers, text with no
/// escapes, and calls, operations and lists of these, as in `join("-", [var.name, "${aws_vpc.main.id}-a"])`.
fn is_plain(value: Node<'_>) -> bool {
    let is_plain_part = |part: Node<'_>| match part.kind() {
        Kind::Name | Kind::Dot => is_identifier(part.name()) && part.name() != "for",
        Kind::Text => !part.text().contains(['\\', '$', '%']),
        Kind::Number => part.text().bytes().all(|byte| byte.is_ascii_digit()),
        Kind::Tuple | Kind::Call => !part.text().contains("..."),
        Kind::Quoted => !part.is_legacy_string(),
        Kind::Body | Kind::Object | Kind::Attribute | Kind::Block | Kind::Heredoc | Kind::Directive | Kind::For => {
            false
        }
        _ => true,
    };
    value.descendants().all(is_plain_part)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Format, Grammar, read};

    fn is_accepted(text: &str) -> bool {
        let tree = read(text.to_owned(), Format::Configuration, Grammar::Modern).unwrap();
        parses(tree.root(0).sole_child().unwrap(), |_| false).is_ok()
    }

    #[test]
    fn plain_references_in_blocks_and_maps_are_accepted() {
        assert!(is_accepted("a \"b\" {\n  c {\n    d = var.d\n  }\n  e = {\n    f = var.f\n  }\n}\n"));
    }

    #[test]
    fn what_only_our_reader_accepts_is_found_among_plain_references() {
        assert!(!is_accepted("a \"b\" {\n  c {\n    d = var.d, e = var.e\n  }\n}\n"));
        assert!(!is_accepted("a \"b\" {\n  c = {\n    d {\n      e = var.e\n    }\n  }\n}\n"));
    }
}
