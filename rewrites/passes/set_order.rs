//! Reports a set whose order decides a value.

use super::prelude::*;
use crate::module::Passage;

pub(super) const PASS: Pass = Pass {
    name: "set-order",
    scope: Scope::Meaning,
    run,
    explanation: "Reports a set whose order decides a value.

0.11 read a set attribute as a list in the order of its elements' hashes. Later releases sort it, so
picking by position or joining gives something else, and resources placed that way may be replaced. Only
the state knows the old order.",
    example: r#"
data "aws_subnet_ids" "all" {
  vpc_id = "vpc-0e0e0e0e"
}

resource "aws_instance" "store" {
  count     = 3
  subnet_id = "${element(data.aws_subnet_ids.all.ids, count.index)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for reference in cx.nodes(Kind::Traversal).filter_map(Reference::new) {
        let Some(attribute) = reference.attribute().filter(|_| may_hold_several(cx, reference)) else { continue };
        let is_picked = reference.node.get(attribute.position() + 1).is_some_and(|step| !step.is(Kind::Splat));
        let is_picked = is_picked && !reference.selector().is_some_and(|step| step.is(Kind::Splat));
        let matters = |item, is_marked| {
            let keeps_order =
                cx.member(item).is_some_and(|member| member.ty.element().is_some() && !member.ty.is_set());
            is_picked || is_marked || (keeps_order && item.top_level().name() == "resource")
        };
        if cx.trace(reference.node, |node| passage(cx, node, reference.node), matters).is_some() {
            cx.report(
                reference.node,
                format!(
                    "`{}{}` is a set, which 0.11 ordered by hash and later releases sort, and its order is used; \
                 if the plan shows changes, list its elements in the order that the state has",
                    reference.address,
                    attribute.text(),
                ),
            );
        }
    }
}

fn may_hold_several<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>) -> bool {
    let Some((resource, attribute)) =
        reference.address.resource_type().and(cx.target(reference)).zip(reference.attribute())
    else {
        return false;
    };
    let member = cx.provider_schema(resource).and_then(|schema| schema.get(attribute.name()));
    member.is_some_and(|member| member.ty.is_set() && !member.at_most_one) && {
        let count = |value: Node<'a>| match value.kind() {
            Kind::Tuple if value.children().all(|element| cx.value(element).is(Kinds::SCALAR | Kinds::MAP)) => {
                value.children().len()
            }
            _ if value.is_braces() => 1,
            _ => 2,
        };
        resource.items().filter(|item| item.name() == attribute.name()).map(|item| count(item.value())).sum::<usize>()
            != 1
    }
}

fn passage<'a>(cx: &Context<'_, 'a>, node: Node<'a>, set: Node<'a>) -> Passage {
    let is_indexed = node != set && node.is(Kind::Traversal) && node.value().is(Kind::Index);
    let consumer = node.parent().filter(|call| call.is(Kind::Call)).map(Node::name);
    match consumer {
        _ if is_indexed && cx.value_before(node.value()).may_be(Kinds::SEQUENCE) => Passage::Marks,
        Some("contains" | "length" | "sort" | "toset") if cx.value(node).is(Kinds::SEQUENCE) => Passage::Stops,
        Some("chunklist" | "element" | "index" | "join" | "jsonencode" | "slice" | "zipmap") => Passage::Marks,
        _ => Passage::Passes,
    }
}
