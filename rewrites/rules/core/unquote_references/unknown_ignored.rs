//! Mends an entry of `ignore_changes` that has lost its quotes and names no argument.
//!
//! 0.11 took `"image"` for a prefix, which could match nothing. `terraform 0.12upgrade` just takes the quotes off, and
//! every later release rejects the result. So none has run it, and the entry still means what it did in 0.11.
//! With no upper bound on the provider, the name could be newer than tflift's schemas, so it is only reported.

use crate::rules::prelude::*;
use crate::rules::shared::intent::is_in_use;
use crate::schema::{BlockSchema, Shape};

/// The answer of `is_in_use`, which reads the whole module.
pub(super) type InUse = std::cell::OnceCell<bool>;

pub(super) fn mend<'a>(cx: &Context<'_, 'a>, in_use: &InUse, list: Node<'a>) {
    let resource = list.top_level();
    let mut written: rustc_hash::FxHashSet<&str> = list.children().map(Node::text).collect();
    for entry in list.children().filter(|_| list.is(Kind::Tuple)).filter_map(Node::as_traversal) {
        if !entry.root_name().is_some_and(|name| is_unknown(cx, in_use, resource, name, entry.first_step())) {
            continue;
        }
        let kind = resource.first_label().unwrap_or_default();
        let problem = format!("`ignore_changes` names `{}`, which {kind} does not have", entry.text());
        if let Some(mut names) = covered_by(cx, in_use, resource, entry.text()) {
            names.retain(|name| written.insert(name));
            let edit = if names.is_empty() { Edit::remove(entry) } else { Edit::replace(entry, names.join(", ")) };
            cx.propose(Fix::new(AnyDialect, entry, [edit]));
        } else if cx.analysis.knows_newest_release(resource) || cx.analysis.knows_each_allowed_release(resource) {
            let advice = "0.11 took it for a prefix, so name the arguments that it was meant for, or remove it";
            cx.propose(Report::new(AnyDialect, entry, format!("{problem}; {advice}")));
        } else {
            cx.propose(Notice::at(
                entry,
                format!("{problem} in the releases that tflift knows; run `terraform validate`"),
            ));
        }
    }
}

/// The arguments that start like a name, if the resource certainly has none of that very name.
pub(super) fn covered_by<'a>(
    cx: &Context<'_, 'a>,
    in_use: &InUse,
    resource: Node<'a>,
    name: &str,
) -> Option<Vec<&'static str>> {
    let is_certain = strings::is_identifier(name)
        && is_unknown(cx, in_use, resource, name, None)
        && cx.analysis.knows_each_allowed_release(resource);
    let members = cx.analysis.provider_schema(resource).filter(|_| is_certain)?.members.iter();
    Some(members.filter(|member| !member.read_only && member.name.starts_with(name)).map(|it| it.name).collect())
}

/// Whether no schema has a path, and nothing shows that the provider in use has it.
fn is_unknown<'a>(
    cx: &Context<'_, 'a>,
    in_use: &InUse,
    resource: Node<'a>,
    name: &str,
    step: Option<Step<'a>>,
) -> bool {
    let Some(schema) = cx.analysis.provider_schema(resource) else { return false };
    !exists(schema, name, step)
        && !cx.analysis.all_schemas(resource).any(|other| exists(other, name, step))
        && (schema.get(name).is_some() || resource.item(name).is_none())
        && !*in_use.get_or_init(|| is_in_use(cx))
}

/// Whether Terraform takes this name, with the steps from `step` on, as a path into a block. A set has no such steps.
fn exists(schema: &BlockSchema, name: &str, step: Option<Step<'_>>) -> bool {
    let Some(member) = schema.get(name) else { return name == "id" };
    let Some(step) = step else { return true };
    let inside = |object: Option<&BlockSchema>, step: Option<Step<'_>>| {
        let named = step.and_then(|step| Some((step.dotted_name()?, step.next())));
        object.zip(named).is_none_or(|(object, (name, rest))| exists(object, name, rest))
    };
    match member.ty.shape() {
        Shape::Map(_) | Shape::Any => true,
        Shape::List(element) => (step.is_index() || step.is_numeric()) && inside(element.object(), step.next()),
        Shape::Object(object) => inside(Some(object), Some(step)),
        _ => false,
    }
}
