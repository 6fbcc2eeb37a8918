//! Makes a value's shape fit its argument: brackets for a set or a list, and `tolist()` for an index.

use crate::analysis::functions;
use crate::rules::prelude::*;
use crate::rules::shared::brackets::{self, Element};
use crate::rules::shared::intent::may_be_invalid;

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
    for node in cx.module.nodes(|kind| matches!(kind, Kind::Attribute | Kind::Traversal | Kind::Call)) {
        match node.expression() {
            Expression::Traversal(traversal) if !may_be_invalid(cx, node) => index_as_list(cx, traversal),
            Expression::Call(call) if !may_be_invalid(cx, node) => pass_as_list(cx, call),
            _ if node.is(Kind::Attribute) && node.top_level_kind() != BlockKind::Variable => fit(cx, node),
            _ => {}
        }
    }
}

/// Whether all that the tree shows of a value is of these types, which an argument would reject.
fn is_seen_as(value: &Value, kinds: Kinds) -> bool {
    // An untyped variable may default to "" and be given a list.
    value.is(kinds) || (!value.seen.is_empty() && kinds.contains(value.seen) && !value.has(Traits::EMPTY))
}

fn may_be_list_of_maps(value: &Value) -> bool {
    value.is(Kinds::SEQUENCE) && value.item().may_be(Kinds::MAP) && !value.item().seen.intersects(Kinds::SCALAR)
}

fn fit<'a>(cx: &Context<'_, 'a>, item: Node<'a>) {
    let node = item.value();
    let Some(expected) = cx.analysis.expected(node).filter(|ty| !ty.is_scalar() && ty.object().is_none()) else {
        return;
    };
    // A variable with no type takes anything.
    if cx.model.variable_set_by(item).is_some_and(|variable| variable.item("type").is_none()) {
        return;
    }
    let sort = |element| if is_seen_as(&cx.value(element), Kinds::SEQUENCE) { Element::List } else { Element::Single };
    match (expected.element(), node.kind()) {
        (Some(element), Kind::Tuple) if element.is_scalar() || element.is_map() => {
            cx.propose(Fix::new(AnyDialect, node, brackets::splice(cx, node, sort)))
        }
        (Some(_), _) if node.literal().is_some_and(|text| text.is_empty()) => {
            cx.propose(Fix::replace(AnyDialect, node, "[]"))
        }
        (Some(_), _) if is_seen_as(&cx.value(node), Kinds::SCALAR) || cx.value(node).is(Kinds::MAP) => {
            cx.propose(Fix::replace(AnyDialect, node, code!["[", node, "]"]))
        }
        (None, Kind::Tuple) if expected.is_map() && node.children().all(|element| cx.value(element).is(Kinds::MAP)) => {
            cx.propose(Fix::new(AnyDialect, node, brackets::merge(node)));
        }
        (None, _) if expected.is_map() && may_be_list_of_maps(&cx.value(node)) => {
            let maps = if node.is(Kind::Tuple) { Code::call("flatten", node) } else { node.into() };
            cx.propose(Fix::replace(AnyDialect, node, code!["merge(", maps, "...)"]));
        }
        _ => {}
    }
}

fn index_as_list<'a>(cx: &Context<'_, 'a>, traversal: Traversal<'a>) {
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
        } else if before.seen.contains(Kinds::SET) && !before.seen.contains(Kinds::MAP) {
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

fn pass_as_list<'a>(cx: &Context<'_, 'a>, call: Call<'a>) {
    for (position, argument) in call.arguments().enumerate() {
        if functions::rejects_set(call.name(), position)
            && !call.expands_arguments()
            && cx.value(argument).seen.contains(Kinds::SET)
        {
            cx.propose(Fix::replace(AnyDialect, argument, Code::call("tolist", argument)));
        }
    }
}
