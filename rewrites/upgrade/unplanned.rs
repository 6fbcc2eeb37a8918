//! Names the types in a tree whose upgrade has never been applied and planned.

use std::collections::BTreeSet;

use super::route::{Upgrade, used_providers};
use crate::model::provider_name;
use crate::pass::prelude::*;

pub(super) fn note(cx: &Context<'_, '_>) {
    if !cx.upgrades_providers() || !cx.module.may_be_root() {
        return;
    }
    let moves = |name: &&str| Upgrade::of(cx, name).is_some_and(|upgrade| upgrade.is_sure_to_move());
    let moved: Vec<&str> = used_providers(cx).iter().map(|used| used.local_name.as_str()).filter(moves).collect();
    let resources = cx.model.reachable([cx.module]).into_iter().flat_map(|module| module.blocks(BlockKind::Resource));
    let types = resources
        .filter(|block| provider_name(*block).is_some_and(|name| moved.contains(&name)))
        .filter_map(|block| block.first_label());
    let unplanned = BTreeSet::from_iter(types.filter(|name| cx.options.recipes.is_unplanned(name)));
    if !unplanned.is_empty() {
        let message = "tflift's upgrade of these types has never been tried on live resources or a mock, so read their part of the plan";
        cx.propose(Notice::new(message).listing(unplanned));
    }
}
