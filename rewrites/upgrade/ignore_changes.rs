//! Keeps the entries of `ignore_changes` pointing at the arguments that recipes rename, move or drop.

use super::route::{Crossing, Leg};
use super::sites::{Site, Standing, Upgraded, items_named};
use super::terms::Term;
use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipe};
use crate::schema::Release;

/// One entry, such as `root_block_device[0].volume_size`.
pub(super) struct Entry<'a> {
    pub traversal: Traversal<'a>,
    /// The nodes that hold its names, without the indexes between them.
    pub names: Vec<Node<'a>>,
}

pub(super) fn list(block: Node<'_>) -> Option<Node<'_>> {
    block.item("lifecycle")?.argument("ignore_changes")
}

pub(super) fn entries(block: Node<'_>) -> Vec<Entry<'_>> {
    let elements = list(block).filter(|list| list.is(Kind::Tuple)).into_iter().flat_map(Node::children);
    let traversals = elements.filter_map(Node::as_traversal).filter(|entry| entry.root_name().is_some());
    let entry = |traversal| Entry { traversal, names: names(traversal) };
    traversals.map(entry).collect()
}

/// Whether changes of this argument are ignored, by its name or by `all`.
pub(super) fn covers(block: Node<'_>, argument: &str) -> bool {
    list(block).is_some_and(|list| !list.is(Kind::Tuple))
        || entries(block).iter().any(|entry| entry.names[0].is_named(argument))
}

fn names(entry: Traversal<'_>) -> Vec<Node<'_>> {
    let steps = entry.steps().filter(|step| step.is_dot() && !step.is_numeric());
    std::iter::once(entry.base()).chain(steps.map(Node::from)).collect()
}

impl Entry<'_> {
    fn starts_with(&self, path: &[String]) -> bool {
        self.names.len() >= path.len() && self.names.iter().zip(path).all(|(node, name)| node.is_named(name))
    }
}

pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, leg: Leg) {
    for entry in &entries(upgraded.block) {
        if let Some(edit) = upgraded.recipes_of(leg).find_map(|recipe| followed(cx, upgraded, recipe, entry)) {
            cx.propose(Fix::new(AnyDialect, entry.traversal, [edit]));
        }
    }
}

/// The `ignore` recipes. They run before the arguments change, so that their conditions see the old code.
pub(super) fn add<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, leg: Leg) {
    let entries = entries(upgraded.block);
    let is_listed = |path: &[String]| {
        entries.iter().any(|entry| entry.names.len() <= path.len() && entry.starts_with(&path[..entry.names.len()]))
    };
    let mut added = Vec::new();
    for recipe in upgraded.recipes_of(leg).filter(|_| upgraded.is_declaration(cx)) {
        let Operation::Ignore { name } = &recipe.operation else { continue };
        let (path, sites) = (recipe.path_to(std::slice::from_ref(name)), upgraded.sites(recipe));
        let standing = |site: &Site<'a>| {
            upgraded.standing(cx, recipe, *site, |release| is_old_form(upgraded, recipe, *site, name, release))
        };
        let is_written = sites.first().is_some_and(|site| items_named(site.braces, name).next().is_some());
        match sites.first().filter(|_| !is_listed(&path)).map(standing) {
            Some(Standing::Applies) => added.push(path.join("[0].")),
            Some(Standing::Undecided) if recipe.message.is_some() => upgraded.explain(cx, recipe, upgraded.block),
            Some(Standing::Undecided) if is_written && upgraded.upgrade.crossing_of(recipe) == Crossing::Yes => {
                let (provider, release) = (upgraded.upgrade.provider, recipe.release());
                let message = format!(
                    "{provider} {release}: where `{name}` is not given, it used to be left as it was, and the plan may \
                     now change it. Give it the value that it has, or add `{}` to `ignore_changes`",
                    path.join("[0].")
                );
                cx.propose(recipe.finding(upgraded.block, message));
            }
            Some(Standing::Unsure) => {
                let advice = format!("add `{}` to `ignore_changes`", path.join("[0]."));
                upgraded.report_unsure(cx, recipe, upgraded.block, &format!("how `{name}` is read"), &advice);
            }
            _ => {}
        }
    }
    if !added.is_empty() {
        cx.propose(Fix::new(AnyDialect, upgraded.block, addition(upgraded.block, &added.join(", "))));
    }
}

