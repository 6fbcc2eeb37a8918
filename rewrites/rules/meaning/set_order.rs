//! Keeps the order of a set that decides a value, or reports it.

mod from_states;
mod old_order;
#[cfg(test)]
mod state_tests;

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "set-order",
    // Newer code needs it too, for as long as its state is the one that 0.11 wrote.
    scope: Scope::Any,
    run,
    explanation: "Keeps the order of a set that decides a value, or reports it.

0.11 read a set attribute as a list in the order of its elements' hashes. Later releases sort it, so
picking by position or joining gives something else, and resources placed that way may be replaced. Only
the state knows the old order, and only until a later release refreshes it. Do not copy it by eye: 0.11
sorted the hashes as numbers, while the file and `terraform state show` sort them as text.

With `--state`, a set that had the sorted order is left alone, and any other is read through a local that
keeps the old order. That also works after a run without the state, whose TODO is then removed.",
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

/// What has become of a set on its way to an argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form<'a> {
    /// A list with the same elements.
    Elements,
    /// The text of `join(",", ids)`, which `split(",", ...)` turns back into the elements.
    Joined { separator: &'a str },
    /// Something that depends on the order.
    Ordered,
}

fn run(cx: &Context<'_, '_>) {
    if cx.dialect() == Dialect::New && !cx.model.has_all_states(cx.module) {
        return;
    }
    let has_states = cx.model.has_all_states(cx.module);
    let (mut ordered, mut exported) = (Vec::new(), Vec::new());
    for reference in cx.all::<Traversal>().filter_map(Reference::new) {
        let Some(attribute) = reference.attribute().filter(|_| may_hold_several(cx, reference)) else { continue };
        let is_picked = attribute.next().is_some_and(|step| !step.is_splat());
        let is_picked = is_picked && !reference.is_splat();
        let matters = |item, form| {
            let keeps_order =
                cx.analysis.member(item).is_some_and(|member| member.ty.element().is_some() && !member.ty.is_set());
            is_picked || form != Form::Elements || (keeps_order && item.top_level_kind() == BlockKind::Resource)
        };
        let set = reference.traversal.node();
        let through = |node, form| after_use(cx, node, set, form);
        let is_output = |item: Node<'_>, _| item.top_level_kind() == BlockKind::Output;
        if cx.analysis.trace_state(set, Form::Elements, through, matters).is_some() {
            ordered.push(reference);
        } else if has_states && cx.analysis.trace_state(set, Form::Elements, through, is_output).is_some() {
            exported.push(reference);
        }
    }
    // A root outside the tree may pick from an output. That is worth a rewrite, but no finding.
    ordered.extend(exported.into_iter().filter(|reference| from_states::can_settle(cx, *reference)));
    let has_some_states = !ordered.is_empty()
        && cx.model.instances(cx.module).iter().any(|each| cx.model.modules[each.root].has_states());
    let advice = match (has_states, has_some_states) {
        (true, _) => "the state cannot show the old one, so check the plan",
        (false, true) => "run with --state for every root that calls this module, to keep it",
        (false, false) => "run with --state to keep it",
    };
    for reference in from_states::settle(cx, ordered) {
        let set = format!("{}{}", reference.address, reference.attribute().map_or("", |step| step.text()));
        let message = format!("`{set}` is a set, whose order has changed; {advice}");
        cx.propose(Report::new(OldMeaning, reference.traversal, message));
    }
}

