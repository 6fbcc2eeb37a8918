//! The one helper that every rule's tests use.
//!
//! ```text
//! old(PASS, r#"output "a" { value = "${7.0 / 2}" }"#).unchanged();
//! old(PASS, r#"output "a" { value = "${7 / 2}" }"#).rewrites("7 / 2", "floor(7 / 2)");
//! old(PASS, r#"output "a" { value = "${length("ü")}" }"#).reports("counted bytes");
//! ```
//!
//! The text is `main.tf`, and a line `--- NAME` starts another file, and a `.tfstate` file is a `--state`.
//! The rule runs alone, apart from the rules of
//! `Scope::Syntax`, without which no result parses. Every trial also checks that the result parses, that a second
//! run changes nothing, and that the rule has no finding or note beyond those that the test names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pretty_assertions::assert_eq;

use super::PIPELINE;
use crate::api::files::{example_folders, split_example};
use crate::pass::{Pass, Phase, Pipeline, Scope, Stage};
use crate::{MemoryFiles, Options, Origin, Target, engine};

type Texts = BTreeMap<PathBuf, String>;

/// A trial on code that was written for 0.11.
pub(crate) fn old(pass: Pass, text: &str) -> Trial {
    detected(pass, text).options(|options| options.from = Origin::V0_11)
}

/// A trial on code that was written for 0.12 or later.
pub(crate) fn newer(pass: Pass, text: &str) -> Trial {
    detected(pass, text).options(|options| options.from = Origin::V0_12)
}

/// A trial in which tflift decides the dialect, for code that mixes both styles.
pub(crate) fn detected(pass: Pass, text: &str) -> Trial {
    Trial {
        rule: pass.name,
        companions: Vec::new(),
        text: text.strip_prefix('\n').unwrap_or(text).to_owned(),
        options: Options { no_todos: true, no_formatting: true, ..Options::default() },
        assumed: None,
        findings: Vec::new(),
        notes: Vec::new(),
    }
}

#[must_use = "a trial checks nothing until it ends in `unchanged`, `rewrites`, `gives` or `reports`"]
pub(crate) struct Trial {
    rule: &'static str,
    companions: Vec<&'static str>,
    text: String,
    options: Options,
    assumed: Option<Vec<crate::Assumption>>,
    findings: Vec<String>,
    notes: Vec<String>,
}

#[derive(Default)]
struct Outcome {
    files: Texts,
    rewrote: bool,
    assumed: Vec<crate::Assumption>,
    findings: Vec<String>,
    notes: Vec<String>,
}

impl Trial {
    /// The default target is 0.12.
    pub fn target(self, target: Target) -> Self {
        self.options(|options| options.target = target)
    }

