//! The shape of a list of passes. The engine is handed one, and knows no rule by name.

use super::{Pass, Wrapper};
use crate::analysis::Brackets;

pub(crate) struct Pipeline {
    pub phases: &'static [Phase],
    pub wrapper: &'static dyn Wrapper,
}

/// A run of stages in which the same text means the same thing.
#[derive(Clone, Copy)]
pub(crate) struct Phase {
    /// What `["${var.zones}"]` means in 0.11's text during these stages.
    pub brackets: Brackets,
    /// The code stays on the releases of its providers that it allows now. The engine then refuses a fix that would drop
    /// a value from newer code, or reshape what one of those releases accepts.
    pub keeps_providers: bool,
    pub stages: &'static [Stage],
}

/// Passes that see the same trees, and whose edits are applied together. Where two of them rewrite one expression,
/// the later wraps the earlier.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub name: &'static str,
    pub passes: &'static [Pass],
}

impl Pipeline {
    /// Every pass, in the order that they run.
    pub fn passes(&self) -> impl Iterator<Item = &'static Pass> + use<> {
        self.phases.iter().flat_map(|phase| phase.stages).flat_map(|stage| stage.passes)
    }
}
