//! Keeps lists in brackets flat.

use crate::rules::prelude::*;
use crate::rules::shared::brackets::{self, Element};

pub(crate) const PASS: Pass = Pass {
    name: "list-splicing",
    scope: Scope::Meaning,
    run,
    explanation: r#"Keeps lists in brackets flat.

0.11 spliced a list into the brackets around it, so `["${var.zones}"]` was the list itself. Later releases
nest it. Brackets around one list go, a mix becomes `concat()`, and `flatten()` is used only for a value
whose shape the tree does not show. Brackets around a map that is given to a map go too."#,
    example: r#"
variable "zones" {
  type = "list"
}

locals {
  all = ["primary", "${var.zones}"]
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for tuple in cx.nodes(Kind::Tuple).filter(|tuple| cx.analysis.is_splicing(*tuple) && !holds_names(*tuple)) {
        let expected = cx.analysis.expected(tuple);
        if (expected.is_some_and(|ty| ty.is_map()) || is_given_to_a_former_map(cx, tuple))
            && tuple.children().all(|element| !cx.value(element).is(Kinds::SEQUENCE | Kinds::SCALAR))
        {
            cx.propose(Fix::new(AnyDialect, tuple, brackets::merge(tuple)));
            continue;
        }
        let edits = brackets::splice(cx, tuple, |element| sort(cx, element));
        // `subnet_ids = [var.subnets]` is an error in later releases, so it is spliced even if the dialect is unclear.
        if expected.and_then(|ty| ty.element()).is_some_and(|element| element.element().is_none() && !element.has_any())
        {
            cx.propose(Fix::new(AnyDialect, tuple, edits));
        } else if let Some(list) =
            tuple.children().find(|element| sort(cx, *element) != Element::Single).filter(|_| !edits.is_empty())
            && !is_written_for_a_later_release(cx, tuple)
        {
            cx.propose(Fix::new(OldMeaning, list, edits));
            weigh_depth(cx, tuple);
        }
    }
}

/// 0.11 had no brackets inside an expression, so those of `flatten(["${var.zones}"])` were written to nest.
fn is_written_for_a_later_release(cx: &Context<'_, '_>, tuple: Node<'_>) -> bool {
    cx.dialect() == Dialect::Unclear && tuple.ancestors().any(|outer| matches!(outer.kind(), Kind::Call | Kind::For))
}

/// 0.11 spliced one level, and `flatten()` takes apart every level. They agree unless the value is a list of lists.
fn weigh_depth<'a>(cx: &Context<'_, 'a>, tuple: Node<'a>) {
    let may_be_deep = |element: &Node<'a>| {
        sort(cx, *element) == Element::Unknown && cx.value(*element).item().may_be(Kinds::SEQUENCE)
    };
    let Some(element) = tuple.children().find(may_be_deep) else { return };
    let uses = cx.analysis.demanding_uses(element);
    if !uses.intersects(Uses::SCALAR | Uses::BLOCK) || uses.contains(Uses::COLLECTION) {
        let message = "`flatten()` also takes apart a list of lists, which 0.11 kept; if this is one, use `concat()`";
        cx.assume_or_report(Assumption::SameShape, Report::new(OldMeaning, element, message));
    }
}

/// A module that was migrated before its caller may have `variable "tags" { default = {} }` with no type. That made it a
/// map in 0.11, when the caller's brackets were written.
fn is_given_to_a_former_map<'a>(cx: &Context<'_, 'a>, tuple: Node<'a>) -> bool {
    let Place::Value(argument) = tuple.place() else { return false };
    cx.era(tuple) == Era::Old
        && cx.model.variable_set_by(argument).is_some_and(|variable| {
            variable.argument("type").is_none_or(|ty| ty.text() == "any")
                && variable.argument("default").is_some_and(Node::is_braces)
        })
}

fn holds_names(tuple: Node<'_>) -> bool {
    tuple.parent().is_some_and(|item| item.is_item() && matches!(item.name(), "depends_on" | "ignore_changes"))
        && tuple.top_level_kind() != BlockKind::Module
}

