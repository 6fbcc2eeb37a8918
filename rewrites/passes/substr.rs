//! Keeps `substr` with a length of zero empty.

use super::prelude::*;

pub(super) const PASS: Pass = Pass {
    name: "substr",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps `substr` with a length of zero empty.

Terraform 0.12.31 returns the rest of the string for it.",
    example: r#"
variable "keep" {}

output "short" {
  value = "${substr("primary", 0, var.keep)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for call in cx.calls("substr").filter(|call| call.arguments().len() == 3 && call.in_template()) {
        let (text, length) = (call.child(1).unwrapped(), call.child(3).unwrapped());
        if cx.range(length) == Some((0.0, 0.0)) && (length.is(Kind::Number) || length.literal().is_some()) {
            cx.replace(call, "\"\"");
        } else if may_be_zero(cx, length, text) {
            let number = if cx.value(length).is(Kinds::NUMBER) {
                length.operand(Precedence::Order).into()
            } else {
                Code::call("tonumber", length)
            };
            cx.replace(call, Code::choice(code![number, " == 0"], "\"\"", call));
        }
    }
}

/// Whether the length can be zero while there is text left to return.
fn may_be_zero<'a>(cx: &Context<'_, 'a>, length: Node<'a>, text: Node<'a>) -> bool {
    let any = |nodes: &mut dyn Iterator<Item = Node<'a>>| {
        nodes.collect::<Vec<_>>().into_iter().any(|node| may_be_zero(cx, node.unwrapped(), text))
    };
    match length.kind() {
        Kind::Call if length.name() == "length" && length.value().unwrapped().text() == text.text() => false,
        Kind::Call if length.name() == "min" => any(&mut length.arguments()),
        Kind::Conditional => any(&mut length.children().skip(1)),
        _ => {
            let is_open =
                length.descendants().any(|node| node.is(Kind::Traversal) && cx.value(node).has(Traits::OUTSIDE));
            is_open || cx.range(length).is_none_or(|(low, high)| low < 1.0 && high > -1.0)
        }
    }
}
