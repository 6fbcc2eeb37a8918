//! Has the rules for 0.11's meaning see the expressions that were taken out of their `"${...}"` since 0.11 ran them.

use crate::analysis::{is_from_upgrade_tool, is_newer};
use crate::rules::prelude::*;
use crate::state::Writer;

pub(crate) const PASS: Pass = Pass {
    name: "upgraded-meaning",
    scope: Scope::Meaning,
    run,
    explanation: r#"Restores 0.11's meaning to code that has lost its `"${...}"`, if 0.11 still wrote the state.

`terraform 0.12upgrade`, or a person, turns `"${var.nodes / 2}"` into `var.nodes / 2`, which has another value.
The text cannot show whether the new value has been applied, but `--state` can. This rule then puts each such
value back into its `"${...}"`, and the others migrate it as 0.11 code.

That tool writes `2` for `2.0` too. `ceil(var.nodes / 2)` is therefore left to give what it gives now, with a finding."#,
    example: r#"
resource "random_id" "key" {
  byte_length = 7 / 2
}
--- versions.tf

terraform {
  required_version = ">= 0.12"
}
--- terraform.tfstate
{"version": 3, "modules": [{"path": ["root"], "resources": {"random_id.key": {"primary": {}}}}]}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let is_upgraded =
        cx.dialect().is_old() && cx.module.configuration().any(|file| is_from_upgrade_tool(file.root.tree));
    let is_unquoted_by_hand = cx.dialect() == Dialect::HalfMigrated;
    if !(is_upgraded || is_unquoted_by_hand) || cx.model.last_writer(cx.module) != Some(Writer::Old) {
        return;
    }
    for division in cx.all::<Binary>().filter(|binary| binary.op() == Op::Divide) {
        let is_restored = division.ancestors().any(was_in_quotes) || (is_upgraded && division.in_template());
        if is_restored && OldType::of(division.node()) == OldType::Int {
            weigh_division(cx, division);
        }
    }
    for expression in cx.module.nodes(is_expression).filter(|node| was_in_quotes(*node)) {
        cx.propose(Fix::replace(CannotWait, expression, code!["\"${", expression, "}\""]));
    }
}

/// `0.12upgrade` writes `n / 2` for `n / 2.0` too. Under `ceil`, which does nothing to a whole number, either is likely.
fn weigh_division<'a>(cx: &Context<'_, 'a>, division: Binary<'a>) {
    let Some(number) = division.operands().into_iter().rfind(|operand| operand.is(Kind::Number)) else { return };
    let is_rounded = |name| division.wrapped().parent().is_some_and(|call| call.is_call(name));
    if !is_rounded("floor") && (is_rounded("ceil") || !cx.assumes(Assumption::WholeDivisors, division)) {
        let whole = number.text();
        cx.propose(Fix::replace(CannotWait, number, format!("{whole}.0")));
        let message = format!(
            "this keeps its fraction, as 0.11 did with `{whole}.0`; if the 0.11 code had `{whole}`, put `floor()` around the division"
        );
        cx.propose(Report::new(CannotWait, division, message));
    }
}

fn is_expression(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Traversal | Kind::Call | Kind::Binary(_) | Kind::Conditional | Kind::Paren | Kind::Not | Kind::Negate
    )
}

/// Whether it is a whole value that 0.11 could have had in `"${...}"`. A `dynamic` block was written later.
fn was_in_quotes(expression: Node<'_>) -> bool {
    use BlockKind::{Data, Locals, Module, Output, Provider, Resource};
    let takes_names = |item: Node<'_>| {
        item.block_kind() == BlockKind::Dynamic
            || matches!(item.name(), "depends_on" | "lifecycle" | "provider" | "providers") && !item.is_top_level()
    };
    let only_holds = |outer: Node<'_>| {
        if outer.is_item() { !takes_names(outer) } else { outer.is_braces() || outer.is(Kind::Tuple) }
    };
    let is_later = |part: Node<'_>| {
        matches!(part.kind(), Kind::For | Kind::Null | Kind::Heredoc) || (part.is(Kind::Call) && is_newer(part.name()))
    };
    is_expression(expression.kind())
        && matches!(expression.top_level_kind(), Resource | Data | Locals | Output | Module | Provider)
        && !matches!(expression.place(), Place::Key(_))
        && expression.ancestors().skip(1).all(only_holds)
        // A word such as `destroy`, and a number such as `-1`, stood outside.
        && !expression.as_traversal().is_some_and(Traversal::is_bare_name)
        && expression.number().is_none()
        && !expression.descendants().any(is_later)
}

#[cfg(test)]
mod tests {
    use super::super::testing::{as_of_0_11, as_of_1};
    use super::PASS;
    use crate::Assumption;
    use crate::rules::testing::detected;

    const MARK: &str = "--- versions.tf\n\nterraform {\n  required_version = \">= 0.12\"\n}\n";

    fn upgraded(lines: &str, state: fn(&str, &[&str]) -> String) -> String {
        format!("resource \"random_id\" \"a\" {{\n  {lines}\n}}\n{MARK}{}", state("a", &["random_id.a"]))
    }

    #[test]
    fn keeps_code_that_a_later_release_has_applied() {
        detected(PASS, &upgraded("byte_length = max(7, 2)", as_of_1)).unchanged();
    }

    #[test]
    fn keeps_names_and_what_0_11_never_had() {
        let lines = "provider = random.b\n  n = -1\n  s = toset(var.a)\n  dynamic \"b\" {\n    content { c = lookup(b.value, \"c\", null) }\n  }";
        detected(PASS, &upgraded(lines, as_of_0_11)).unchanged();
    }

    #[test]
    fn quotes_the_outermost_computation_in_each_value() {
        detected(PASS, &upgraded("keepers = { a = [1 + max(7, 2)] }", as_of_0_11))
            .rewrites_each(&[("1 + max(7, 2)", "\"${1 + max(7, 2)}\""), ("versions.tf\n\n", "versions.tf\n")]);
    }

    #[test]
    fn quotes_what_a_person_took_out_of_its_quotes() {
        let text = upgraded("prefix = var.a", as_of_0_11).replace(MARK, "");
        detected(PASS, &text).rewrites("var.a", "\"${var.a}\"");
    }

    #[test]
    fn a_divisor_is_assumed_to_have_been_whole_but_not_under_ceil() {
        let text = |value| upgraded(&format!("byte_length = {value}"), as_of_0_11).replace(MARK, "");
        detected(PASS, &text("7 / 2")).assuming(&[Assumption::WholeDivisors]).rewrites("7 / 2", "\"${7 / 2}\"");
        detected(PASS, &text("7 / 2")).assuming_nothing().reporting("`2.0`").rewrites("7 / 2", "\"${7 / 2.0}\"");
        detected(PASS, &text("ceil(7 / 2)")).reporting("`2.0`").rewrites("ceil(7 / 2)", "\"${ceil(7 / 2.0)}\"");
    }
}
