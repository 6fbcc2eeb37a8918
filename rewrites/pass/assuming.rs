//! How a rule counts on something that the tree cannot show.

use super::{Applies, Context, Proposal, Report};
use crate::Assumption;
use crate::syntax::Node;

impl<'a> Context<'_, 'a> {
    /// Whether the rule may count on an assumption here, which it may unless the user chose `--assume-nothing`. If so,
    /// the place is counted in the summary, so ask last, when nothing else can decide:
    ///
    /// ```text
    /// if is_never_negative || cx.assumes(Assumption::NotNegative, division) { floor } else { the exact form }
    /// ```
    #[must_use = "if it is false, write the form that is right either way, or report the place"]
    pub fn assumes(&self, assumption: Assumption, place: impl Into<Node<'a>>) -> bool {
        self.count_assumption(assumption, place);
        !self.options.assume_nothing
    }

    /// For a place where the analysis made the assumption. With `--assume-nothing` it made none, and nothing is counted.
    pub fn count_assumption(&self, assumption: Assumption, place: impl Into<Node<'a>>) {
        if !self.options.assume_nothing {
            self.propose(Proposal::Assumed(assumption, place.into()));
        }
    }

    /// For a place that has no form that is right either way. With `--assume-nothing` it gets this finding.
    pub fn assume_or_report(&self, assumption: Assumption, report: Report<'a>) {
        let is_newer = report.applies == Applies::OldMeaning && self.era(report.origin) == crate::analysis::Era::New;
        if !is_newer && !self.assumes(assumption, report.origin) {
            self.propose(report);
        }
    }

    /// Whether the callers in the tree are all that the module has, and Terraform is not run in it.
    pub fn has_only_known_callers(&self, place: impl Into<Node<'a>>) -> bool {
        !self.module.is_run_from_outside() && self.assumes(Assumption::KnownCallers, place)
    }
}
