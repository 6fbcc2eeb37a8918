//! The `split` recipes: arguments become a resource of their own, as a deployment's `stage_name` becomes a stage.
//!
//! The new resource has the name, the provider and the instances of the old one.

use super::Repetition;
use super::written::{self, lines};
use crate::analysis::member_name;
use crate::pass::prelude::*;
use crate::recipes::{Recipe, Split};
use crate::upgrade::existing::import_finding;
use crate::upgrade::sites::{Upgraded, spelled};
use crate::upgrade::terms::Term;

/// The edits that add the resource and point references at it, and the finding that says how the state follows.
/// `None` if the code has a form that cannot be split.
pub(super) fn write<'a>(
    cx: &Context<'_, 'a>,
    upgraded: &Upgraded<'a>,
    recipe: &Recipe,
    split: &Split,
    origin: Node<'a>,
) -> Option<(Vec<Edit>, Option<Report<'a>>)> {
    let parent = upgraded.block;
    let old @ Address::Resource(_, name) = Address::declared_by(parent)? else { return None };
    let new = Address::Resource(&split.to, name);
    let bindings = upgraded.bindings(cx, upgraded.top());
    let exists = split.exists.as_ref().map_or(Term::Bool(true), |exists| bindings.fold(exists));
    let condition = match exists.as_bool() {
        _ if exists.is_null() => return Some((Vec::new(), None)),
        Some(false) => return Some((Vec::new(), None)),
        Some(true) => None,
        None => Some((exists.operand(Precedence::Or)?, sources(&exists))),
    };

    let references = cx.module.references(old);
    let is_moved = |reference: &&Reference<'a>| {
        reference.attribute().is_some_and(|step| split.attributes.iter().any(|name| step.is_named(name)))
    };
    // A resource of the new type that refers to this one may be the very object that the arguments made.
    let is_in_new_type = |reference: &Reference<'a>| {
        Address::around(reference.traversal.node()).and_then(Address::resource_type) == Some(&split.to)
    };
    let is_plain = cx.is_own(parent) && cx.module.declarations(old).len() == 1 && cx.module.declaration(new).is_none();
    let reads_what_may_not_exist = condition.is_some() && references.iter().any(|reference| is_moved(&reference));
    if !is_plain || reads_what_may_not_exist || references.iter().any(is_in_new_type) {
        return None;
    }

    let repetition = Repetition::like(parent, condition)?;
    let bindings = bindings.with("new", Term::Code(format!("{old}{}", repetition.selector).into()));
    let body = lines(&written::items(&bindings, &split.write, false)?);
    let mut blocks =
        code![format!("\n\nresource \"{}\" \"{name}\" {{\n", split.to), repetition.lines(parent), body, "\n}"];
    let id = bindings.fold(&split.import_id).code()?;
    let advice = if !cx.carries_states() && is_surely_root(cx) && repetition.argument.is_none() {
        blocks.push(code![format!("\n\nimport {{\nto = {new}\nid = "), id, "\n}"]);
        "The `import` block adopts what exists. Remove that block once it has, or if nothing is deployed yet".into()
    } else {
        let id = spelled(&id, parent);
        format!("The plan creates it. Where it exists already, import it first by the value of `{id}`")
    };

    let mut edits = vec![Edit::insert(parent.tree, parent.end(), blocks)];
    for reference in references {
        let (tree, span) = (reference.traversal.tree, reference.name_step().span_through());
        if is_moved(&reference) {
            edits.push(Edit::span(tree, span, new.to_string()));
        } else if reference.traversal.enclosing_item().is_some_and(|item| item.is_named("depends_on")) {
            edits.push(Edit::insert(tree, reference.traversal.end(), format!(", {new}")));
        }
    }
    let (provider, major, what) = (upgraded.upgrade.provider, recipe.major, member_name(origin));
    let message = format!("{provider} {major}: `{what}` has become the resource {new} below. {advice}");
    Some((edits, Some(Report::new(AnyDialect, parent, message).with_id(import_finding(&split.to)))))
}

/// Only a root may have an `import` block. A module that is called from elsewhere may configure its provider too.
fn is_surely_root(cx: &Context<'_, '_>) -> bool {
    let module = cx.module;
    let needs_no_caller = || module.blocks(BlockKind::Variable).all(|variable| variable.item("default").is_some());
    module.is_root()
        && (module.has_backend() || module.has_states() || module.values_files().next().is_some() || needs_no_caller())
}

fn sources<'a>(term: &Term<'a>) -> Vec<Node<'a>> {
    term.all().into_iter().filter_map(|part| if let Term::Source(node) = part { Some(*node) } else { None }).collect()
}
