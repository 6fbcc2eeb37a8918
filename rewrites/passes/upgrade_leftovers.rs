//! Finishes what `terraform 0.12upgrade` left undecided or guessed wrong.

use super::prelude::*;
use super::shared::brackets::{self, Element};
use crate::module::Step;
use crate::syntax::line_start;

pub(super) const PASS: Pass = Pass {
    name: "upgrade-leftovers",
    scope: Scope::Any,
    run,
    explanation: "Finishes what `terraform 0.12upgrade` left undecided or guessed wrong.

It marked brackets that may hold a list with a `TF-UPGRADE-TODO`, which goes once the element's shape is
known. It typed every list `list(string)` and every map `map(string)`, which is corrected where the values
or the uses show otherwise.",
    example: r#"
variable "rules" {
  type    = list(string)
  default = [{ port = "80" }]
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for variable in cx.module.blocks("variable") {
        if let Some(constraint) = variable.argument("type").filter(|constraint| is_wrong(cx, variable, *constraint)) {
            cx.replace(constraint, cx.inferred_type(variable).to_string());
        }
    }
    let marked = cx
        .module
        .configuration()
        .filter(|file| file.root.tree.comments.iter().any(|comment| is_marker(file.root, *comment)));
    for item in marked
        .flat_map(|file| file.root.descendants())
        .filter(|node| node.is(Kind::Attribute) && node.value().is(Kind::Tuple))
    {
        settle_brackets(cx, item);
    }
}

fn is_wrong<'a>(cx: &Context<'_, 'a>, variable: Node<'a>, constraint: Node<'a>) -> bool {
    // A list in a caller's brackets is a leftover of its own, and no evidence.
    let (step, nested) = match constraint.text() {
        "list(string)" => (Step::Item, Kinds::MAP),
        "map(string)" => (Step::Key(None), Kinds::MAP | Kinds::SEQUENCE),
        _ => return false,
    };
    let default = variable.argument("default").map(|default| cx.value(default).member().seen).unwrap_or_default();
    default.intersects(Kinds::MAP | Kinds::SEQUENCE)
        || cx.supplied(variable).member().seen.intersects(nested)
        || cx.variable_uses(variable, &[step]).intersects(Uses::BLOCK | Uses::COLLECTION)
}

fn is_marker(root: Node<'_>, comment: Span) -> bool {
    root.tree.slice(comment).contains("TF-UPGRADE-TODO")
}

fn settle_brackets<'a>(cx: &Context<'_, 'a>, item: Node<'a>) {
    let (tuple, above) = (item.value(), item.comments().0);
    let Some(first) = above.iter().position(|comment| is_marker(item, *comment)) else { return };
    let note = Span::new(line_start(&item.tree.text, above[first].start), line_start(&item.tree.text, item.start()));
    let values: Vec<Value> = tuple.children().map(|element| cx.value(element)).collect();
    let is_known = |value: &Value| value.is(Kinds::SEQUENCE) || !value.may_be(Kinds::SEQUENCE);
    if !item.tree.slice(note).contains("list") || !values.iter().all(is_known) {
        return;
    }
    // The official note ends with a sentence about brackets; a comment after that is the author's own.
    let last = above[first..]
        .iter()
        .rfind(|comment| item.tree.slice(**comment).contains("remove this TODO"))
        .unwrap_or(&above[first]);
    let removal = Edit { drops_comments: true, ..Edit::delete(item.tree, Span::new(note.start, last.end + 1)) };
    // `wrap-sets` sees to brackets where the type rules out a nested list.
    let is_typed =
        cx.expected(tuple).and_then(|ty| ty.element()).is_some_and(|element| element.is_scalar() || element.is_map());
    let sort =
        |element| if cx.value(element).is(Kinds::SEQUENCE) && !is_typed { Element::List } else { Element::Single };
    cx.fix(item, brackets::splice(cx, tuple, sort).into_iter().chain([removal]));
}
