//! Rewrites `"${x}"` as `x`, at any depth.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "strip-interpolation",
    scope: Scope::Any,
    run,
    explanation: r#"Rewrites `"${x}"` as `x`, at any depth.

Parentheses are added where a key, an operand or a line break needs them."#,
    example: r#"
output "key" {
  value = "${file("${var.key_file}")}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for quoted in cx.nodes(Kind::Quoted) {
        let (Some(inner), Some(parent)) = (quoted.sole_interpolation(), quoted.parent()) else { continue };
        let innermost = std::iter::successors(Some(inner), |node| node.sole_interpolation()).last().unwrap_or(inner);
        let is_key = matches!(quoted.place(), Place::Key(_));
        let code = if parent.is(Kind::Block) && !is_key {
            continue;
        } else if innermost.has_bare_line_break() && !is_in_brackets(quoted) {
            code!["(\n", inner, "\n)"]
        } else if is_key && !innermost.is(Kind::Paren) && !innermost.is(Kind::Quoted) {
            code!["(", inner, ")"]
        } else {
            Code::from(inner).binding(innermost.precedence())
        };
        let edit = Edit::replace(quoted, code);
        let was_indented = quoted.tree.text[quoted.start()..inner.start()].contains('\n');
        cx.propose(Fix::new(AnyDialect, quoted, [if is_key || was_indented { edit.laid_out() } else { edit }]));
    }
}

/// Whether a line break is allowed here. An interpolation around it either stays or sees to that itself.
fn is_in_brackets(node: Node<'_>) -> bool {
    let is_operation = |node: &Node<'_>| {
        matches!(node.kind(), Kind::Binary(_) | Kind::Conditional | Kind::Not | Kind::Negate | Kind::Traversal)
    };
    node.ancestors().skip(1).find(|outer| !is_operation(outer)).is_some_and(|outer| !outer.is_item())
}
