//! The `report` recipes: changes that need a person.

use super::route::{Crossing, Leg, Upgrade, used_providers};
use super::sites::{Site, Standing, Upgraded, items_named};
use super::terms::{Bindings, Term};
use crate::model::{has_provider_settings, provider_name};
use crate::pass::prelude::*;
use crate::recipes::{Level, Operation, Recipe, Subject};

impl Recipe {
    pub(super) fn finding<'a>(&self, origin: impl Into<Node<'a>>, message: String) -> Report<'a> {
        Report::new(AnyDialect, origin, message).with_id(&self.id)
    }
}

/// The reports on arguments and on whole blocks. Those on attributes go with the references.
pub(super) fn report<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, recipe: &Recipe) {
    for origin in upgraded.sites(recipe).into_iter().flat_map(|site| origins(cx, upgraded, recipe, site)) {
        propose(cx, upgraded, recipe, origin);
    }
}

/// A root that uses a provider and has no block for it runs as with an empty one, and gets the same reports.
pub(super) fn report_unconfigured(cx: &Context<'_, '_>, leg: Leg) {
    if !cx.upgrades_providers() || cx.is_fragment() || !cx.module.may_be_root() {
        return;
    }
    for used in used_providers(cx) {
        let name = used.local_name.as_str();
        let Some(upgrade) = Upgrade::of(cx, name) else { continue };
        let Some(block) = unconfigured_user(cx, name) else { continue };
        let provider = Upgraded::new(cx, block, "provider".into(), upgrade);
        let empty = Bindings::new(cx, block).with("old", Term::Body(Vec::new()));
        let is = |condition: &Option<Term<'static>>, answer| {
            condition.as_ref().is_some_and(|condition| empty.fold(condition).as_bool() == Some(answer))
        };
        for recipe in provider.recipes_of(leg).filter(|recipe| recipe.inside.is_empty()) {
            let Operation::Report { subject: Subject::Block, .. } = &recipe.operation else { continue };
            if matches!(upgrade.crossing_of(recipe), Crossing::No)
                || is(&recipe.when, false)
                || is(&recipe.unless, true)
            {
                continue;
            }
            propose(cx, &provider, recipe, block);
        }
    }
}

/// The root's first use of a provider that no block configures, there or in a module that it calls.
fn unconfigured_user<'a>(cx: &Context<'_, 'a>, name: &str) -> Option<Node<'a>> {
    let is_user = |block: &Node<'a>| {
        matches!(block.block_kind(), BlockKind::Resource | BlockKind::Data) && provider_name(*block) == Some(name)
    };
    let is_declared = |block: Block<'a>| {
        provider_name(block) == Some(name)
            && (cx.model.module_of(block).id == cx.module.id || has_provider_settings(block))
    };
    let tree = cx.model.reachable([cx.module]);
    if tree.iter().any(|module| module.blocks(BlockKind::Provider).any(is_declared))
        || !tree.iter().any(|module| module.top_level().any(|block| is_user(&block)))
    {
        return None;
    }
    let call = || cx.module.top_level().find(|block| block.block_kind() == BlockKind::Module);
    cx.module.top_level().find(is_user).or_else(call)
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
    match (&recipe.operation, &recipe.message) {
        (Operation::Report { level: Level::Note, .. }, Some(message)) => {
            cx.propose(Notice::at(origin, format!("{} {}: {message}", upgraded.upgrade.provider, recipe.release())));
        }
        _ => upgraded.explain(cx, recipe, origin),
    }
}
