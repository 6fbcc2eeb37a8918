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

pub(crate) use pipeline::PIPELINE;
pub(crate) use providers::RULES as UPGRADE_RULES;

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
