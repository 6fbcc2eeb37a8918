//! Makes a value's shape fit its argument: brackets for a set or a list, and `tolist()` for an index.

use std::cell::LazyCell;

use crate::analysis::functions;
use crate::rules::prelude::*;
use crate::rules::shared::brackets::{self, Element};
use crate::rules::shared::intent::{is_in_use, may_be_invalid};
use crate::upgrade::is_left_to_a_person;

pub(crate) const PASS: Pass = Pass {
    name: "wrap-sets",
    scope: Scope::Any,
    run,
    explanation: "Makes a value's shape fit its argument: brackets for a set or a list, and `tolist()` for an index.

A single value given to a list or a set gets brackets. Brackets around a list go, or become `concat()`.
A set can no longer be indexed, or given to `element` or `concat`.",
    example: r#"
resource "aws_instance" "web" {
  vpc_security_group_ids = aws_security_group.web.id
}

resource "aws_security_group" "web" {}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let is_in_use = LazyCell::new(|| is_in_use(cx));
    // Code that is in use may give an untyped variable a list from outside, whatever its default is.
    let has_kind = |value: &Value, kinds| value.is(kinds) || (is_seen_as(value, kinds) && !*is_in_use);
    let is_set = |value: &Value| value.is(Kinds::SET) || (value.seen.contains(Kinds::SET) && !*is_in_use);
    for node in cx.module.nodes(|kind| matches!(kind, Kind::Attribute | Kind::Traversal | Kind::Call)) {
        match node.expression() {
            Expression::Traversal(traversal) if !may_be_invalid(cx, node) => index_as_list(cx, traversal, is_set),
            Expression::Call(call) if !may_be_invalid(cx, node) => pass_as_list(cx, call, is_set),
            _ if node.is(Kind::Attribute) && node.top_level_kind() != BlockKind::Variable => fit(cx, node, has_kind),
            _ => {}
        }
    }
}

/// Whether every value that the tree gives an expression has one of these types.
fn is_seen_as(value: &Value, kinds: Kinds) -> bool {
    // An untyped variable may default to "" and be given a list.
    !value.seen.is_empty() && kinds.contains(value.seen) && !value.has(Traits::EMPTY)
}

fn may_be_list_of_maps(value: &Value) -> bool {
    value.is(Kinds::SEQUENCE) && value.item().may_be(Kinds::MAP) && !value.item().seen.intersects(Kinds::SCALAR)
}

/// Gives an argument's value the shape that its type asks for: `ids = var.id` becomes `ids = [var.id]`.
fn fit<'a>(cx: &Context<'_, 'a>, item: Node<'a>, has_kind: impl Fn(&Value, Kinds) -> bool) {
    let node = item.value();
    let Some(expected) = cx.analysis.expected(node).filter(|ty| !ty.is_scalar() && ty.object().is_none()) else {
        return;
    };
    // A variable with no type takes anything.
    if cx.model.variable_set_by(item).is_some_and(|variable| variable.item("type").is_none()) {
        return;
    }
    let sort = |element| if has_kind(&cx.value(element), Kinds::SEQUENCE) { Element::List } else { Element::Single };
    match (expected.element(), node.kind()) {
        (Some(element), Kind::Tuple) if element.is_scalar() || element.is_map() => {
            cx.propose(Fix::new(AnyDialect, node, brackets::splice(cx, node, sort)))
        }
        (Some(_), _) if node.literal().is_some_and(|text| text.is_empty()) => {
            cx.propose(Fix::replace(AnyDialect, node, "[]"))
        }
        // `nested-blocks` writes `lookup(var.disk, "zones", null)` for a list that may be left out, and `[null]` is no list of zones.
        (Some(_), _)
            if node
                .call_of("lookup")
                .and_then(Call::exact_arguments)
                .is_some_and(|[_, _, fallback]| fallback.is(Kind::Null)) => {}
        (Some(_), _) if has_kind(&cx.value(node), Kinds::SCALAR) || cx.value(node).is(Kinds::MAP) => {
            cx.propose(Fix::replace(AnyDialect, node, code!["[", node, "]"]))
        }
        (None, Kind::Tuple) if expected.is_map() && node.children().all(|element| cx.value(element).is(Kinds::MAP)) => {
            cx.propose(Fix::new(AnyDialect, node, brackets::merge(node)));
        }
        (None, _) if expected.is_map() && !node.is_braces() && may_be_list_of_maps(&cx.value(node)) => {
            let maps = if node.is(Kind::Tuple) { Code::call("flatten", node) } else { node.into() };
            cx.propose(Fix::replace(AnyDialect, node, code!["merge(", maps, "...)"]));
        }
        _ => {}
    }
}