    pub fn options(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    /// Also runs these rules, for a rule that counts on what they write.
    pub fn with(mut self, rules: &[&'static str]) -> Self {
        assert!(
            rules.iter().all(|rule| PIPELINE.passes().any(|pass| pass.name == *rule)),
            "not all are rules: {rules:?}"
        );
        self.companions.extend(rules);
        self
    }

    /// Expects one more finding from the rule, whose message holds this text.
    pub fn reporting(mut self, message: &str) -> Self {
        self.findings.push(message.to_owned());
        self
    }

    /// Runs with `--assume-nothing`.
    pub fn assuming_nothing(self) -> Self {
        self.options(|options| options.assume_nothing = true)
    }

    /// Expects exactly these assumptions to be counted on, one for each place, in the order of the text.
    pub fn assuming(self, assumptions: &[crate::Assumption]) -> Self {
        Self { assumed: Some(assumptions.to_vec()), ..self }
    }

    /// Expects one more note, whose message holds this text.
    pub fn noting(mut self, message: &str) -> Self {
        self.notes.push(message.to_owned());
        self
    }

    /// The files stay byte for byte as they are.
    #[track_caller]
    pub fn unchanged(self) {
        self.check(&self.text, false);
    }

    /// The files stay as they are, and the rule has one finding, whose message holds this text.
    #[track_caller]
    pub fn reports(self, message: &str) {
        self.reporting(message).unchanged();
    }

    /// Each `before` in the files becomes `after`, and nothing else changes.
    #[track_caller]
    pub fn rewrites(self, before: &str, after: &str) {
        self.rewrites_each(&[(before, after)]);
    }

    #[track_caller]
    pub fn rewrites_each(self, pairs: &[(&str, &str)]) {
        let mut expected = self.text.clone();
        for (before, after) in pairs {
            assert!(expected.contains(before), "the test's text lacks {before:?}");
            expected = expected.replace(before, after);
        }
        self.check(&expected, true);
    }

    /// The files become this text, which is written as the input is.
    #[track_caller]
    pub fn gives(self, expected: &str) {
        self.check(expected.strip_prefix('\n').unwrap_or(expected), true);
    }

    #[track_caller]
    fn check(&self, expected: &str, must_rewrite: bool) {
        let (before, expected) =
            (Texts::from_iter(split_example(&self.text)), Texts::from_iter(split_example(expected)));
        let first = self.migrate(before, &self.options);
        // Nearly every result gains a `versions.tf` that only marks the module as migrated.
        let is_mere_mark = |text: &str| text.lines().count() == 3 && text.contains("required_version");
        let mut shown = first.files.clone();
        shown
            .retain(|path, text| expected.contains_key(path) || self.rule == "required-version" || !is_mere_mark(text));
        assert_eq!(joined(&expected), joined(&shown));
        assert_eq!(must_rewrite, first.rewrote, "whether {} itself rewrote anything", self.rule);
        assert_messages("findings", &self.findings, &first.findings);
        assert_messages("notes", &self.notes, &first.notes);
        assert_eq!(self.assumed.as_ref().unwrap_or(&first.assumed), &first.assumed);

        let from = if self.options.from == Origin::V0_11 && must_rewrite { Origin::Auto } else { self.options.from };
        let second = self.migrate(first.files.clone(), &Options { from, ..self.options.clone() });
        assert_eq!(joined(&first.files), joined(&second.files), "a second run changed the result");
    }

    #[track_caller]
    fn migrate(&self, files: Texts, options: &Options) -> Outcome {
        let folders = example_folders(files.keys());
        let (disk, pipeline) = (MemoryFiles::from_iter(files.clone()), self.pipeline());
        let options = &options.clone().with_states_of(files.iter());
        let mut outcome = Outcome { files, ..Outcome::default() };
        for group in crate::group(&disk, &folders) {
            let migration = engine::migrate(&pipeline, &disk, &group, options);
            assert!(migration.problems.is_empty(), "{:#?}", migration.problems);
            for change in migration.changes {
                outcome.rewrote |= change.rules.iter().any(|(rule, _)| *rule == self.rule);
                outcome.files.insert(change.path, change.after);
            }
            let own = migration.findings.into_iter().filter(|finding| finding.rule == self.rule);
            outcome.findings.extend(own.map(|finding| finding.message));
            outcome.assumed.extend(migration.assumed.iter().map(|place| place.assumption));
            outcome.notes.extend(
                migration
                    .notes
                    .iter()
                    .map(|note| format!("{}: {}", note.subject.as_deref().unwrap_or_default(), note.text())),
            );
        }
        outcome
    }

    fn pipeline(&self) -> Pipeline {
        assert!(PIPELINE.passes().any(|pass| pass.name == self.rule), "add {} to pipeline.rs", self.rule);
        let runs =
            |pass: &Pass| pass.name == self.rule || pass.scope == Scope::Syntax || self.companions.contains(&pass.name);
        let stage = |stage: &Stage| Stage {
            passes: Vec::from_iter(stage.passes.iter().copied().filter(runs)).leak(),
            ..*stage
        };
        let phase = |phase: &Phase| Phase { stages: Vec::from_iter(phase.stages.iter().map(stage)).leak(), ..*phase };
        Pipeline { phases: Vec::from_iter(PIPELINE.phases.iter().map(phase)).leak(), ..PIPELINE }
    }
}

fn joined(files: &Texts) -> String {
    files.iter().map(|(path, text)| format!("--- {}\n{text}", path.display())).collect()
}

#[track_caller]
fn assert_messages(sort: &str, expected: &[String], actual: &[String]) {
    let fits = expected.len() == actual.len() && expected.iter().zip(actual).all(|(part, whole)| whole.contains(part));
    assert!(fits, "expected {sort} that hold {expected:#?}\nbut got {actual:#?}");
}
