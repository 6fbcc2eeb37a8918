//! What the passes produce apart from edits to the documents: findings, notes, and changes to other files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::finding::{Pending, one_line};
use super::places::Place;
use crate::pass::Outside;
use crate::{Access, Change, Files, Finding, Position};

#[derive(Default)]
pub(super) struct Products {
    pub findings: Vec<Pending>,
    pub notes: Vec<crate::Note>,
    pub placed_notes: Vec<(Place, crate::Note)>,
    pub assumed: Vec<(Place, crate::Assumption)>,
    pub other_files: BTreeMap<PathBuf, Change>,
    /// The findings in files that are no part of any module.
    pub outside_findings: Vec<Finding>,
    pub waits: Vec<crate::Wait>,
}

impl Products {
    pub(super) fn take(&mut self, rule: &'static str, outside: Outside, files: &dyn Files) {
        match outside {
            Outside::Finding { path, .. } | Outside::Text { path, .. } if files.access(&path) != Access::Writable => {}
            Outside::Finding { path, line, message } => {
                // A script's line may hold a secret, so none is quoted.
                let at = |line| Position { line, column: 1, excerpt: None };
                let earlier = self.other_files.get(&path).and_then(|change| line_before(change, line));
                self.outside_findings.push(Finding {
                    rule: rule.into(),
                    path,
                    subject: None,
                    message: one_line(&message),
                    suggestion: None,
                    steps: Vec::new(),
                    before: at(earlier.unwrap_or(line)),
                    after: at(line),
                });
            }
            Outside::Text { path, before, after } => self.replace(rule, Change::new(path, Some(before), after, None)),
            Outside::Wait(wait) => self.waits.push(wait),
        }
    }

    /// Gives a file a new text. What it was before the run stays as the first pass to change it saw it.
    pub(super) fn replace(&mut self, rule: &'static str, new: Change) {
        let after = new.after.clone();
        let change = self.other_files.entry(new.path.clone()).or_insert(new);
        change.after = after;
        if !change.rules.contains(&(rule, 1)) {
            change.rules.push((rule, 1));
        }
    }
}

/// The nearest line of the old text that reads as a line of the new text does.
fn line_before(change: &Change, line: usize) -> Option<usize> {
    let wanted = change.after.lines().nth(line - 1)?;
    let alike = change.before.as_ref()?.lines().zip(1usize..).filter(|(text, _)| *text == wanted);
    alike.map(|(_, number)| number).min_by_key(|number| number.abs_diff(line))
}
