//! Finishes the brackets that `terraform 0.12upgrade` left around lists.

#[cfg(test)]
mod tests;

use std::cell::OnceCell;

use crate::model::flow::Position;
use crate::rules::prelude::*;
use crate::rules::shared::brackets::{self, Element};
use crate::rules::shared::intent::is_in_use;
use crate::rules::shared::{settings, shown};
use crate::syntax::line_start;

pub(crate) const PASS: Pass = Pass {
    name: "upgrade-leftovers",
    scope: Scope::Tidying,
    run,
    explanation: "Finishes the brackets that `terraform 0.12upgrade` left around lists.

It marked some with a `TF-UPGRADE-TODO`, which goes once the element's shape is known. Others, in locals,
outputs, module arguments and `dynamic` blocks, go where a use would reject the nested list. A list that
gains a pair at each step on its way loses them all in one run. A pair that Terraform accepts gets a
finding if it makes a `length` 1, or a root's output a list of one list.",
    example: r#"
variable "zones" {
  type = list(string)
}

locals {
  all = [var.zones, "spare"]
}

output "zones" {
  value = join(",", local.all)
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let marked = cx
        .module
        .configuration()
        .filter(|file| file.root.tree.comments.iter().any(|comment| is_marker(file.root, *comment)));
    for item in marked
        .flat_map(|file| file.root.descendants())
        .filter_map(Node::as_attribute)
        .filter(|attribute| attribute.value().is(Kind::Tuple))
    {
        settle_brackets(cx, item);
    }
    if settings::may_be_fresh_from_upgrade(cx) {
        let in_use = OnceCell::new();
        let is_in_use = || *in_use.get_or_init(|| is_in_use(cx));
        cx.nodes(Kind::Tuple).for_each(|tuple| flatten_if_rejected(cx, tuple, is_in_use));
    }
}

fn flatten_if_rejected<'a>(cx: &Context<'_, 'a>, tuple: Node<'a>, is_in_use: impl Fn() -> bool) {
    let Some(item) = tuple.parent().filter(|item| item.is(Kind::Attribute)) else { return };
    // An entry of a map, as in `ids = { web = [aws_instance.web.*.id] }`, is as untyped as the map.
    let is_data = |outer: &Node<'_>| outer.is(Kind::Attribute) || outer.is(Kind::Object);
    let argument = item.ancestors().take_while(is_data).last().unwrap_or(item);
    let is_untyped = match argument.owner().map(Node::block_kind) {
        Some(BlockKind::Locals | BlockKind::Output | BlockKind::Dynamic) => true,
        // `wrap-sets` sees to an argument whose variable has the type `list(string)`.
        Some(BlockKind::Module) => cx.model.variable_set_by(argument).is_some() && !cx.analysis.takes_flat_list(tuple),
        _ => false,
    };
    if !is_untyped || item.comments().0.iter().any(|comment| is_marker(item, *comment)) {
        return;
    }
    let is_list = |element: Node<'a>| !element.is(Kind::Tuple) && cx.value(element).is(Kinds::SEQUENCE);
    // The upgrade tool gives `variable "zones" { default = ["a"] }` no type.
    let is_given_lists = |element: Node<'a>| {
        is_list(element)
            || (element.is(Kind::Traversal) && shown::value(cx, element).is(Kinds::SEQUENCE) && !is_in_use())
    };
    if tuple.children().any(|element| is_given_lists(element) && cannot_be_a_list(cx, element)) {
        cx.propose(Fix::new(
            AnyDialect,
            tuple,
            brackets::splice(
                cx,
                tuple,
                |element| if is_given_lists(element) { Element::List } else { Element::Single },
            ),
        ));
    } else if let Some(list) = tuple.sole_child().filter(|list| is_list(*list) && cx.era(*list) == Era::New)
        && let Some(effect) = silent_effect(cx, item)
        // The upgrade tool gives each module a `required_version`, and never writes `[*]`.
        && cx.module.required_version().is_some()
        && !list.text().contains("[*]")
        && !is_in_use()
    {
        let message =
            format!("0.11 spliced this list into its brackets, and now {effect}; drop them unless that is meant");
        cx.propose(Report::new(AnyDialect, list, message));
    }
}

/// Whether a use would reject a list as this element of a pair of brackets.
///
/// ```text
/// output "names" { value = [random_pet.rack.*.id] }   # in the module "racks"
/// rack_names = [module.racks.names]                    # for a variable of type list(string)
/// ```
///
/// The second pair is wrong by its type. The first is wrong because its value is what the second holds.
fn cannot_be_a_list<'a>(cx: &Context<'_, 'a>, element: Node<'a>) -> bool {
    let uses = cx.analysis.demanding_uses(element);
    uses.intersects(Uses::BLOCK | Uses::IN_FLAT_LIST)
        || (uses.contains(Uses::TEXT) && !uses.intersects(Uses::COLLECTION | Uses::COMPARED | Uses::TYPED))
}

/// What becomes of a list inside a list that no use rejects, where that is hardly meant. It may have been applied since.
fn silent_effect<'a>(cx: &Context<'_, 'a>, item: Node<'a>) -> Option<&'static str> {
    let declaration = cx.model.declaration_set_by(item)?;
    let is_counted = |end: &Position<'a>| {
        end.path.is_empty() && end.node.passed_to().is_some_and(|(call, _)| call.is_named("length"))
    };
    let is_root_output = declaration.block_kind() == BlockKind::Output && cx.module.may_be_root();
    match cx.model.ends(Position::new(item.value(), &[]))?.iter().any(is_counted) {
        true => Some("its `length` is always 1"),
        false => (is_root_output && cx.model.remote_reads(declaration).is_empty())
            .then_some("the output is a list of one list"),
    }
}

fn is_marker(root: Node<'_>, comment: Span) -> bool {
    root.tree.slice(comment).contains("TF-UPGRADE-TODO")
}

fn settle_brackets<'a>(cx: &Context<'_, 'a>, item: Attribute<'a>) {
    let (tuple, above) = (item.value(), item.comments().0);
    let Some(first) = above.iter().position(|comment| is_marker(item.node(), *comment)) else { return };
    let note = Span::new(line_start(&item.tree.text, above[first].start), line_start(&item.tree.text, item.start()));
    let values: Vec<Value> = tuple.children().map(|element| cx.value(element)).collect();
    let is_known = |value: &Value| value.is(Kinds::SEQUENCE) || !value.may_be(Kinds::SEQUENCE);
    if !item.tree.slice(note).contains("list") || !values.iter().all(is_known) {
        return;
    }
    // The upgrade tool's comment ends with "remove this TODO comment". Any comment line after that is the author's.
    let last = above[first..]
        .iter()
        .rfind(|comment| item.tree.slice(**comment).contains("remove this TODO"))
        .unwrap_or(&above[first]);
    let removal = Edit { drops_comments: true, ..Edit::delete(item.tree, Span::new(note.start, last.end + 1)) };
    // In an argument of type `list(string)`, the rule `wrap-sets` drops the brackets, so only the comment goes here.
    let is_typed = cx.analysis.takes_flat_list(tuple);
    let sort =
        |element| if cx.value(element).is(Kinds::SEQUENCE) && !is_typed { Element::List } else { Element::Single };
    cx.propose(Fix::new(AnyDialect, item, brackets::splice(cx, tuple, sort).into_iter().chain([removal])));
}
