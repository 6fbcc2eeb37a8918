//! What happened to one PATH. Its serialised form is the JSON report, which `docs/reports.md` describes.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use tflift::Position;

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
}

#[derive(Serialize)]
pub struct Error {
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

#[derive(Serialize)]
pub struct Note {
    pub path: String,
    pub message: String,
}

impl Place {
    fn new(path: String, position: Option<Position>) -> Self {
        let (line, column) = position.as_ref().map(|position| (position.line, position.column)).unzip();
        Self { path, line, column, excerpt: position.and_then(|position| position.excerpt) }
    }
}

impl Finding {
    /// The message, after the declaration that it is about.
    pub fn headline(&self) -> String {
        self.subject.as_ref().map_or(self.message.clone(), |subject| format!("{subject}: {}", self.message))
    }
}

impl Record {
    pub fn new(path: &Path, written: bool) -> Self {
        Self { path: with_slashes(path), written, ..Self::default() }
    }

    pub fn change(&mut self, path: String, change: &tflift::Change) {
        self.files.push(ChangedFile {
            path,
            created: change.before.is_none(),
            rules: change.rules.iter().copied().collect(),
        });
    }

    /// Its line is that of the file as it is on disk after the run.
    pub fn find(&mut self, path: String, finding: tflift::Finding) {
        let place = Place::new(path, Some(if self.written { finding.after } else { finding.before }));
        let tflift::Finding { rule, subject, message, suggestion, .. } = finding;
        self.findings.push(Finding { rule, place, subject, message, suggestion });
    }

    pub fn leave_alone(&mut self, path: String, problem: tflift::Problem) {
        let message = format!("{}; its module was left alone", problem.message);
        self.errors.push(Error { place: Place::new(path, problem.position), message });
    }

    pub fn fail(&mut self, path: String, message: String) {
        self.errors.push(Error { place: Place::new(path, None), message });
    }

    pub fn note(&mut self, path: String, message: String) {
        self.notes.push(Note { path, message });
    }

    pub fn exit_status(&self, is_check: bool) -> Status {
        match self.status() {
            "errors" => Status::Failed,
            "findings" => Status::NeedsAPerson,
            "changed" if is_check => Status::NeedsAPerson,
            _ => Status::Done,
        }
    }

    pub fn status(&self) -> &'static str {
        let signs = [("errors", self.errors.len()), ("findings", self.findings.len()), ("changed", self.files.len())];
        signs.into_iter().find(|(_, count)| *count > 0).map_or("unchanged", |(status, _)| status)
    }

    /// How many places each rule rewrote.
    pub fn rewrites(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.files.iter().flat_map(|file| file.rules.iter().map(|(rule, count)| (*rule, *count)))
    }

    pub fn json_line(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            version: u32,
            status: &'static str,
            #[serde(flatten)]
            record: &'a Record,
        }
        Ok(serde_json::to_string(&Versioned { version: VERSION, status: self.status(), record: self })? + "\n")
    }
}