/// `aws_instance.db.security_groups.0` becomes `tolist(aws_instance.db.security_groups)[0]`.
fn index_as_list<'a>(cx: &Context<'_, 'a>, traversal: Traversal<'a>, is_set: impl Fn(&Value) -> bool) {
    for step in traversal.steps().filter(|step| step.is_index() || step.is_numeric()) {
        let before = cx.analysis.value_before(step);
        let is_in_splat =
            step.is_numeric() && traversal.steps().take_while(|earlier| *earlier != step).any(Step::is_splat);
        if is_in_splat && before.item().is(Kinds::SET) {
            cx.propose(Report::new(
                AnyDialect,
                traversal,
                "a set inside a splat can no longer be indexed; use a `for` expression with `tolist()`",
            ));
        } else if is_set(&before)
            && !before.seen.contains(Kinds::MAP)
            && !may_be_list(cx, traversal, step.start())
            && !is_left_to_a_person(cx, traversal.node())
        {
            let set = step.span_before();
            let index = step.is_numeric().then(|| Edit::replace(step, format!("[{}]", step.name())));
            cx.propose(Fix::new(
                AnyDialect,
                traversal,
                index.into_iter().chain([Edit::span(step.tree, set, Code::call("tolist", set))]),
            ));
        }
    }
}

/// `element(set, 0)` becomes `element(tolist(set), 0)`.
fn pass_as_list<'a>(cx: &Context<'_, 'a>, call: Call<'a>, is_set: impl Fn(&Value) -> bool) {
    for (position, argument) in call.arguments().enumerate() {
        if functions::rejects_set(call.name(), position)
            && !call.expands_arguments()
            && is_set(&cx.value(argument))
            && !argument.as_traversal().is_some_and(|set| may_be_list(cx, set, set.end()))
            && !is_left_to_a_person(cx, argument)
        {
            cx.propose(Fix::replace(AnyDialect, argument, Code::call("tolist", argument)));
        }
    }
}

