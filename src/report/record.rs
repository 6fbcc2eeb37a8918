//! What happened to one PATH. Its serialised form is the JSON report, which `docs/reports.md` describes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tflift::{Position, StateStep};

use crate::Status;
use crate::disk::with_slashes;

/// It rises only if a field goes or changes its meaning.
const VERSION: u32 = 1;

#[derive(Default, Serialize)]
pub struct Record {
    pub path: String,
    pub written: bool,
    pub patch: Option<String>,
    pub files: Vec<ChangedFile>,
    pub findings: Vec<Finding>,
    pub errors: Vec<Error>,
    pub notes: Vec<Note>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumed: Vec<Assumed>,
    /// Further assumed places, for the formats that only give their number.
    #[serde(skip)]
    pub assumed_unlisted: usize,
    /// Only if it waits for the release of another PATH, or another for its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waits: Vec<super::Wait>,
    /// Only with `--plan`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<super::plan::Totals>,
    /// Only with `--rehearse` or `--carry`, as is `log`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<Vec<super::states::Row>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<String>,
}

#[derive(Serialize)]
pub struct ChangedFile {
    pub path: String,
    pub created: bool,
    pub rules: BTreeMap<&'static str, usize>,
}

#[derive(Serialize)]
pub struct Place {
    pub path: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
    #[serde(skip)]
    pub excerpt: Option<String>,
}

#[derive(Serialize)]
pub struct Finding {
    pub rule: String,
    #[serde(flatten)]
    pub place: Place,
    pub subject: Option<String>,
    pub message: String,
    pub suggestion: Option<String>,
    #[serde(skip)]
    pub steps: Vec<StateStep>,
}

#[derive(Serialize)]
pub struct Assumed {
    pub assumption: &'static str,
    #[serde(flatten)]
    pub place: Place,
    pub subject: Option<String>,
}

#[derive(Serialize)]
pub struct Error {
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

#[derive(Serialize)]
pub struct Note {
    pub rule: &'static str,
    #[serde(flatten)]
    pub place: Place,
    pub subject: Option<String>,
    pub message: String,
    /// The message without the `items` that it ends by listing.
    #[serde(skip)]
    pub lead: String,
    #[serde(skip)]
    pub items: Vec<String>,
    #[serde(skip)]
    pub steps: Vec<StateStep>,
}

/// The first of these that applies to a PATH.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Errors,
    Findings,
    Changed,
    Unchanged,
}

impl ChangedFile {
    pub fn new(path: String, change: &tflift::Change) -> Self {
        Self { path, created: change.before.is_none(), rules: change.rules.iter().copied().collect() }
    }
}

impl Place {
    pub fn new(path: String, position: Option<Position>) -> Self {
        let (line, column) = position.as_ref().map(|position| (position.line, position.column)).unzip();
        Self { path, line, column, excerpt: position.and_then(|position| position.excerpt) }
    }

    pub fn with_line(&self) -> String {
        self.line.map_or(self.path.clone(), |line| format!("{}:{line}", self.path))
    }
}

impl Finding {
    /// The message, after the declaration that it is about.
    pub fn headline(&self) -> String {
        self.subject.as_ref().map_or(self.message.clone(), |subject| format!("{subject}: {}", self.message))
    }

    /// The headline, and below it any suggestion.
    pub fn full_text(&self) -> String {
        self.headline() + &self.suggestion.as_ref().map(|code| format!("\n\n{code}")).unwrap_or_default()
    }
}

impl Record {
    pub fn new(path: &Path) -> Self {
        Self { path: with_slashes(path), ..Self::default() }
    }

    /// Its line is that of the file as it is on disk after the run.
    pub fn find(&mut self, path: String, finding: tflift::Finding, is_written: bool) {
        let place = Place::new(path, Some(if is_written { finding.after } else { finding.before }));
        let tflift::Finding { rule, subject, message, suggestion, steps, .. } = finding;
        self.findings.push(Finding { rule, place, subject, message, suggestion, steps });
    }

    /// A change that the plan of one of its states shows.
    pub fn add_planned_change(&mut self, path: String, change: tflift::PlannedChange, message: String) {
        let (rule, place) = (format!("plan-{}", change.action), Place::new(path, change.position));
        self.findings.push(Finding {
            rule,
            place,
            subject: Some(change.address),
            message,
            suggestion: None,
            steps: Vec::new(),
        });
    }

    pub fn assume(&mut self, path: String, assumed: &tflift::Assumed, is_written: bool) {
        let position = if is_written { &assumed.after } else { &assumed.before };
        let place = Place::new(path, Some(position.clone()));
        self.assumed.push(Assumed { assumption: assumed.assumption.name(), place, subject: assumed.subject.clone() });
    }

    pub fn leave_alone(&mut self, path: String, problem: tflift::Problem) {
        let message = format!("{}; its module was left alone", problem.message);
        self.errors.push(Error { place: Place::new(path, problem.position), message });
    }

    pub fn fail(&mut self, path: String, message: String) {
        self.errors.push(Error { place: Place::new(path, None), message });
    }

    pub fn note(&mut self, path: String, note: tflift::Note, is_written: bool) {
        let message = note.text();
        let tflift::Note { rule, subject, message: lead, items, steps, before, after, .. } = note;
        let place = Place::new(path, if is_written { after } else { before });
        self.notes.push(Note { rule, place, subject, message, lead, items, steps });
    }

    pub fn note_about_files(&mut self, path: String, message: String) {
        self.note(path, tflift::Note::about_files(PathBuf::new(), message), false);
    }

    pub fn exit_status(&self, is_check: bool) -> Status {
        match self.verdict() {
            Verdict::Errors => Status::Failed,
            Verdict::Findings => Status::NeedsAPerson,
            Verdict::Changed if is_check => Status::NeedsAPerson,
            Verdict::Changed | Verdict::Unchanged => Status::Done,
        }
    }

    fn verdict(&self) -> Verdict {
        let states_left = self.states.iter().flatten().filter(|row| row.needs_a_person).count();
        match (self.errors.len(), self.findings.len() + states_left, self.files.len()) {
            (1.., _, _) => Verdict::Errors,
            (_, 1.., _) => Verdict::Findings,
            (_, _, 1..) => Verdict::Changed,
            _ => Verdict::Unchanged,
        }
    }

    /// How many places each rule rewrote.
    pub fn rewrites(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.files.iter().flat_map(|file| file.rules.iter().map(|(rule, count)| (*rule, *count)))
    }

    pub fn json_line(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            version: u32,
            status: Verdict,
            #[serde(flatten)]
            record: &'a Record,
        }
        Ok(serde_json::to_string(&Versioned { version: VERSION, status: self.verdict(), record: self })? + "\n")
    }
}
