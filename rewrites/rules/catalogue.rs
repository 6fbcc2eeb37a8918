//! The rules as users see them: names and explanations.

use std::fmt::Write;

use crate::api::files::{example_folders, split_example};
use crate::pass::{Pass, Scope};
use crate::rules::PIPELINE;
use crate::{MemoryFiles, Options, Target};

#[derive(Clone, Copy)]
pub struct Rule(&'static Pass);

/// Every rule, in the order that they run.
pub fn rules() -> impl Iterator<Item = Rule> {
    // A rule may run in several stages.
    let mut seen = rustc_hash::FxHashSet::default();
    PIPELINE.passes().filter(move |pass| seen.insert(pass.name)).map(Rule)
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Rule").field(&self.name()).finish()
    }
}

impl Rule {
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// One sentence.
    pub fn summary(self) -> &'static str {
        self.0.explanation.lines().next().unwrap_or_default()
    }

    /// Markdown, with an example before and after. The latter comes from migrating the former.
    pub fn explanation(self) -> String {
        let mut text = format!("{}\n", self.0.explanation.trim_end());
        if self.0.scope == Scope::Meaning {
            text.push_str("\nThis rule keeps 0.11's meaning, so it leaves newer code alone.\n");
        }
        let before = split_example(self.0.example);
        let files = MemoryFiles::from_iter(before.iter().cloned());
        let folders = example_folders(before.iter().map(|(path, _)| path));
        // The settings that every migration adds would bury the example.
        let skipped = if self.name() == "required-providers" { "required-version" } else { "required-providers" };
        let given = Vec::from_iter(self.0.example.lines().filter_map(|line| line.strip_prefix("# With ")));
        let has = |option| given.iter().any(|options| options.contains(option));
        let providers = if has("--providers latest") { "latest" } else { "keep" }.parse().unwrap_or_default();
        let (modernize, skip) = (has("--modernize"), vec![skipped.into()]);
        let options = Options { target: Target::V1, providers, modernize, skip, ..Options::default() };
        let options = options.with_states_of(before.iter().map(|(path, text)| (path, text)));
        let mut after = Vec::new();
        for group in crate::group(&files, &folders) {
            let migration = crate::migrate(&files, &group, &options);
            let is_shown = |change: &crate::Change| {
                change.before.is_some() || change.rules.iter().any(|(rule, _)| *rule == self.name())
            };
            // A finding in a file that is left alone has no TODO to show it.
            let unwritten = migration
                .findings
                .iter()
                .filter(|finding| migration.changes.iter().all(|change| change.path != finding.path));
            after.extend(unwritten.map(|finding| {
                (finding.path.clone(), format!("# Unchanged, with the finding: {}\n", finding.message))
            }));
            let notes = migration.notes.iter().filter(|note| note.rule == self.name() && migration.changes.is_empty());
            after.extend(
                notes.map(|note| ("/main.tf".into(), format!("# Unchanged, with the note: {}\n", note.text()))),
            );
            after.extend(migration.changes.into_iter().filter(is_shown).map(|change| (change.path, change.after)));
        }
        let has_several = before.len() > 1 || after.len() > 1;
        for (title, files) in [("Before", before), ("After", after)] {
            let shown = files.iter().map(|(path, body)| match path.strip_prefix("/") {
                Ok(name) if has_several => format!("# {}\n{body}", name.display()),
                _ => body.clone(),
            });
            let _ = write!(text, "\n{title}:\n\n```hcl\n{}```\n", shown.collect::<Vec<_>>().join("\n"));
        }
        text
    }
}
