//! Every rule, in folders by purpose. `pipeline.rs` gives their order.

pub(crate) mod catalogue;
mod core;
mod later_releases;
mod leftovers;
mod meaning;
mod old_syntax;
mod pipeline;
mod shared;
mod states;
mod surroundings;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use pipeline::PIPELINE;
pub(crate) use surroundings::backends;

pub(crate) const STATE_STEPS: &str = states::state_steps::PASS.name;

use crate::pass::prelude;
