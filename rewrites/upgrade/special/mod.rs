//! Changes that fit no recipe, one file for each. They run under the rule `provider-upgrade`.

mod aws_user_data;
mod azure_associations;
mod azure_diagnostic_logs;
mod google_services;
mod http_status;
#[cfg(test)]
mod testing;

pub(crate) use self::azure_associations::id_of_association;
use super::sites::{Upgraded, upgraded_blocks};
use crate::pass::prelude::*;

/// Called for each `resource`, `data` and `provider` block whose provider is being upgraded.
type Rule = for<'a> fn(&Context<'_, 'a>, &Upgraded<'a>);

/// They run before the recipes, so they see the code as it was for the old release.
const RULES: &[Rule] = &[
    aws_user_data::rewrite,
    azure_associations::rewrite,
    azure_diagnostic_logs::rewrite,
    google_services::rewrite,
    http_status::rewrite,
];

pub(super) fn rewrite(cx: &Context<'_, '_>) {
    upgraded_blocks(cx).for_each(|upgraded| RULES.iter().for_each(|rule| rule(cx, &upgraded)));
}
