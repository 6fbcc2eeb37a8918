//! The order in which the repositories of a run have to be merged and tagged, since some call others by a git ref.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Record;
use super::text::printable;

/// A call that cannot work until another repository has a new release.
#[derive(Clone, Serialize)]
pub struct Wait {
    pub path: String,
    pub subject: Option<String>,
    pub source: String,
    #[serde(rename = "ref")]
    pub revision: Option<String>,
    /// The repository that has the call, and the one that it names. Each is a PATH, or a clone inside one.
    pub repository: String,
    pub waits_for: String,
}

impl Wait {
    /// `module.site in shop/main.tf`, or the file of a Terragrunt unit.
    pub fn call(&self) -> String {
        self.subject.as_ref().map_or(self.path.clone(), |subject| format!("{subject} in {}", self.path))
    }
}

/// The wave, from 1, of each repository that waits or is waited for. Those that wait in a circle share the last one.
pub fn number(records: &[Record]) -> BTreeMap<String, usize> {
    let mut open: BTreeMap<&String, BTreeSet<&String>> = BTreeMap::new();
    for Wait { repository, waits_for, .. } in records.iter().flat_map(|record| &record.waits) {
        open.entry(waits_for).or_default();
        open.entry(repository).or_default().extend((waits_for != repository).then_some(waits_for));
    }
    let (mut waves, mut wave) = (BTreeMap::new(), 0);
    while !open.is_empty() {
        wave += 1;
        let is_free = |awaited: &BTreeSet<&String>| awaited.iter().all(|name| waves.contains_key(*name));
        let is_circle = !open.values().any(is_free);
        let free = Vec::from_iter(open.extract_if(.., |_, awaited| is_circle || is_free(awaited)));
        waves.extend(free.into_iter().map(|(name, _)| (name.clone(), wave)));
    }
    waves
}

/// For the summary. It is empty if nothing waits.
pub fn text(waves: &BTreeMap<String, usize>, records: &[Record]) -> String {
    let mut lines =
        BTreeMap::from_iter(waves.iter().map(|(name, wave)| ((wave, name), vec![format!("wave {wave}: {name}")])));
    for wait in records.iter().flat_map(|record| &record.waits) {
        let line = format!("  {} waits for {} (--module-ref {}=TAG)", wait.call(), wait.waits_for, wait.source);
        lines.entry((&waves[&wait.repository], &wait.repository)).or_default().push(line);
    }
    let body: String = lines.values().flatten().map(|line| printable(line, false) + "\n").collect();
    let heading = "Merge and tag in this order. After each wave, point its callers at the new tags.";
    if body.is_empty() { body } else { format!("{heading}\n{body}\n") }
}