fn may_hold_several<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>) -> bool {
    let Some((resource, attribute)) =
        reference.address.resource_type().and(cx.model.declaration_of(reference)).zip(reference.attribute())
    else {
        return false;
    };
    let member = cx.analysis.provider_schema(resource).and_then(|schema| schema.get(attribute.name()));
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

/// The form once the parent of `node` has used it, or `None` if the order no longer shows.
fn after_use<'a>(cx: &Context<'_, 'a>, node: Node<'a>, set: Node<'a>, form: Form<'a>) -> Option<Form<'a>> {
    let index = node.as_traversal().and_then(Traversal::last_step).filter(|step| step.is_index() && node != set);
    let consumer = node.parent().and_then(Node::as_call);
    let separator = consumer.and_then(Call::first_argument).filter(|first| first.literal().is_some()).map(Node::name);
    let is_inside_text =
        node.is(Kind::Interpolation) && node.parent().is_some_and(|text| text.sole_interpolation().is_none());
    Some(match (consumer.map(|call| call.name()), form) {
        _ if index.is_some_and(|index| cx.analysis.value_before(index).may_be(Kinds::SEQUENCE)) => Form::Ordered,
        (Some("contains" | "length" | "sort" | "toset"), _) if cx.value(node).is(Kinds::SEQUENCE) => return None,
        (Some("join"), Form::Elements) => separator.map_or(Form::Ordered, |separator| Form::Joined { separator }),
        (Some("split"), Form::Joined { separator: joined }) if separator == Some(joined) => Form::Elements,
        (Some("chunklist" | "element" | "index" | "join" | "jsonencode" | "slice" | "zipmap"), _) => Form::Ordered,
        (Some(_), Form::Joined { .. }) => Form::Ordered,
        (None, Form::Joined { .. }) if is_inside_text => Form::Ordered,
        _ => form,
    })
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    fn module(kind: &str, argument: &str, expression: &str) -> String {
        format!(
            "data \"aws_subnet_ids\" \"all\" {{}}\nresource \"{kind}\" \"a\" {{\n  {argument} = \"${{{}}}\"\n}}",
            expression.replace("IDS", "data.aws_subnet_ids.all.ids")
        )
    }

    #[test]
    fn keeps_a_set_that_is_given_to_a_set() {
        old(PASS, &module("aws_db_subnet_group", "subnet_ids", "IDS")).unchanged();
    }

    #[test]
    fn keeps_a_set_that_is_sorted_counted_or_searched() {
        old(PASS, &module("random_pet", "prefix", "element(sort(IDS), 0)")).unchanged();
        old(PASS, &module("random_pet", "prefix", "length(IDS)")).unchanged();
        old(PASS, &module("random_pet", "prefix", r#"contains(IDS, "a")"#)).unchanged();
    }

    #[test]
    fn keeps_a_set_that_is_given_one_element() {
        let group = "resource \"aws_db_subnet_group\" \"g\" { subnet_ids = [\"a\"] }\n";
        old(PASS, &format!("{group}{}", module("random_pet", "prefix", "aws_db_subnet_group.g.subnet_ids[0]")))
            .unchanged();
    }

    #[test]
    fn keeps_an_element_that_nothing_uses() {
        old(PASS, "data \"aws_subnet_ids\" \"all\" {}\nlocals { first = \"${data.aws_subnet_ids.all.ids[0]}\" }")
            .unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("random_pet", "prefix", r#"join(",", IDS)"#)).unchanged();
    }

    #[test]
    fn reports_a_set_that_is_picked_from_or_joined() {
        for expression in ["IDS[0]", "element(IDS, 1)", r#"join(",", IDS)"#] {
            old(PASS, &module("random_pet", "prefix", expression)).reports("`data.aws_subnet_ids.all.ids` is a set");
        }
    }

    #[test]
    fn reports_a_set_that_is_given_to_a_list() {
        old(PASS, &module("random_shuffle", "input", "IDS")).reports("is a set");
    }

    #[test]
    fn keeps_a_set_that_is_joined_and_split_again_only_if_nothing_else_happens_to_the_text() {
        let subnets = |expression| module("aws_db_subnet_group", "subnet_ids", expression);
        old(PASS, &subnets(r#"split(",", join(",", IDS))"#)).unchanged();
        old(PASS, &subnets(r#"split(";", join(",", IDS))"#)).reports("is a set");
        old(PASS, &subnets(r#"split(",", "${join(",", IDS)}-a")"#)).reports("is a set");
        old(PASS, &module("random_shuffle", "input", r#"split(",", join(",", IDS))"#)).reports("is a set");
    }
}
