//! What a migration hands back.

use std::path::PathBuf;

use crate::StateStep;

/// The result for one group of modules. Its changes depend on each other: write all or none.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Migration {
    pub changes: Vec<Change>,
    pub findings: Vec<Finding>,
    pub problems: Vec<Problem>,
    pub notes: Vec<Note>,
    /// It is empty with `Options::assume_nothing`.
    pub assumed: Vec<Assumed>,
    pub copies: Vec<FileCopy>,
    pub waits: Vec<Wait>,
}

/// A call that cannot work until another repository of the run has a new release.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Wait {
    /// The file that has the call.
    pub path: PathBuf,
    /// The address of the call. A Terragrunt unit has none.
    pub subject: Option<String>,
    /// The repository as the call spells it, with no folder, ref or password.
    pub source: String,
    /// The ref that it asks for now.
    pub revision: Option<String>,
    /// The top of that repository's working tree.
    pub clone: PathBuf,
}

/// A file that vendoring copies and that is no text, such as a zip archive.
#[derive(Debug)]
#[non_exhaustive]
pub struct FileCopy {
    pub from: PathBuf,
    pub to: PathBuf,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Change {
    pub path: PathBuf,
    /// `None` for a new file.
    pub before: Option<String>,
    pub after: String,
    /// For a new file, the file that its text comes from. It gets that file's permissions, so that a script stays a
    /// program and private settings stay private.
    pub made_from: Option<PathBuf>,
    /// How many places each rule rewrote.
    pub rules: Vec<(&'static str, usize)>,
    /// It is a file of variables' values, whatever its name ends in, and so may hold secrets.
    pub holds_values: bool,
    /// The first place that each rule rewrote, before and after.
    pub(crate) samples: Vec<(&'static str, Position, Position)>,
}

impl Change {
    /// A change that no rule has a part in yet.
    pub(crate) fn new(path: PathBuf, before: Option<String>, after: String, made_from: Option<PathBuf>) -> Self {
        Self { path, before, after, made_from, rules: Vec::new(), holds_values: false, samples: Vec::new() }
    }
}

/// Something that needs a person.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    pub rule: String,
    pub path: PathBuf,
    /// The address of the declaration that it is in.
    pub subject: Option<String>,
    /// One line: what will differ, and what to do.
    pub message: String,
    /// Code to use instead.
    pub suggestion: Option<String>,
    /// What Terraform has to do to the state. A finding that was read back from a `TODO(tflift)` comment has none.
    pub steps: Vec<StateStep>,
    /// Its place in the file as it was.
    pub before: Position,
    /// Its place once the changes are written.
    pub after: Position,
}

/// A place that keeps its value only if an assumption holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Assumed {
    pub assumption: crate::Assumption,
    pub path: PathBuf,
    /// The address of the declaration that it is in.
    pub subject: Option<String>,
    /// Its place in the file as it was, with no excerpt.
    pub before: Position,
    /// Its place once the changes are written.
    pub after: Position,
}

/// Why a module was left alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    pub path: PathBuf,
    pub message: String,
    pub position: Option<Position>,
}

/// Something to know, or a step to take outside the code, that needs no decision.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    pub rule: &'static str,
    /// The module's folder, or one of its files.
    pub path: PathBuf,
    /// The address of the declaration that it is in.
    pub subject: Option<String>,
    /// It names no place, so that the same note in many places can be shown once.
    pub message: String,
    /// What the message ends by listing, such as types.
    pub items: Vec<String>,
    /// What Terraform has to do to the state.
    pub steps: Vec<StateStep>,
    /// Its place in the file as it was, and once the changes are written. A note about a whole module has none.
    pub before: Option<Position>,
    pub after: Option<Position>,
}

impl Note {
    /// A note that comes from no rule, but from the files or the run as a whole. Its `rule` is `files`.
    pub fn about_files(path: PathBuf, message: String) -> Self {
        let (items, steps) = (Vec::new(), Vec::new());
        Self { rule: "files", path, subject: None, message, items, steps, before: None, after: None }
    }

    /// The message, with its items.
    pub fn text(&self) -> String {
        if self.items.is_empty() {
            self.message.clone()
        } else {
            format!("{}: {}", self.message, self.items.join(", "))
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The line's text. It is left out for `.tfvars` files, which hold secrets, and for very long lines.
    pub excerpt: Option<String>,
}

const LONGEST_EXCERPT: usize = 1000;

/// Turns offsets into positions.
pub(crate) struct Positions<'a> {
    text: &'a str,
    line_breaks: Vec<usize>,
    is_secret: bool,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str, is_secret: bool) -> Self {
        Self { text, line_breaks: memchr::memchr_iter(b'\n', text.as_bytes()).collect(), is_secret }
    }

    pub fn at(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let above = self.line_breaks.partition_point(|&at| at < offset);
        let start = above.checked_sub(1).map_or(0, |last| self.line_breaks[last] + 1);
        let line = &self.text[start..self.line_breaks.get(above).copied().unwrap_or(self.text.len())];
        let excerpt = (!self.is_secret && line.len() <= LONGEST_EXCERPT).then(|| line.trim_end().to_owned());
        Position { line: above + 1, column: self.text[start..offset].chars().count() + 1, excerpt }
    }
}