/// Whether newer code reads an attribute, as far as the offset `end`, that is a list in another release of its provider.
fn may_be_list<'a>(cx: &Context<'_, 'a>, traversal: Traversal<'a>, end: usize) -> bool {
    let reference = Reference::new(traversal).filter(|_| matches!(cx.dialect(), Dialect::New | Dialect::Unclear));
    let Some((reference, resource)) =
        reference.and_then(|reference| Some((reference, cx.model.declaration_of(reference)?)))
    else {
        return false;
    };
    let steps = reference.name_step().following().take_while(|step| step.end() <= end);
    let path: Vec<&str> = steps.filter(|step| !step.is_numeric()).filter_map(Step::dotted_name).collect();
    cx.analysis.is_list_in_some_release(resource, &path)
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::newer;

    /// An instance with one argument. `vpc_security_group_ids` is a set, and `tags` a map.
    fn instance(argument: &str) -> String {
        format!(
            "variable \"id\" {{ type = string }}\nvariable \"ids\" {{ type = list(string) }}\n\
             variable \"tags\" {{ type = map(string) }}\nvariable \"open\" {{ default = \"\" }}\n\
             resource \"aws_instance\" \"db\" {{}}\nresource \"aws_instance\" \"web\" {{\n  {argument}\n}}\n"
        )
    }

    #[test]
    fn keeps_values_that_fit() {
        newer(PASS, &instance("vpc_security_group_ids = [var.id]")).unchanged();
        newer(PASS, &instance("vpc_security_group_ids = var.ids")).unchanged();
        newer(PASS, &instance("ami = var.ids[0]")).unchanged();
    }

    #[test]
    fn keeps_an_untyped_variable_whose_empty_default_may_stand_for_a_list() {
        newer(PASS, &instance("vpc_security_group_ids = var.open")).unchanged();
    }

    #[test]
    fn keeps_an_untyped_variable_in_code_that_a_later_release_has_run() {
        let module = instance("vpc_security_group_ids = var.group") + "variable \"group\" { default = \"none\" }\n";
        newer(PASS, &(module.clone() + "terraform { required_version = \">= 1.5\" }\n")).unchanged();
        newer(PASS, &module).rewrites("var.group", "[var.group]");
    }

    #[test]
    fn keeps_the_index_of_a_set_that_another_allowed_release_makes_a_list() {
        let read = "aws_elasticache_cluster.a.snapshot_arns";
        let module = format!("resource \"aws_elasticache_cluster\" \"a\" {{}}\noutput \"a\" {{ value = {read}[0] }}\n");
        newer(PASS, &module).unchanged();
        newer(PASS, &(module + "provider \"aws\" { version = \"~> 2.0\" }\n"))
            .rewrites(read, &format!("tolist({read})"));
    }

    #[test]
    fn keeps_a_lookup_that_leaves_the_argument_unset() {
        newer(PASS, &instance(r#"security_groups = lookup(var.tags, "groups", null)"#)).unchanged();
    }

    #[test]
    fn keeps_an_index_whose_failure_is_caught() {
        newer(PASS, &instance("ami = try(aws_instance.db.security_groups[0], null)")).unchanged();
    }

    #[test]
    fn keeps_a_set_in_a_function_that_takes_one() {
        newer(PASS, &instance(r#"ami = join(",", aws_instance.db.security_groups)"#)).unchanged();
    }

    #[test]
    fn keeps_an_argument_for_a_variable_that_has_only_a_default_and_so_takes_anything() {
        let call = "module \"m\" {\n  source = \"./m\"\n  zones  = \"a\"\n}\n";
        newer(PASS, &format!("{call}--- m/main.tf\nvariable \"zones\" {{ default = [\"b\"] }}\n")).unchanged();
    }

    #[test]
    fn gives_brackets_to_a_single_value() {
        newer(PASS, &instance("vpc_security_group_ids = var.id")).rewrites("var.id", "[var.id]");
    }

    #[test]
    fn writes_no_elements_for_empty_text() {
        newer(PASS, &instance(r#"vpc_security_group_ids = """#)).rewrites(r#"ids = """#, "ids = []");
    }

    #[test]
    fn takes_a_list_out_of_its_brackets() {
        newer(PASS, &instance("vpc_security_group_ids = [var.ids]")).rewrites("[var.ids]", "var.ids");
        newer(PASS, &instance("vpc_security_group_ids = [var.id, var.ids]"))
            .rewrites("[var.id, var.ids]", "concat([var.id], var.ids)");
    }

    #[test]
    fn gives_neighbouring_lines_one_pair_of_brackets_with_their_comments() {
        newer(PASS, &instance("security_groups = [\n    var.id, # Own\n    \"b\", # Spare\n    var.ids,\n    \"c\",\n  ]")).gives(&instance(
            "security_groups = concat(\n    [\n      var.id, # Own\n      \"b\", # Spare\n    ],\n    var.ids,\n    [\"c\"],\n  )",
        ));
    }

    #[test]
    fn keeps_the_layout_of_neighbours_that_share_a_line_with_a_bracket() {
        newer(PASS, &instance("security_groups = [var.ids, \"a\",\n    \"b\"]"))
            .gives(&instance("security_groups = concat(var.ids, [\"a\",\n    \"b\"])"));
    }

    #[test]
    fn merges_maps_in_brackets() {
        newer(PASS, &instance("tags = [var.tags, { a = 1 }]"))
            .rewrites("[var.tags, { a = 1 }]", "merge(var.tags, { a = 1 })");
    }

    #[test]
    fn makes_a_list_of_a_set_that_is_read_by_position() {
        let set = "aws_instance.db.security_groups";
        newer(PASS, &instance(&format!("ami = {set}.0"))).rewrites(&format!("{set}.0"), &format!("tolist({set})[0]"));
        newer(PASS, &instance(&format!("ami = element({set}, 1)"))).rewrites(set, &format!("tolist({set})"));
    }

    #[test]
    fn reports_a_set_inside_a_splat() {
        newer(PASS, &instance("security_groups = aws_instance.db.*.security_groups.0")).reports("inside a splat");
    }

    fn with_network(ty: &str, default: &str, read: &str) -> String {
        let instance = format!("resource \"aws_instance\" \"a\" {{\n  vpc_security_group_ids = var.net{read}\n}}");
        format!(
            "terraform {{\n  required_version = \">= 1.3\"\n}}\nvariable \"net\" {{\n  type    = {ty}\n  default = {default}\n}}\n{instance}"
        )
    }

    #[test]
    fn keeps_a_list_that_only_the_type_shows() {
        for (ty, default, read) in [
            ("object({ id = string, groups = optional(list(string), []) })", r#"{ id = "a" }"#, ".groups"),
            ("object({ id = string, groups = optional(any) })", r#"{ id = "a" }"#, ".groups"),
            ("map(object({ id = string, groups = optional(set(string)) }))", r#"{ a = { id = "a" } }"#, ".a.groups"),
            ("tuple([string, list(string)])", r#"["a", null]"#, "[1]"),
            ("map(any)", r#"{ id = "a" }"#, ".groups"),
        ] {
            newer(PASS, &with_network(ty, default, read)).unchanged();
        }
    }

    #[test]
    fn brackets_a_string_that_only_the_type_shows() {
        newer(PASS, &with_network("object({ group = optional(string) })", "{}", ".group"))
            .rewrites("var.net.group", "[var.net.group]");
    }
}
