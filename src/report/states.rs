//! What `--rehearse` and `--carry` say about each state: a table for a terminal, and one for Markdown.

use std::fmt::Write;

use serde::Serialize;

use super::summary::counted;
use super::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Verdict {
    /// Its plan shows no change, and this run stored it.
    Stored,
    /// Its plan shows no change, and it is not stored yet.
    Ready,
    /// Its plan shows no change, and it needs nothing.
    Current,
    /// Its plan shows a real change.
    Changes,
    /// Its code, or a state that it reads, was stopped.
    Waiting,
    /// It was not planned.
    Left,
    /// The backend has no state.
    Empty,
    Error,
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Stored => "stored",
            Verdict::Ready => "ready",
            Verdict::Current => "current",
            Verdict::Changes => "changes",
            Verdict::Waiting => "waiting",
            Verdict::Left => "left",
            Verdict::Empty => "empty",
            Verdict::Error => "error",
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Row {
    pub root: String,
    pub name: Option<String>,
    pub workspace: Option<String>,
    pub verdict: Verdict,
    /// Empty if there is nothing to do.
    pub next: String,
    /// The `state` and `import` commands that its copy took.
    pub steps: Vec<String>,
    pub harmless_updates: usize,
    pub accepted_changes: usize,
    pub backup: Option<String>,
    #[serde(skip)]
    pub needs_a_person: bool,
}

impl Row {
    /// For a root whose states are not known yet.
    pub fn left(root: String, next: String) -> Self {
        let (name, workspace, steps, backup) = (None, None, Vec::new(), None);
        Self {
            root,
            name,
            workspace,
            verdict: Verdict::Left,
            next,
            steps,
            harmless_updates: 0,
            accepted_changes: 0,
            backup,
            needs_a_person: true,
        }
    }

    /// The row on one line, for the formats that have no table.
    pub fn sentence(&self) -> String {
        format!("{}: {}; {}", self.subject(), <&str>::from(self.verdict), self.next)
    }

    pub fn subject(&self) -> String {
        describe(&self.root, self.name.as_deref(), self.workspace.as_deref())
    }
}

/// Such as `app (prod), workspace default`.
pub fn describe(root: &str, name: Option<&str>, workspace: Option<&str>) -> String {
    let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
    format!("{root}{name}{}", workspace.map(|workspace| format!(", workspace {workspace}")).unwrap_or_default())
}

pub fn table(rows: &[Row], log: &str) -> String {
    let cells = rows
        .iter()
        .map(|row| [printable(&row.subject(), false), <&str>::from(row.verdict).into(), printable(&row.next, false)]);
    let lines = Vec::from_iter([["state", "verdict", "next step"].map(String::from)].into_iter().chain(cells));
    let width = lines.iter().map(|[subject, ..]| subject.chars().count()).max().unwrap_or(0);
    let line = |[subject, verdict, next]: &[String; 3]| {
        format!("{subject:width$}  {verdict:7}  {next}").trim_end().to_owned() + "\n"
    };
    let table: String = if rows.is_empty() { "No state was found.\n".into() } else { lines.iter().map(line).collect() };
    let mut text = format!("\nThe commands that were run are in {}\n", printable(log, false));
    let mut folders = Vec::from_iter(rows.iter().filter_map(|row| Some(row.backup.as_ref()?.rsplit_once('/')?.0)));
    folders.dedup();
    text.extend(folders.iter().map(|folder| format!("The backups are in {}\n", printable(folder, false))));
    format!("{text}\n{table}")
}

/// `others` is how many states need a person first.
pub fn question(ready: &[Row], others: usize) -> String {
    let mut text =
        String::from("\nThese states plan no change. Each will be backed up, and replaced by its refreshed copy:\n");
    for row in ready {
        let _ = writeln!(text, "  {}", printable(&row.subject(), false));
        text.extend(row.steps.iter().map(|step| format!("      {}\n", printable(step, false))));
    }
    if others > 0 {
        let _ = writeln!(text, "{} will stay as it is; the report says why.", counted(others, "other state"));
    }
    text + "Older releases and providers may not read them afterwards. Store them? [y/N] "
}