/// Whether a release refuses the site for lacking `name`, or for an argument that the recipe's condition reads.
fn is_old_form(
    upgraded: &Upgraded<'_>,
    recipe: &Recipe,
    site: Site<'_>,
    name: &str,
    release: &'static Release,
) -> bool {
    let member = |name: &str| release.member_at(&upgraded.key, &recipe.path_to(&[name.into()]));
    let is_written = |name: &str| items_named(site.braces, name).next().is_some();
    let mut read = recipe.when.iter().flat_map(Term::all).filter_map(|term| term.path_from("old")?.into_iter().next());
    (member(name).is_some_and(|member| member.required) && !is_written(name))
        || read.any(|other| is_written(&other) && member(&other).is_none())
}

/// The edit that makes an entry follow a recipe, if the recipe takes away what the entry names.
fn followed<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, recipe: &Recipe, entry: &Entry<'a>) -> Option<Edit> {
    let names = |subject: &[String]| {
        let path = recipe.path_to(subject);
        let is_gone = || upgraded.upgrade.target.member_at(&upgraded.key, &path).is_none();
        entry.starts_with(&path)
            && (is_gone() || recipe.when.is_none())
            && super::references::standing(cx, upgraded, recipe, subject) == Standing::Applies
    };
    let moved = |length: usize, to: String| {
        let (first, last) = (entry.names[recipe.inside.len()], entry.names[recipe.inside.len() + length - 1]);
        let dot = if recipe.inside.is_empty() { "" } else { "." };
        Edit::span(first.tree, Span::new(first.start(), last.end()), format!("{dot}{to}"))
    };
    match &recipe.operation {
        Operation::Rename { from, to, .. } if names(std::slice::from_ref(from)) => Some(moved(1, to.clone())),
        Operation::Drop { name } if names(std::slice::from_ref(name)) => Some(Edit::remove(entry.traversal)),
        Operation::Reshape(reshape) => {
            let is_taken = |from: &Vec<String>| reshape.take.iter().any(|taken| from.starts_with(taken));
            let (from, to) =
                reshape.moves.iter().chain(&reshape.ignored_moves).find(|(from, _)| is_taken(from) && names(from))?;
            Some(moved(from.len(), to.join("[0].")))
        }
        _ => None,
    }
}

/// Takes entries out of a block's list, and the list too if they are all that it has.
pub(super) fn removal<'a>(block: Node<'a>, gone: &[Node<'a>]) -> Vec<Edit> {
    let (Some(list), Some(lifecycle)) = (list(block), block.item("lifecycle")) else { return Vec::new() };
    let kept: Vec<_> = list.children().filter(|entry| !gone.contains(entry)).collect();
    match list.enclosing_item() {
        _ if gone.is_empty() => Vec::new(),
        _ if kept.is_empty() && lifecycle.items().count() == 1 => vec![Edit::remove(lifecycle)],
        Some(item) if kept.is_empty() => vec![Edit::remove(item)],
        _ if list.is_multiline() => gone.iter().copied().map(Edit::remove).collect(),
        _ => vec![Edit::replace(list, code!["[", Code::join(kept, ", "), "]"])],
    }
}

/// Nothing for `ignore_changes = all`.
fn addition(block: Node<'_>, entries: &str) -> Option<Edit> {
    let argument = format!("ignore_changes = [{entries}]");
    match (list(block), block.item("lifecycle")) {
        (Some(list), _) if !list.is(Kind::Tuple) => None,
        (Some(list), _) => Some(match list.children().next() {
            Some(first) if list.is_multiline() => Edit::insert(list.tree, first.start(), format!("{entries},\n")),
            Some(first) => Edit::insert(list.tree, first.start(), format!("{entries}, ")),
            None => Edit::replace(list, format!("[{entries}]")),
        }),
        (None, Some(lifecycle)) if lifecycle.is_multiline() => Some(Edit::append_item(lifecycle.value(), argument)),
        (None, Some(lifecycle)) => {
            let kept = lifecycle.items().map(|item| code![item.span(), "\n"]);
            Some(Edit::replace(lifecycle.value(), code!["{\n", Code::join(kept, ""), argument, "\n}"]))
        }
        (None, None) => Some(Edit::append_item(block.value(), format!("\nlifecycle {{\n{argument}\n}}"))),
    }
}
