//! Says what is wrong in the modules from elsewhere, and where, from a migration of them that is thrown away.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::model::Flaw;
use crate::{Migration, Position};

/// A longer line is not quoted.
const LONGEST_QUOTE: usize = 100;

pub(super) fn by_module(trial: &Migration, modules: &BTreeMap<PathBuf, PathBuf>) -> BTreeMap<PathBuf, Vec<Flaw>> {
    let flaw = |rule: Option<&str>, file: &Path, place: &Position, what: String| Flaw {
        rule: rule.map(str::to_owned),
        file: file.to_owned(),
        line: place.line,
        what,
    };
    let changed = trial.changes.iter().flat_map(|change| {
        let edits = change
            .samples
            .iter()
            .map(|(rule, before, after)| flaw(Some(rule), &change.path, before, edit(before, after)));
        // A template, say, is replaced as a whole.
        let whole = change.rules.iter().filter(|_| change.samples.is_empty());
        let top = Position { line: 1, column: 1, excerpt: None };
        edits.chain(whole.map(move |(rule, _)| flaw(Some(rule), &change.path, &top, "this file has to change".into())))
    });
    let reported = trial.findings.iter().map(|it| flaw(Some(&it.rule), &it.path, &it.before, it.message.clone()));
    // A problem with a whole folder only follows from one with a file.
    let failed = trial.problems.iter().filter_map(|problem| {
        Some(flaw(
            None,
            &problem.path,
            problem.position.as_ref()?,
            format!("this cannot be read ({})", problem.message),
        ))
    });
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for flaw in failed.chain(reported).chain(changed) {
        if let Some(module) = flaw.file.ancestors().find(|folder| modules.contains_key(*folder)) {
            all.entry(module.to_owned()).or_default().push(flaw.clone());
        }
    }
    all
}

fn edit(before: &Position, after: &Position) -> String {
    let quote = |place: &Position| {
        let line = Vec::from_iter(place.excerpt.as_deref()?.split_whitespace()).join(" ");
        (!line.is_empty() && line.len() <= LONGEST_QUOTE && !line.contains('`')).then_some(line)
    };
    match (quote(before), quote(after)) {
        (Some(old), Some(new)) if old != new && !new.starts_with(['#', '}']) => {
            format!("`{old}` has to become `{new}`")
        }
        (Some(old), _) => format!("`{old}` has to change"),
        _ => "this has to change".into(),
    }
}
