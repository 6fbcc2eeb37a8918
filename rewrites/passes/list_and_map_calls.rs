//! Rewrites `list()` and `map()` as brackets and braces.

use super::prelude::*;

pub(super) const PASS: Pass = Pass {
    name: "list-and-map-calls",
    scope: Scope::Any,
    run,
    explanation: "Rewrites `list()` and `map()` as brackets and braces.

Terraform 0.12 rejects them when they are empty or mixed, and 1.x has neither.",
    example: r#"
output "tags" {
  value = "${merge(map("Name", "web"), map("Zones", join(",", list("a", "b"))))}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let is_type = |call: Node<'_>| {
        call.top_level().name() == "variable" && call.section().is_some_and(|item| item.name() == "type")
    };
    for call in cx.module.calls() {
        let Some(literal) = as_literal(call).filter(|_| !is_type(call)) else { continue };
        // In 0.12 these calls converted their elements to one type, and gave a true list or map.
        let step = if call.name() == "map" { 2 } else { 1 };
        let kinds =
            || Value::any_of(call.arguments().skip(step - 1).step_by(step).map(|element| cx.value(element))).seen;
        let is_compared = call.wrapped().parent().is_some_and(|parent| parent.is(Kind::Binary(Op::Equality)));
        let is_mixed = || kinds().contains(Kinds::STRING) && kinds().intersects(Kinds::NUMBER | Kinds::BOOL);
        let needs_conversion = cx.era(call) != Era::Old && (is_compared || is_mixed());
        cx.replace(call, if needs_conversion { Code::call(&format!("to{}", call.name()), literal) } else { literal });
    }
}

/// The brackets or braces for a call of `list` or `map`.
pub(super) fn as_literal(call: Node<'_>) -> Option<Code> {
    match call.name() {
        "list" if call.expands_arguments() => Some(Code::call("tolist", call.value())),
        "list" => {
            let open = call.tree.find_in_gap(Span::new(call.key().end(), call.end()), b"(")?;
            Some(code!["[", Span::new(open + 1, call.end() - 1), "]"])
        }
        "map" if call.arguments().len() == 0 => Some("{}".into()),
        "map" if call.arguments().len().is_multiple_of(2) && !call.expands_arguments() => {
            let entries = call.arguments().step_by(2).zip(call.arguments().skip(1).step_by(2)).map(|(key, value)| {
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
