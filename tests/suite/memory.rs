//! Migrates files in memory, and checks of every result that it has no errors and settles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use pretty_assertions::assert_eq;
use tflift::{MemoryFiles, Options, Target};

pub struct Outcome {
    pub files: BTreeMap<PathBuf, String>,
    /// The rule of each finding.
    pub findings: Vec<String>,
    pub notes: Vec<String>,
}

impl Outcome {
    pub fn main(&self) -> &str {
        self.file("main.tf")
    }

    pub fn file(&self, name: &str) -> &str {
        &self.files[&Path::new("/").join(name)]
    }
}

pub fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

pub fn target(target: Target) -> Options {
    options(|options| options.target = target)
}

pub fn migrate(main: &str) -> Outcome {
    migrate_with(&[("main.tf", main)], &Options::default())
}

pub fn migrate_with(files: &[(&str, &str)], options: &Options) -> Outcome {
    let files = files.iter().map(|(name, text)| (Path::new("/").join(name), text.to_string())).collect();
    rerun(&Outcome { files, findings: Vec::new(), notes: Vec::new() }, options)
}

pub fn rerun(earlier: &Outcome, options: &Options) -> Outcome {
    let first = once(earlier.files.clone(), options);
    for (path, text) in once(first.files.clone(), options).files {
        assert_eq!(first.files[&path], text, "a second run changed {}", path.display());
    }
    first
}

fn once(mut files: BTreeMap<PathBuf, String>, options: &Options) -> Outcome {
    let folders: BTreeSet<PathBuf> = files.keys().map(|path| path.parent().unwrap().to_owned()).collect();
    let disk = MemoryFiles::from_iter(files.clone());
    let (mut findings, mut notes) = (Vec::new(), Vec::new());
    for group in tflift::group(&disk, &Vec::from_iter(folders)) {
        let migration = tflift::migrate(&disk, &group, options);
        assert!(migration.problems.is_empty(), "{:#?}\n{files:#?}", migration.problems);
        files.extend(migration.changes.into_iter().map(|change| (change.path, change.after)));
        findings.extend(migration.findings.into_iter().map(|finding| finding.rule));
        notes.extend(migration.notes.into_iter().map(|note| note.message));
    }
    Outcome { files, findings, notes }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
