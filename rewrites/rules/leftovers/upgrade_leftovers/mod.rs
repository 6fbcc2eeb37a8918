//! Finishes the brackets that `terraform 0.12upgrade` left around lists.

mod nesting;
#[cfg(test)]
mod tests;

use self::nesting::Nesting;
use crate::rules::prelude::*;
use crate::rules::shared::brackets::{self, Element};
use crate::rules::shared::settings;
use crate::syntax::line_start;

pub(crate) const PASS: Pass = Pass {
    name: "upgrade-leftovers",
    scope: Scope::Any,
    run,
    explanation: "Finishes the brackets that `terraform 0.12upgrade` left around lists.

It marked some with a `TF-UPGRADE-TODO`, which goes once the element's shape is known. Others, in locals,
outputs, module arguments and `dynamic` blocks, go where a use would reject the nested list. A list that
gains a pair at each step on its way loses them all in one run.",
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
        let mut nesting = Nesting::new(cx);
        cx.nodes(Kind::Tuple).for_each(|tuple| flatten_if_rejected(cx, tuple, &mut nesting));
    }
}

fn flatten_if_rejected<'a>(cx: &Context<'_, 'a>, tuple: Node<'a>, nesting: &mut Nesting<'_, 'a>) {
    let Some(item) = tuple.parent().filter(|item| item.is(Kind::Attribute)) else { return };
    let is_untyped = match item.owner().map(Node::block_kind) {
        Some(BlockKind::Locals | BlockKind::Output | BlockKind::Dynamic) => true,
        // `wrap-sets` sees to an argument whose variable has the type `list(string)`.
        Some(BlockKind::Module) => cx.model.variable_set_by(item).is_some() && !nesting::takes_flat_list(cx, tuple),
        _ => false,
    };
    if !is_untyped || item.comments().0.iter().any(|comment| is_marker(item, *comment)) {
        return;
    }
    let is_list = |element: Node<'a>| !element.is(Kind::Tuple) && cx.value(element).is(Kinds::SEQUENCE);
    if tuple.children().any(|element| is_list(element) && nesting.is_rejected(element)) {
        cx.propose(Fix::new(
            AnyDialect,
            tuple,
            brackets::splice(cx, tuple, |element| if is_list(element) { Element::List } else { Element::Single }),
        ));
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
    let is_typed = nesting::takes_flat_list(cx, tuple);
    let sort =
        |element| if cx.value(element).is(Kinds::SEQUENCE) && !is_typed { Element::List } else { Element::Single };
    cx.propose(Fix::new(AnyDialect, item, brackets::splice(cx, tuple, sort).into_iter().chain([removal])));
}
