//! Keeps the elements of a list or a map strings where they are encoded or searched.

use crate::analysis::is_word;
use crate::rules::prelude::*;
use crate::rules::shared::{convert, literals};

pub(crate) const PASS: Pass = Pass {
    name: "number-strings",
    scope: Scope::Meaning,
    run,
    explanation: r#"Keeps the elements of a list or a map strings where they are encoded or searched.

Every element was a string in 0.11, so `jsonencode` quoted numbers, and `contains` found `80` among
`"80"` and `"443"`. A number also gets quotes if a module that was migrated by hand compares it with text."#,
    example: r#"
locals {
  ports = [80, 443]
}

output "document" {
  value = "${jsonencode(local.ports)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for argument in cx
        .module
        .blocks(BlockKind::Module)
        .flat_map(|block| block.items())
        .filter(|item| is_compared_with_text(cx, *item))
    {
        let number = argument.value().unwrapped();
        let is_number = cx.value(number).is(Kinds::NUMBER);
        cx.propose(Fix::new(
            OldMeaning,
            number,
            convert::to_string(cx, number).filter(|_| is_number).map(|text| Edit::replace(number, text)),
        ));
    }

    for argument in cx
        .module
        .blocks(BlockKind::Module)
        .filter(|call| cx.model.callee(*call).is_none())
        .flat_map(|call| call.items())
    {
        let number = argument.value().unwrapped();
        if !matches!(argument.name(), "version" | "count")
            && cx.value(number).is(Kinds::SCALAR)
            && is_number_for_remote_module(cx, number)
        {
            cx.propose(Fix::new(
                OldMeaning,
                number,
                convert::to_string(cx, number).map(|text| Edit::replace(number, text)),
            ));
        }
    }
    // The walk below is slow, and finds nothing unless some module shows the types of elements.
    if !cx.analysis.has_typed_uses() && !cx.analysis.has_remote_calls() {
        return;
    }
    let collections = cx.nodes_with_values(|kind| matches!(kind, Kind::Tuple | Kind::Object | Kind::Body | Kind::Call));
    for collection in collections.filter(|collection| !goes_straight_to_a_provider(*collection)) {
        for element in elements(collection).into_iter().map(Node::unwrapped).filter(|element| !element.is_string()) {
            // `bare-bools` writes `"1"` for the `true` of `[true]` or `map("a", true)`, where this rule would write `"true"`.
            let is_bare_bool = || {
                let in_map = element.parent().is_some_and(|parent| parent.is_call("map"))
                    && OldType::of(element) == OldType::Bool;
                in_map || cx.value(element).is_only(Traits::BARE_BOOL)
            };
            if cx.value(element).is(Kinds::SCALAR)
                && let Some(string) = convert::to_string(cx, element)
                && !is_bare_bool()
                && (cx.uses(element, &[]).contains(Uses::TYPED) || is_number_for_remote_module(cx, element))
            {
                cx.propose(Fix::replace(OldMeaning, element, string));
            }
        }
    }
}

/// Whether a number has to be quoted for a module outside the tree, which got a string in 0.11 and may still need one.
fn is_number_for_remote_module<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> bool {
    cx.value(node).seen.contains(Kinds::NUMBER)
        && cx.era(node) == Era::Old
        && cx.uses(node, &[]).contains(Uses::TO_MODULE)
        && !cx.assumes(Assumption::BoolsStayBools, node)
}

/// Whether a `module` block's `port = 80` goes to a newer module with an untyped `var.port == "80"`. tflift adds no
/// `type = string` to newer code, so the caller has to pass `"80"`.
fn is_compared_with_text<'a>(cx: &Context<'_, 'a>, argument: Node<'a>) -> bool {
    let compares = |reader: Reference<'a>| {
        let comparison = reader.traversal.compared_in();
        comparison.is_some_and(|both| both.children().any(|side| side.literal().is_some() && !is_word(side)))
    };
    cx.model.variable_set_by(argument).is_some_and(|variable| {
        cx.era(variable) != Era::Old
            && variable.item("type").is_none()
            && cx.model.readers(variable).into_iter().any(compares)
    })
}

/// Whether a literal is the value of a resource's argument, or a part of one, with no function or operator around it.
fn goes_straight_to_a_provider(literal: Node<'_>) -> bool {
    !literal.is(Kind::Call)
        && literal.is_in_plain_data()
        && matches!(literal.top_level_kind(), BlockKind::Resource | BlockKind::Data)
        && !literal.ancestors().any(|outer| outer.is_item() && outer.is_named("for_each"))
}

fn elements(collection: Node<'_>) -> Vec<Node<'_>> {
    match collection.as_call() {
        Some(call) if matches!(call.name(), "list" | "map") => literals::elements(call).collect(),
        Some(_) => Vec::new(),
        // A top-level block's body is not a map, so only what lies deeper counts.
        None if collection.is(Kind::Body) && collection.parent().is_none_or(Node::is_top_level) => Vec::new(),
        None => collection.children().map(|child| if child.is_item() { child.value() } else { child }).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{detected, newer, old};

    const PORTS: &str = "locals { ports = [80] }";

    fn call_of_newer_module(variable: &str, compared_with: &str) -> String {
        format!(
            r#"module "m" {{
  source = "./m"
  port   = 80
  name   = "${{path.cwd}}"
}}
--- m/main.tf
terraform {{ required_version = ">= 0.12" }}
variable "port" {{{variable}}}
output "a" {{ value = var.port == "{compared_with}" }}"#
        )
    }

    #[test]
    fn keeps_numbers_whose_type_does_not_show() {
        old(PASS, &with_output(PORTS, r#"jsonencode(join(",", local.ports))"#)).unchanged();
    }

    #[test]
    fn keeps_numbers_that_are_searched_for_an_ordinary_word() {
        old(PASS, &with_output(PORTS, r#"contains(local.ports, "all")"#)).unchanged();
    }

    #[test]
    fn leaves_bare_bools_to_their_own_rule() {
        old(PASS, &with_output("locals { flags = [true] }", "jsonencode(local.flags)")).unchanged();
    }

    #[test]
    fn keeps_a_number_that_a_newer_module_converts_or_compares_with_a_word() {
        detected(PASS, &call_of_newer_module(" type = string ", "80")).unchanged();
        detected(PASS, &call_of_newer_module("", "none")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &with_output(PORTS, "jsonencode(local.ports)")).unchanged();
    }

    #[test]
    fn quotes_numbers_that_are_encoded_or_searched() {
        old(PASS, &with_output(PORTS, "jsonencode(local.ports)")).rewrites("[80]", r#"["80"]"#);
        old(PASS, &with_output(PORTS, r#"index(local.ports, "80")"#)).rewrites("[80]", r#"["80"]"#);
        old(PASS, &with_output("", r#"jsonencode(map("port", 80))"#)).rewrites("80", r#""80""#);
    }

    #[test]
    fn quotes_a_number_that_a_newer_module_compares_with_text() {
        detected(PASS, &call_of_newer_module("", "80")).rewrites("port   = 80", r#"port   = "80""#);
    }

    #[test]
    fn passes_numbers_to_a_remote_module_only_by_assumption() {
        let call = "module \"m\" {\n  source = \"example/m/aws\"\n  size   = 2\n  ports  = [80]\n}";
        old(PASS, call).assuming(&[crate::Assumption::BoolsStayBools; 2]).unchanged();
        old(PASS, call).assuming_nothing().rewrites_each(&[("= 2", r#"= "2""#), ("[80]", r#"["80"]"#)]);
    }
}
