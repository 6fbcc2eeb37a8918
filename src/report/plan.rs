//! A plan in the reports. Each change is a finding, so every format can show them.

use std::path::Path;

use serde::Serialize;
use tflift::{PlanReport, PlannedChange};

use super::Record;
use super::record::{Finding, Place};
use super::summary::counted;
use super::text::printable;

/// The rule of a change, and what it means.
pub const RULES: [(&str, &str); 5] = [
    ("plan-replace", "The plan destroys a resource and creates it again."),
    ("plan-destroy", "The plan destroys a resource."),
    ("plan-create", "The plan creates a resource."),
    ("plan-update", "The plan gives an attribute of a resource another value."),
    ("plan-output", "The plan gives an output another value, which other roots then read."),
];

#[derive(Serialize)]
pub struct Totals {
    /// Applying the plan would touch no infrastructure. The scripts of tflift 0.1's `--runbook` read this.
    changes_only_the_state: bool,
    harmless_updates: usize,
    moves: usize,
    imports: usize,
    forgotten: usize,
    changed_outputs: Vec<String>,
    #[serde(skip)]
    pub sentence: String,
}

impl Record {
    pub fn of_plan(root: &Path, report: PlanReport, show: impl Fn(&Path) -> String) -> Self {
        let mut record = Self::new(root);
        record.plan = Some(Totals {
            changes_only_the_state: report.changes.is_empty() && report.harmless_updates == 0,
            harmless_updates: report.harmless_updates,
            moves: report.moves,
            imports: report.imports,
            forgotten: report.forgotten,
            changed_outputs: report
                .outputs
                .iter()
                .chain(&report.harmless_outputs)
                .map(|output| output.address.clone())
                .collect(),
            sentence: sentence(&report),
        });
        let resources = report.changes.into_iter().map(|change| (change.action, change));
        let outputs = report.outputs.into_iter().map(|change| ("output", change));
        record.findings.extend(resources.chain(outputs).map(|(kind, change)| Finding {
            rule: format!("plan-{kind}"),
            place: Place::new(show(&change.path), change.position),
            subject: Some(change.address),
            message: change.message,
            suggestion: None,
            steps: Vec::new(),
        }));
        for PlannedChange { address, message, path, position, .. } in report.harmless_outputs {
            let line = position.map(|position| format!(" (line {})", position.line)).unwrap_or_default();
            record.note_about_files(show(&path), format!("{address}{line} {message}"));
        }
        if !report.is_complete {
            let message = "this plan leaves out some resources, as after `-target`, and they may change too";
            record.note_about_files(record.path.clone(), message.into());
        }
        record
    }
}

fn sentence(report: &PlanReport) -> String {
    let resources = |action| {
        let changes = report.changes.chunk_by(|a, b| a.address == b.address && a.action == b.action);
        changes.filter(|changes| changes[0].action == action).count()
    };
    let actions = ["replace", "destroy", "create", "update"].map(|action| (resources(action), action));
    let actions = actions.iter().filter(|(count, _)| *count > 0).map(|(count, action)| format!("{count} to {action}"));
    let mut parts: Vec<String> = actions.collect();
    if parts.is_empty() {
        parts.push("no resource changes".into());
    }
    let others = [
        (report.harmless_updates, "harmless update", ""),
        (report.moves, "move", ""),
        (report.imports, "import", ""),
        (report.forgotten, "resource", " to forget"),
        (report.outputs.len() + report.harmless_outputs.len(), "changed output", ""),
    ];
    parts
        .extend(others.iter().filter(|(count, ..)| *count > 0).map(|(count, noun, rest)| counted(*count, noun) + rest));
    parts.join(", ")
}

/// One line for each change, in the `file:line:` form that editors follow.
pub fn lines(record: &Record) -> String {
    let changes = record.findings.iter().map(|change| {
        let line = change.place.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{line}: {}", change.place.path, change.headline())
    });
    let notes = record.notes.iter().map(|note| format!("{}: {}", note.place.path, note.message));
    changes.chain(notes).map(|line| printable(&line, false) + "\n").collect()
}
