//! Spells as a literal list or map what 0.11 wrote in another way.

use crate::rules::prelude::*;

/// The brackets or braces for a call of `list` or `map`.
pub(in crate::rules) fn as_literal(call: Call<'_>) -> Option<Code> {
    match call.name() {
        "list" if call.expands_arguments() => Some(Code::call("tolist", call.arguments().next_back()?)),
        "list" => {
            let open = call.tree.find_in_gap(Span::new(call.function().end(), call.end()), b"(")?;
            Some(code!["[", Span::new(open + 1, call.end() - 1), "]"])
        }
        "map" if call.arguments().len() == 0 => Some("{}".into()),
        "map" if call.arguments().len().is_multiple_of(2) && !call.expands_arguments() => {
            let entries = call.argument_pairs().map(|(key, value)| {
                let beside = Code::join(value.comments().1.iter().map(|comment| code![" ", *comment]), "");
                code![as_key(key), " = ", enclosed(value, value.has_bare_line_break()), beside]
            });
            let (edge, separator) = if call.is_multiline() { ("\n", "\n") } else { (" ", ", ") };
            Some(code!["{", edge, Code::join(entries, separator), edge, "}"])
        }
        _ => None,
    }
}

fn as_key(key: Node<'_>) -> Code {
    let is_keyword = matches!(key.name(), "for" | "null" | "true" | "false");
    let is_plain = key.is(Kind::Quoted) && strings::is_identifier(key.name()) && !is_keyword;
    if is_plain { key.name().into() } else { enclosed(key, true) }
}

fn enclosed(node: Node<'_>, needs_parentheses: bool) -> Code {
    if needs_parentheses && !node.is(Kind::Paren) && !node.is(Kind::Quoted) {
        code!["(", node, ")"]
    } else {
        node.into()
    }
}

/// Makes a map of a block, with each label as one more key. `gap` goes inside each pair of braces.
pub(in crate::rules) fn labels_as_keys(block: Block<'_>, gap: &'static str) -> Edit {
    let openers = block.labels().map(|label| code!["{", gap, label, " = "]);
    let closers = block.labels().map(|_| code![gap, "}"]);
    let nested = code![" = ", Code::join(openers, ""), block.value(), Code::join(closers, "")];
    Edit::span(block.tree, Span::new(block.key().end(), block.end()), nested)
}

/// The elements of a call of `list`, or the values of a call of `map`.
pub(in crate::rules) fn elements(call: Call<'_>) -> impl ExactSizeIterator<Item = Node<'_>> {
    let step = if call.is_named("map") { 2 } else { 1 };
    call.arguments().skip(step - 1).step_by(step)
}
