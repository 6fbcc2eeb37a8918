//! Keeps the order of a set that decides a value, or reports it.

mod from_states;
mod in_blocks;
mod old_order;
mod set_read;
#[cfg(test)]
mod state_tests;

use self::set_read::SetRead;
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
    let mut ordered = Vec::new();
    for read in cx.resource_references().filter_map(|reference| SetRead::of(cx, reference)) {
        let set = read.reference.traversal.node();
        let start = if read.is_picked() { Form::Ordered } else { Form::Elements };
        let through = |node, form| after_use(cx, node, set, form);
        let matters = |item, form| form != Form::Elements || keeps_order(cx, item);
        // A reader of an output, or a provider with no schema, may pick from it. That is worth a rewrite, but no finding.
        let may_matter = || cx.analysis.trace_state(set, start, through, |item, _| is_read_unseen(cx, item)).is_some();
        if cx.analysis.trace_state(set, start, through, matters).is_some()
            || (has_states && may_matter() && from_states::can_settle(cx, read))
        {
            ordered.push(read);
        }
    }
    let references = cx.resource_references().filter(|it| SetRead::of(cx, *it).is_none());
    for set in references.flat_map(|reference| in_blocks::held_sets(cx, reference)) {
        let start = if set.is_picked { Form::Ordered } else { Form::Elements };
        let matters = |item, form| form != Form::Elements || keeps_order(cx, item);
        if cx.analysis.trace_state(set.read, start, |node, form| after_use(cx, node, set.read, form), matters).is_some()
        {
            let message = format!(
                "`{}` is a set, whose order has changed; read it from its resource, and run with --state to keep the order",
                set.name
            );
            cx.propose(Report::new(OldMeaning, set.read, message).with_id("position"));
        }
    }
    let has_some_states = !ordered.is_empty()
        && cx.model.instances(cx.module).iter().any(|each| cx.model.modules[each.root].has_states());
    let advice = match (has_states, has_some_states) {
        (true, _) => "the state cannot show the old one, so check the plan",
        (false, true) => "run with --state for every root that calls this module, to keep it",
        (false, false) => "run with --state to keep it",
    };
    for read in from_states::settle(cx, ordered) {
        let set = format!("{}{}", read.reference.address, read.steps().map(|step| step.text()).collect::<String>());
        let message = format!("`{set}` is a set, whose order has changed; {advice}");
        cx.propose(Report::new(OldMeaning, read.reference.traversal, message).with_id("position"));
    }
}

/// Whether this argument is a list that is stored, a program's command line, or for a module that tflift cannot read.
/// Other data sources only search by theirs.
fn keeps_order<'a>(cx: &Context<'_, 'a>, item: Node<'a>) -> bool {
    let is_list = cx.analysis.member(item).is_some_and(|member| member.ty.element().is_some() && !member.ty.is_set());
    match Address::around(item) {
        Some(Address::Resource(..) | Address::Data("external", _)) => is_list,
        Some(Address::ModuleCall(_)) => cx.model.callee(item.top_level()).is_none(),
        _ => false,
    }
}

/// Whether the value goes to another root, or to a provider with no schema.
fn is_read_unseen<'a>(cx: &Context<'_, 'a>, item: Node<'a>) -> bool {
    match item.top_level_kind() {
        BlockKind::Output => true,
        BlockKind::Resource => cx.analysis.provider_schema(item.top_level()).is_none(),
        _ => false,
    }
}

