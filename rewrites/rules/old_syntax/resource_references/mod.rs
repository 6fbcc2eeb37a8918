//! Rewrites references to resources that only 0.11 understood.

use crate::rules::prelude::*;
use crate::rules::shared::intent::may_be_invalid;

pub(crate) const PASS: Pass = Pass {
    name: "resource-references",
    scope: Scope::Any,
    run,
    explanation: "Rewrites references to resources that only 0.11 understood.

A counted resource needs an index, and an uncounted one takes none. `.count` becomes `length()`, and
`count.index` without a count is 0. Everything after a map attribute was one key, dots and all.",
    example: r#"
resource "random_id" "tag" {
  count       = 1
  byte_length = 4
}

output "summary" {
  value = "${random_id.tag.hex} of ${random_id.tag.count}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for traversal in cx.all::<Traversal>().filter(|traversal| !may_be_invalid(cx, *traversal)) {
        if traversal.is_exactly("count", "index") {
            count_index(cx, traversal);
        }
        let resource = Reference::new(traversal).filter(|reference| reference.address.resource_type().is_some());
        if let Some(reference) = resource.filter(|reference| cx.model.declaration_of(*reference).is_some()) {
            instance(cx, reference);
        }
        keys(cx, traversal);
    }
}

fn count_index<'a>(cx: &Context<'_, 'a>, index: Traversal<'a>) {
    let resource = Address::declared_by(index.top_level()).filter(|address| address.resource_type().is_some());
    if resource.is_some_and(|address| !cx.module.has_instances(address)) {
        replace_with_digit(cx, index, "0");
    }
}

/// Writes a number in place of a reference, and in place of its `${...}` too inside a longer string.
pub(super) fn replace_with_digit<'a>(cx: &Context<'_, 'a>, traversal: Traversal<'a>, digit: &str) {
    let node = traversal.node();
    let in_text = node
        .parent()
        .filter(|part| part.is(Kind::Interpolation) && node.wrapped() == node && !part.text().contains('~'));
    cx.propose(Fix::replace(AnyDialect, in_text.unwrap_or(node), digit));
}

fn instance<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>) {
    let (node, count) = (reference.traversal, cx.module.argument(reference.address, "count"));
    let is_first = |step: &Step<'a>| step.name() == "0" || step.index().is_some_and(|index| index.text() == "0");
    match (reference.selector(), reference.attribute().map(|step| step.name()), count) {
        (None, Some("count"), None) => replace_with_digit(cx, node, "1"),
        (None, Some("count"), Some(_)) if super::own_count::is_own(reference) => {}
        (None, Some("count"), Some(_)) => {
            cx.propose(Fix::replace(AnyDialect, node, format!("length({})", reference.address)))
        }
        (None, Some(_), Some(_)) => {
            cx.propose(Fix::replace(AnyDialect, reference.name_step(), code![reference.name_step(), "[0]"]))
        }
        (Some(step), ..) if is_first(&step) && !cx.module.has_instances(reference.address) => {
            cx.propose(Fix::replace(AnyDialect, step, ""))
        }
        _ => {}
    }
}

/// Puts steps that are no valid names in brackets: `aws_vpc.main.tags.a.b` becomes `aws_vpc.main.tags["a.b"]`.
fn keys<'a>(cx: &Context<'_, 'a>, traversal: Traversal<'a>) {
    let is_odd = |step: Step<'a>| {
        let follows_number = || step.previous().is_some_and(Step::is_numeric);
        step.is_dot() && !strings::is_identifier(step.name()) && (!step.is_numeric() || follows_number())
    };
    let map_key = (traversal.steps().len() > 2).then(|| cx.analysis.map_key(traversal)).flatten();
    let edits: Vec<Edit> = match map_key {
        Some(key) if key.steps > 1 || is_odd(key.first) => {
            vec![Edit::span(traversal.tree, key.span, format!("[{}]", strings::quote(&key.name)))]
        }
        _ => {
            let index = |step: Step<'a>| {
                if step.is_numeric() { step.name().to_owned() } else { strings::quote(step.name()) }
            };
            traversal
                .steps()
                .filter(|step| is_odd(*step))
                .map(|step| Edit::replace(step, format!("[{}]", index(step))))
                .collect()
        }
    };
    if edits.is_empty() {
        return;
    }
    // In `aws_vpc.main.*.tags["a.b"]` the index would pick an instance. After `[*]`, it picks from each instance.
    let splat = traversal.steps().find(|step| step.text() == ".*" && step.start() < edits[0].span.start);
    cx.propose(Fix::new(AnyDialect, traversal, edits));
    if let Some(splat) = splat {
        let end = traversal.steps().rfind(|step| step.is_dot()).unwrap_or(splat).end();
        let whole = Span::new(traversal.start(), end);
        let closed = (end < traversal.end()).then(|| Edit::span(traversal.tree, whole, code!["(", whole, ")"]));
        cx.propose(Fix::new(AnyDialect, traversal, closed.into_iter().chain([Edit::replace(splat, "[*]")])));
    }
}

#[cfg(test)]
mod tests;
