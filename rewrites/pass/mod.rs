//! What a rule and the engine agree on: a `Pass`, the `Context` that it reads, what it may propose, and the
//! `Pipeline` that orders passes. Rules and the engine both import this module, and neither imports the other.

mod assuming;
pub(crate) mod comments;
mod context;
pub(crate) mod paths;
mod pipeline;
pub(crate) mod prelude;
mod proposal;
pub(crate) mod requirements;
pub(crate) mod settings;
mod wrapper;

pub(crate) use context::{Context, Progress};
pub(crate) use pipeline::{Phase, Pipeline, Stage};
pub(crate) use proposal::{Alteration, Applies, Fix, Notice, Outside, Proposal, Report};
pub(crate) use wrapper::{CodeSource, NoWrapper, Pairs, Run, Wrapper};

/// The code of one rule, with the text that `tflift --explain` prints for it.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    /// Users write this name in `--skip` and in comments, so it never changes.
    pub name: &'static str,
    pub scope: Scope,
    /// Called once for each module.
    pub run: fn(&Context<'_, '_>),
    /// Markdown, whose first line is a summary.
    pub explanation: &'static str,
    /// Input that the pass rewrites or reports. It is `main.tf`, and a line `--- NAME` starts another file.
    /// A comment such as `# With --providers latest` names the options that it needs.
    pub example: &'static str,
}

/// Which modules a pass runs on, and whether `--only OTHER` leaves it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// It runs on every module, and with `--only` too, since without it a result may not parse.
    Syntax,
    /// It keeps 0.11's meaning, so it skips modules that were written for a later release. It runs with `--only` too:
    /// once a module is marked as migrated, no later run can tell that `7 / 2` meant 3.
    Meaning,
    /// It runs on every module. `--only` leaves it out, apart from what it proposes as `Applies::CannotWait`.
    Any,
    /// Like `Any`, for a rule that also rewrites what the target accepts, such as `"${var.name}"`. That it has work in a
    /// module from elsewhere does not show that module to be broken.
    Tidying,
}

impl Scope {
    pub fn can_wait(self) -> bool {
        matches!(self, Self::Any | Self::Tidying)
    }
}