/// The form once the parent of `node` has used it, or `None` if the order no longer shows.
fn after_use<'a>(cx: &Context<'_, 'a>, node: Node<'a>, set: Node<'a>, form: Form<'a>) -> Option<Form<'a>> {
    let index = node.as_traversal().and_then(Traversal::last_step).filter(|step| step.is_index() && node != set);
    let consumer = node.parent().and_then(Node::as_call);
    let separator = consumer.and_then(Call::first_argument).filter(|first| first.literal().is_some()).map(Node::name);
    let is_inside_text =
        node.is(Kind::Interpolation) && node.parent().is_some_and(|text| text.sole_interpolation().is_none());
    let is_list = || cx.value(node).is(Kinds::SEQUENCE);
    let has_other_list = || {
        consumer
            .is_some_and(|call| call.arguments().any(|other| other != node && cx.value(other).may_be(Kinds::SEQUENCE)))
    };
    let is_last = || consumer.and_then(|call| call.arguments().last()) == Some(node);
    Some(match (consumer.map(|call| call.name()), form) {
        _ if index.is_some_and(|index| cx.analysis.value_before(index).may_be(Kinds::SEQUENCE)) => Form::Ordered,
        // No `sort` undoes what `slice(ids, 0, 2)` has chosen, so only the plain elements lose their order here.
        (Some("contains" | "length" | "sort" | "toset"), Form::Elements) if is_list() => return None,
        (Some("matchkeys"), Form::Elements) if is_last() => return None,
        // These pair the elements of their lists by position.
        (Some("matchkeys"), _) => Form::Ordered,
        (Some("formatlist"), _) if has_other_list() => Form::Ordered,
        (Some("format"), _) if is_list() => Form::Ordered,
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
    fn keeps_a_set_whose_elements_are_only_looked_for_or_each_formatted() {
        for list in [r#"matchkeys(list("a"), list("b"), IDS)"#, r#"formatlist("%s/%s", IDS, "a")"#] {
            old(PASS, &module("aws_db_subnet_group", "subnet_ids", list)).unchanged();
        }
    }

    #[test]
    fn reports_an_order_that_has_chosen_the_elements_before_they_are_sorted_or_searched() {
        for expression in ["element(sort(slice(IDS, 0, 2)), 0)", r#"contains(list(IDS[0]), "a")"#] {
            old(PASS, &module("random_pet", "prefix", expression)).reports("is a set");
        }
    }

    #[test]
    fn reports_a_set_that_is_paired_with_another_list() {
        for list in [r#"matchkeys(list("a", "b"), IDS, list("c"))"#, r#"formatlist("%s/%s", IDS, list("a", "b"))"#] {
            old(PASS, &module("aws_db_subnet_group", "subnet_ids", list)).reports("is a set");
        }
    }

    #[test]
    fn reports_a_set_that_is_printed_or_gives_a_program_its_arguments() {
        old(PASS, &module("random_pet", "prefix", r#"format("%v", IDS)"#)).reports("is a set");
        old(PASS, &module("external", "program", "IDS").replace("resource", "data")).reports("is a set");
    }

    #[test]
    fn reports_a_set_in_a_nested_block_unless_it_is_given_one_element() {
        let text = |subnets| {
            let pick = module("random_pet", "prefix", "element(aws_eks_cluster.k.vpc_config.0.subnet_ids, 0)");
            format!("resource \"aws_eks_cluster\" \"k\" {{\n  vpc_config {{ subnet_ids = {subnets} }}\n}}\n{pick}")
        };
        old(PASS, &text(r#"["a"]"#)).unchanged();
        old(PASS, &text(r#"["a", "b"]"#)).reports("`aws_eks_cluster.k.vpc_config.0.subnet_ids` is a set");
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

    #[test]
    fn reports_a_set_in_a_block_that_a_local_holds() {
        let reading = |read: &str| {
            format!(
                "resource \"aws_eks_cluster\" \"a\" {{}}\nlocals {{ network = \"${{aws_eks_cluster.a.vpc_config[0]}}\" }}\n\
             resource \"aws_instance\" \"a\" {{ subnet_id = \"${{{read}}}\" }}"
            )
        };
        old(PASS, &reading(r#"local.network["vpc_id"]"#)).unchanged();
        old(PASS, &reading(r#"element(sort(local.network["subnet_ids"]), 0)"#)).unchanged();
        old(PASS, &reading(r#"element(local.network["subnet_ids"], 0)"#)).reports("`subnet_ids` is a set");
    }
}