fn sort<'a>(cx: &Context<'_, 'a>, element: Node<'a>) -> Element {
    let value = cx.value(element);
    let is_old = cx.dialect().is_old();
    match value.may_be(Kinds::SEQUENCE) {
        // In a module with newer syntax, `[["a"], ["b"]]` is a list of lists.
        true if element.is(Kind::Tuple) && !is_old => Element::Single,
        true if value.is(Kinds::SEQUENCE) => Element::List,
        // A migrated module's `type = any` allows anything, but `flatten()` would spoil its default of `[["a"], ["b"]]`.
        true if is_old && value.seen == Kinds::LIST && value.item().seen.intersects(Kinds::SEQUENCE) => Element::List,
        true if is_old || (element.sole_interpolation().is_some() && !Kinds::SCALAR.intersects(value.seen)) => {
            Element::Unknown
        }
        _ => Element::Single,
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{detected, newer, old};

    fn module(brackets: &str) -> String {
        format!(
            r#"variable "zones" {{ type = "list" }}
variable "name" {{}}
variable "grid" {{ default = [["a"], ["b"]] }}
module "far" {{ source = "example/far/aws" }}
locals {{
  all = {brackets}
}}"#
        )
    }

    #[test]
    fn keeps_single_values() {
        old(PASS, &module(r#"["a", "${var.name}"]"#)).unchanged();
    }

    #[test]
    fn keeps_the_lists_in_a_default_and_in_a_tfvars_file() {
        old(PASS, &format!("{}\n--- terraform.tfvars\ngrid = [[\"c\"], [\"d\"]]", module("[]"))).unchanged();
    }

    #[test]
    fn keeps_the_names_in_depends_on() {
        old(PASS, r#"resource "null_resource" "a" { depends_on = ["${var.unknown}"] }"#).unchanged();
    }

    #[test]
    fn keeps_a_list_that_newer_code_nests() {
        newer(PASS, &module("[var.zones]")).unchanged();
    }

    #[test]
    fn drops_the_brackets_around_one_list() {
        old(PASS, &module(r#"["${var.zones}"]"#)).rewrites(r#"["${var.zones}"]"#, r#""${var.zones}""#);
    }

    #[test]
    fn concatenates_lists_and_single_values() {
        old(PASS, &module(r#"["x", "y", "${var.zones}"]"#))
            .rewrites(r#"["x", "y", "${var.zones}"]"#, r#"concat(["x", "y"], "${var.zones}")"#);
    }

    #[test]
    fn writes_literal_lists_flat() {
        old(PASS, &module(r#"[["x"], ["y"]]"#)).rewrites(r#"[["x"], ["y"]]"#, r#"["x", "y"]"#);
    }

    #[test]
    fn flattens_a_value_of_unknown_shape() {
        old(PASS, &module(r#"["${module.far.ids}"]"#))
            .rewrites(r#"["${module.far.ids}"]"#, r#"flatten(["${module.far.ids}"])"#);
    }

    #[test]
    fn does_not_flatten_a_list_of_lists_beside_it() {
        old(PASS, &module(r#"["${var.grid}", "${module.far.ids}"]"#)).rewrites(
            r#"["${var.grid}", "${module.far.ids}"]"#,
            r#"concat("${var.grid}", flatten(["${module.far.ids}"]))"#,
        );
    }

    #[test]
    fn drops_the_brackets_around_a_map_that_is_given_to_a_map() {
        old(PASS, "variable \"m\" { type = \"map\" }\nresource \"null_resource\" \"a\" { triggers = [\"${var.m}\"] }")
            .rewrites(r#"["${var.m}"]"#, r#""${var.m}""#);
    }

    #[test]
    fn drops_the_brackets_around_a_map_for_a_module_that_was_migrated_first() {
        let child = "terraform { required_version = \">= 0.12\" }\nvariable \"tags\" { default = {} }";
        let caller =
            "variable \"m\" { type = \"map\" }\nmodule \"a\" {\n  source = \"./a\"\n  tags   = [\"${var.m}\"]\n}";
        detected(PASS, &format!("{caller}\n--- a/main.tf\n{child}")).rewrites(r#"["${var.m}"]"#, r#""${var.m}""#);
        detected(PASS, &format!("{caller}\n--- a/main.tf\n{}", child.replace("{} }", "[] }"))).unchanged();
    }

    #[test]
    fn splices_a_module_of_unclear_dialect_where_a_nested_list_is_an_error() {
        detected(PASS, "variable \"z\" { type = \"list\" }\nresource \"random_shuffle\" \"a\" { input = [var.z] }")
            .rewrites("[var.z]", "var.z");
    }

    #[test]
    fn keeps_brackets_inside_a_call_in_a_module_of_unclear_dialect() {
        detected(PASS, &module(r#"flatten(["${var.zones}"])"#)).unchanged();
    }

    #[test]
    fn takes_a_value_of_unknown_shape_to_be_flat_only_by_assumption_or_by_its_use() {
        let (brackets, flattened) = (r#"["${module.far.ids}"]"#, r#"flatten(["${module.far.ids}"])"#);
        let joined = module(brackets) + "\noutput \"a\" { value = \"${join(\",\", local.all)}\" }";
        old(PASS, &joined).assuming(&[]).rewrites(brackets, flattened);
        old(PASS, &module(brackets)).assuming(&[crate::Assumption::SameShape]).rewrites(brackets, flattened);
        old(PASS, &module(brackets)).assuming_nothing().reporting("list of lists").rewrites(brackets, flattened);
    }

    #[test]
    fn does_not_flatten_the_list_of_lists_of_a_module_that_was_migrated_first() {
        let text = r#"module "a" { source = "./a" }
locals { all = ["${module.a.grid}"] }
--- a/main.tf
terraform { required_version = ">= 0.12" }
variable "grid" { default = [["a"], ["b"]] }
output "grid" { value = var.grid }"#;
        detected(PASS, text).rewrites(r#"["${module.a.grid}"]"#, r#""${module.a.grid}""#);
    }
}
