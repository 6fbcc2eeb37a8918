//! Rewrites `"${x}"` as `x`, at any depth.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "strip-interpolation",
    scope: Scope::Tidying,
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

/// Whether something around the node already allows a line break in it, as the call does in `f("${a + b}")`.
/// An outer `${...}` counts: it stays, or gets parentheses of its own when it is stripped.
fn is_in_brackets(node: Node<'_>) -> bool {
    let is_operation = |node: &Node<'_>| {
        matches!(node.kind(), Kind::Binary(_) | Kind::Conditional | Kind::Not | Kind::Negate | Kind::Traversal)
    };
    node.ancestors().skip(1).find(|outer| !is_operation(outer)).is_some_and(|outer| !outer.is_item())
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::old;

    fn local(value: &str) -> String {
        format!("locals {{\n  a = {value}\n}}\n")
    }

    #[test]
    fn keeps_a_string_that_holds_more_than_one_interpolation() {
        old(PASS, &local(r#""db-${var.name}""#)).unchanged();
        old(PASS, &local(r#""${var.name}${var.zone}""#)).unchanged();
    }

    #[test]
    fn keeps_a_heredoc_whose_value_ends_in_a_line_break() {
        old(PASS, &local("<<EOT\n${var.name}\nEOT")).unchanged();
    }

    #[test]
    fn strips_at_any_depth() {
        old(PASS, &local(r#""${file("${var.path}")}""#)).gives(&local("file(var.path)"));
    }

    #[test]
    fn encloses_a_key_so_that_it_stays_an_expression() {
        old(PASS, &local(r#"{ "${var.key}" = 1 }"#)).gives(&local("{ (var.key) = 1 }"));
    }

    #[test]
    fn encloses_an_operand_that_binds_less_tightly() {
        old(PASS, &local(r#""${2 * "${1 + 1}"}""#)).gives(&local("2 * (1 + 1)"));
    }

    #[test]
    fn encloses_a_line_break_unless_brackets_already_do() {
        old(PASS, &local("\"${1 +\n    2}\"")).gives(&local("(\n    1 +\n    2\n  )"));
        old(PASS, &local("[\"${1 +\n    2}\"]")).gives(&local("[1 +\n    2]"));
    }
}
