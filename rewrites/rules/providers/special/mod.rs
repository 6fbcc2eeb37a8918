//! Changes that fit no recipe, one file for each. They run under the rule `provider-upgrade`.

mod aws_user_data;
mod azure_associations;
mod google_services;
mod http_status;
#[cfg(test)]
mod testing;

use super::sites::{Upgraded, upgraded_blocks};
use crate::rules::prelude::*;

/// Called for each `resource`, `data` and `provider` block whose provider is being upgraded.
type Rule = for<'a> fn(&Context<'_, 'a>, &Upgraded<'a>);

/// These see the code as it was for the old release.
const BEFORE_RECIPES: &[Rule] =
    &[aws_user_data::rewrite, azure_associations::rewrite, google_services::rewrite, http_status::rewrite];

/// These see what the recipes of every major release have left.
const AFTER_RECIPES: &[Rule] = &[];

pub(super) fn before_recipes(cx: &Context<'_, '_>) {
    upgraded_blocks(cx).for_each(|upgraded| BEFORE_RECIPES.iter().for_each(|rule| rule(cx, &upgraded)));
}

pub(super) fn after_recipes(cx: &Context<'_, '_>) {
    upgraded_blocks(cx).for_each(|upgraded| AFTER_RECIPES.iter().for_each(|rule| rule(cx, &upgraded)));
}
