//! Runs the command on every case in `testdata/cases`. With `TFLIFT_UPDATE=1`, rewrites `expected/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use pretty_assertions::assert_eq;
use rayon::prelude::*;
use serde::Deserialize;
use walkdir::WalkDir;

use crate::sandbox::{Sandbox, Tree, project_file, read_tree, write_tree};

#[derive(Deserialize)]
struct Case {
    #[serde(skip)]
    folder: PathBuf,
    finding: Option<String>,
    #[serde(default)]
    links: BTreeMap<String, String>,
    #[serde(default)]
    targets: Vec<String>,
}

fn for_each_case(test: impl Fn(&Case) + Send + Sync) {
    let files = WalkDir::new(project_file("testdata/cases")).max_depth(3).into_iter().map(Result::unwrap);
    let cases = files.filter(|file| file.file_name() == "case.toml").map(|file| Case {
        folder: file.path().parent().unwrap().to_owned(),
        ..toml::from_str(&fs::read_to_string(file.path()).unwrap()).unwrap()
    });
    let cases: Vec<Case> = cases.filter(|case| cfg!(unix) || case.links.is_empty()).collect();
    assert!(!cases.is_empty());
    cases.par_iter().for_each(test);
}

impl Case {
    /// The target that `expected/` is for.
    fn target(&self) -> &str {
        if self.targets.iter().any(|target| target == "0.12") {
            return "0.12";
        }
        self.targets.last().map_or("0.12", String::as_str)
    }

    fn sandbox(&self) -> Sandbox {
        let sandbox = Sandbox::with(read_tree(&self.folder.join("input")));
        #[cfg(unix)]
        self.links.iter().for_each(|(link, destination)| sandbox.link(link, destination));
        sandbox
    }

    fn migrated(&self, targets: &[&str]) -> Tree {
        let sandbox = self.sandbox();
        for target in targets {
            let run = sandbox.run(&["--write", "--target", target]);
            assert!(run.status < 2, "{}: {}", self.folder.display(), run.stderr);
        }
        sandbox.tree()
    }

    #[track_caller]
    fn assert_same(&self, expected: &Tree, actual: &Tree) {
        let lines = |tree: &Tree| -> Vec<String> {
            let lines =
                tree.iter().flat_map(|(name, bytes)| bytes.split(|byte| *byte == b'\n').map(move |line| (name, line)));
            lines.map(|(name, line)| format!("{name}: {}", line.escape_ascii())).collect()
        };
        assert_eq!(lines(expected), lines(actual), "{}", self.folder.display());
    }
}

#[test]
fn each_case_gives_its_expected_tree() {
    for_each_case(|case| {
        let (expected, actual) = (case.folder.join("expected"), case.migrated(&[case.target()]));
        if std::env::var_os("TFLIFT_UPDATE").is_some() {
            let _ = fs::remove_dir_all(&expected);
            write_tree(&expected, &actual);
        }
        case.assert_same(&read_tree(&expected), &actual);
    });
}

#[test]
fn each_case_that_needs_a_person_says_why() {
    for_each_case(|case| {
        if let Some(pattern) = &case.finding {
            let run = case.sandbox().run(&["--write", "--target", case.target()]).exits(1);
            let pattern = regex::Regex::new(&format!("(?i){pattern}")).unwrap();
            assert!(pattern.is_match(&run.stderr), "{}: {}", case.folder.display(), run.stderr);
        }
    });
}

#[test]
fn a_second_run_changes_nothing() {
    for_each_case(|case| {
        for target in ["0.12", "0.13", "1"] {
            case.assert_same(&case.migrated(&[target]), &case.migrated(&[target, target]));
        }
    });
}

#[test]
fn stepping_through_the_targets_ends_where_going_directly_does() {
    for_each_case(|case| {
        let (mut direct, mut stepped) = (case.migrated(&["1"]), case.migrated(&["0.12", "0.13", "1"]));
        // A step with nothing else to do neither raises the version nor declares what Terraform assumes.
        direct.retain(|name, text| stepped.contains_key(name) || !text.starts_with(b"terraform {"));
        let floor = regex::bytes::Regex::new(r#"">= (0\.1[23]|1\.0)[.0-9]*""#).unwrap();
        for text in direct.values_mut().chain(stepped.values_mut()) {
            *text = floor.replace_all(text, b"FLOOR").into_owned();
        }
        case.assert_same(&direct, &stepped);
    });
}

#[test]
fn the_diff_applies_and_gives_what_writing_does() {
    for_each_case(|case| {
        let sandbox = case.sandbox();
        let diff = sandbox.run(&["--target", "1"]).stdout;
        if !diff.is_empty() {
            sandbox.pipe(&diff, "git", &["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"]).exits(0);
        }
        case.assert_same(&case.migrated(&["1"]), &sandbox.tree());
    });
}
