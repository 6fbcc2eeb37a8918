//! Restores references that lost their `${}` in a migration by hand, as `image = "var.image"` did.

use std::cell::LazyCell;

use crate::rules::prelude::*;
use crate::rules::shared::intent::is_in_use;

pub(super) fn restore(cx: &Context<'_, '_>) {
    let is_in_use = LazyCell::new(|| is_in_use(cx));
    // Text with spaces is prose or a command, where a name is as likely meant as its value.
    let may_hold_one = |text: &Node<'_>| !text.text().contains(char::is_whitespace) && text.text().contains('.');
    for text in cx.nodes(Kind::Text).filter(may_hold_one) {
        let Some(string) = text.parent().filter(|string| string.is(Kind::Quoted)) else { continue };
        let found = references_in(cx, text);
        if found.is_empty() || !is_a_value(string) || is_explained(string) {
            continue;
        }
        if *is_in_use {
            let notice = Notice::at(string, "text in plain quotes looks like a reference, and was left as text");
            cx.propose(notice.listing([format!("`{}`", text.tree.slice(found[0]))]));
            continue;
        }
        let edit = |span: Span| match span == text.span() && string.children().len() == 1 {
            true => Edit::replace(string, span),
            false => Edit::span(text.tree, span, code!["${", span, "}"]),
        };
        cx.propose(Fix::new(AnyDialect, string, found.iter().copied().map(edit)));
        let message = "a name that stood in plain quotes is now a reference, so this value changes";
        cx.propose(Report::new(AnyDialect, string, message));
    }
}

/// Whether an expression is allowed here, and the string is not there for people to read.
fn is_a_value(string: Node<'_>) -> bool {
    let is_key = string.parent().is_some_and(|item| item.is_item() && item.value() != string);
    let is_static = |item: Node<'_>| {
        let is_setting = item.owner().is_some_and(Node::is_top_level)
            && matches!(item.name(), "provider" | "providers" | "depends_on");
        let is_source = item.name() == "source" && item.top_level_kind() == BlockKind::Module;
        is_setting || is_source || matches!(item.name(), "description" | "comment" | "error_message" | "lifecycle")
    };
    use BlockKind::{Data, Locals, Module, Output, Provider, Resource};
    let holds_values = matches!(string.top_level_kind(), Resource | Data | Locals | Output | Module | Provider);
    holds_values && !is_key && !string.in_template() && !string.ancestors().filter(|node| node.is_item()).any(is_static)
}

/// Whether a comment shows that the text is meant, as in `key = "var.zone" # var.zone is the name of the setting`.
fn is_explained(string: Node<'_>) -> bool {
    let beside = string.enclosing_item().map_or(&[][..], |item| item.comments().1);
    beside.iter().any(|comment| string.tree.slice(*comment).split_whitespace().any(|word| word == string.name()))
}

fn references_in<'a>(cx: &Context<'_, 'a>, text: Node<'a>) -> Vec<Span> {
    let is_separator = |c: char| matches!(c, '/' | ':' | '=' | ',' | '@');
    let mut start = text.start();
    let words = text.text().split(is_separator).map(|word| {
        start += word.len() + 1;
        Span::new(start - word.len() - 1, start - 1)
    });
    let is_whole = |span: &Span| {
        let (before, after) = (&text.tree.text[..span.start], &text.tree.text[span.end..]);
        let is_part_of_a_name = before.ends_with('}') || after.starts_with('$');
        let is_host = before.ends_with("//") && text.tree.slice(*span).starts_with("local.");
        !is_part_of_a_name && !is_host
    };
    words.filter(|span| is_declared(cx, text, text.tree.slice(*span))).filter(is_whole).collect()
}

fn is_declared<'a>(cx: &Context<'_, 'a>, text: Node<'a>, path: &'a str) -> bool {
    let path = path.strip_suffix("[count.index]").unwrap_or(path);
    let mut words = path.split('.');
    let Some(address) = Address::from_words(&mut words) else { return false };
    // `Name = "aws_vpc.main.id"` inside `aws_vpc.main` is a label: as a reference it would be a cycle.
    let Some(target) = cx.module.declaration(address).filter(|target| !text.ancestors().any(|node| node == *target))
    else {
        return false;
    };
    let rest: Vec<&str> = words.collect();
    let rest = match rest.as_slice() {
        ["*" | "0", rest @ ..] if cx.module.is_counted(address) => rest,
        rest => rest,
    };
    match (address, rest) {
        (Address::Variable(_) | Address::Local(_), []) => true,
        (Address::ModuleCall(_), [output]) => match cx.model.callee(target) {
            Some(callee) => callee.declaration(Address::Output(output)).is_some(),
            None => path == text.text() && strings::is_identifier(output),
        },
        (Address::Data("terraform_remote_state", _), ["outputs", output]) => strings::is_identifier(output),
        (Address::Resource(..) | Address::Data(..), [attribute]) => match cx.analysis.provider_schema(target) {
            Some(schema) => schema.get(attribute).is_some(),
            None => matches!(*attribute, "id" | "arn" | "name") || target.item(attribute).is_some(),
        },
        _ => false,
    }
}
