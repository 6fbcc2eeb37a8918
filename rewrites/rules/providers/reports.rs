//! The `report` recipes: changes that need a person.

use super::recipes::{Level, Operation, Recipe, Subject};
use super::sites::{Site, Standing, Upgraded, items_named, upgraded_blocks};
use crate::rules::prelude::*;

/// The reports on arguments and on whole blocks. Those on attributes go with the references.
pub(super) fn report<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, recipe: &Recipe) {
    let places = |upgraded: &Upgraded<'a>| -> Vec<Node<'a>> {
        upgraded.sites(recipe).into_iter().flat_map(|site| origins(cx, upgraded, recipe, site)).collect()
    };
    if !matches!(recipe.operation, Operation::Report { level: Level::Note, .. }) {
        return places(upgraded).into_iter().for_each(|origin| upgraded.explain(cx, recipe, origin));
    }
    // The first block that a note concerns names all the others of its module.
    let mut concerned = upgraded_blocks(cx).filter(|other| other.key == upgraded.key && !places(other).is_empty());
    if !places(upgraded).is_empty() && concerned.next().is_some_and(|first| first.block == upgraded.block) {
        let mut subjects: Vec<_> =
            [subject(upgraded)].into_iter().chain(concerned.map(|other| subject(&other))).collect();
        subjects.dedup();
        note(cx, upgraded, recipe, &subjects.join(", "));
    }
}

/// The places of one site that the recipe reports.
fn origins<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, recipe: &Recipe, site: Site<'a>) -> Vec<Node<'a>> {
    match &recipe.operation {
        Operation::Report { subject: Subject::Argument(name), .. } => {
            let holds = |item: &Node<'a>| {
                upgraded.standing_for(cx, recipe, site, &[(std::slice::from_ref(name), *item)]) != Standing::Void
            };
            items_named(site.braces, name).filter(holds).collect()
        }
        Operation::Report { subject: Subject::Block, .. } if upgraded.is_declaration(cx) => {
            let holds = upgraded.standing(cx, recipe, site, |_| false) != Standing::Void;
            holds.then_some(site.owner).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn propose<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, recipe: &Recipe, origin: Node<'a>) {
    match recipe.operation {
        Operation::Report { level: Level::Note, .. } => note(cx, upgraded, recipe, &subject(upgraded)),
        _ => upgraded.explain(cx, recipe, origin),
    }
}

fn subject(upgraded: &Upgraded<'_>) -> String {
    Address::declared_by(upgraded.block).map_or(upgraded.type_name(), |address| address.to_string())
}

fn note(cx: &Context<'_, '_>, upgraded: &Upgraded<'_>, recipe: &Recipe, subjects: &str) {
    let message = recipe.message.as_deref().unwrap_or_default();
    cx.propose(Notice::new(format!("{subjects}: {} {}: {message}", upgraded.upgrade.provider, recipe.major)));
}
