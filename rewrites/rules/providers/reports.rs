//! The `report` recipes: changes that need a person.

use super::recipes::{Level, Operation, Recipe, Subject};
use super::sites::{Site, Standing, Upgraded, items_named};
use crate::rules::prelude::*;

/// The reports on arguments and on whole blocks. Those on attributes go with the references.
pub(super) fn report<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, recipe: &Recipe) {
    for site in upgraded.sites(recipe) {
        for origin in origins(cx, upgraded, recipe, site) {
            propose(cx, upgraded, recipe, origin);
        }
    }
}

/// The places of one site that the recipe reports.
pub(super) fn origins<'a>(
    cx: &Context<'_, 'a>,
    upgraded: &Upgraded<'a>,
    recipe: &Recipe,
    site: Site<'a>,
) -> Vec<Node<'a>> {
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
    match (&recipe.operation, &recipe.message) {
        (Operation::Report { level: Level::Note, .. }, Some(message)) => {
            let subject =
                Address::declared_by(upgraded.block).map_or(upgraded.type_name(), |address| address.to_string());
            cx.propose(Notice::new(format!("{subject}: {} {}: {message}", upgraded.upgrade.provider, recipe.major)));
        }
        _ => upgraded.explain(cx, recipe, origin),
    }
}
