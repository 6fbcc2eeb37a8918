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
        if expected.is_some_and(|ty| ty.is_map())
            && tuple.children().all(|element| !cx.value(element).is(Kinds::SEQUENCE | Kinds::SCALAR))
        {
            cx.propose(Fix::new(AnyDialect, tuple, brackets::merge(tuple)));
            continue;
        }
        let edits = brackets::splice(cx, tuple, |element| sort(cx, element));
        // Where a nested list is an error, splicing is right whatever the dialect.
        if expected.and_then(|ty| ty.element()).is_some_and(|element| element.element().is_none() && !element.has_any())
        {
            cx.propose(Fix::new(AnyDialect, tuple, edits));
        } else if let Some(list) =
            tuple.children().find(|element| sort(cx, *element) != Element::Single).filter(|_| !edits.is_empty())
        {
            cx.propose(Fix::new(OldMeaning, list, edits));
        }
    }
}

fn holds_names(tuple: Node<'_>) -> bool {
    tuple.parent().is_some_and(|item| item.is_item() && matches!(item.name(), "depends_on" | "ignore_changes"))
        && tuple.top_level_kind() != BlockKind::Module
}

fn sort<'a>(cx: &Context<'_, 'a>, element: Node<'a>) -> Element {
    let value = cx.value(element);
    let is_old = cx.dialect().is_old();
    match value.may_be(Kinds::SEQUENCE) {
        // Brackets inside brackets are common in newer code, and meant.
        true if element.is(Kind::Tuple) && !is_old => Element::Single,
        true if value.is(Kinds::SEQUENCE) => Element::List,
        true if is_old || (element.sole_interpolation().is_some() && !Kinds::SCALAR.intersects(value.seen)) => {
            Element::Unknown
        }
        _ => Element::Single,
    }
}
