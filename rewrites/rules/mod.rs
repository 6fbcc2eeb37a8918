//! Every rule, in folders by purpose. `pipeline.rs` gives their order.

mod core;
mod later_releases;
mod leftovers;
mod meaning;
mod old_syntax;
mod pipeline;
mod providers;
mod shared;
mod states;
mod surroundings;
#[cfg(test)]
mod testing;

pub(crate) use providers::RULES as UPGRADE_RULES;

use crate::pass::{Phase, Pipeline};

/// The list of `pipeline.rs`, with the provider upgrade before its last two stages, which read the final pins.
pub(crate) static PIPELINE: Pipeline = {
    let [first, second] = *pipeline::PIPELINE.phases else { panic!("pipeline.rs has two phases") };
    let (before, after) = second.stages.split_at(second.stages.len() - 2);
    let upgrade = Phase { keeps_providers: false, stages: providers::STAGES, ..second };
    Pipeline {
        phases: &[first, Phase { stages: before, ..second }, upgrade, Phase { stages: after, ..second }],
        leaves_alone: pipeline::PIPELINE.leaves_alone,
    }
};

/// What nearly every rule needs.
mod prelude {
    pub(super) use crate::analysis::{Demand, Dialect, Era, Kinds, Traits, Uses, Value};
    pub(super) use crate::legacy::OldType;
    pub(super) use crate::model::{Address, Reference};
    pub(super) use crate::pass::Applies::{AnyDialect, CannotWait, OldMeaning};
    pub(super) use crate::pass::{Applies, Context, Fix, Notice, Pass, Report, Scope};
    pub(super) use crate::syntax::views::*;
    pub(super) use crate::syntax::{Code, Edit, Kind, Node, Op, Precedence, Span, code, strings};
    pub(super) use crate::{Assumption, Target};
}
