//! One test for each case in `testdata/cases`, named after its folder: `cargo test --test cases bool-as-count`.
//! With `TFLIFT_UPDATE=1`, it rewrites the case's `expected/`.

// The suite has uses for the rest of the sandbox.
#[allow(dead_code)]
#[path = "../suite/sandbox.rs"]
mod sandbox;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};
use pretty_assertions::assert_eq;

use serde::Deserialize;
use walkdir::WalkDir;

use crate::sandbox::{Sandbox, Tree, project_file, read_tree, write_tree};

#[derive(Deserialize)]
struct Case {
    #[serde(skip)]
    folder: PathBuf,
    finding: Option<String>,
    providers: Option<String>,
    /// They go with `providers`.
    #[serde(default)]
    options: Vec<String>,
    #[serde(default)]
    links: BTreeMap<String, String>,
    #[serde(default)]
    targets: Vec<String>,
}

fn main() {
    let top = project_file("testdata/cases");
    let files = WalkDir::new(&top).max_depth(3).sort_by_file_name().into_iter().map(Result::unwrap);
    let trials = files.filter(|file| file.file_name() == "case.toml").map(|file| {
        let case = Case::read(file.path());
        let name = case.folder.strip_prefix(&top).unwrap().to_string_lossy().replace('\\', "/");
        let needs_links = !case.links.is_empty();
        Trial::test(name, move || {
            case.gives_its_expected_tree();
            case.says_why_if_it_needs_a_person();
            case.settles_on_every_target();
            case.ends_the_same_by_steps_and_by_diff();
            Ok(())
        })
        .with_ignored_flag(needs_links && !cfg!(unix))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

impl Case {
    fn read(file: &Path) -> Self {
        Self {
            folder: file.parent().unwrap().to_owned(),
            ..toml::from_str(&fs::read_to_string(file).unwrap()).unwrap()
        }
    }

    /// The target that `expected/` is for.
    fn target(&self) -> &str {
        if self.providers.is_some() {
            return "1";
        }
        if self.targets.iter().any(|target| target == "0.12") {
            return "0.12";
        }
        self.targets.last().map_or("0.12", String::as_str)
    }

    /// The arguments for a run to a target. Providers are upgraded only on the step to 1.x.
    fn arguments<'a>(&'a self, first: &[&'a str], target: &'a str) -> Vec<&'a str> {
        let providers = self.providers.as_deref().filter(|_| target == "1").map(|choice| ["--providers", choice]);
        let options = self.options.iter().map(String::as_str).filter(|_| providers.is_some());
        first
            .iter()
            .copied()
            .chain(["--target", target])
            .chain(providers.into_iter().flatten())
            .chain(options)
            .collect()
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
            let run = sandbox.run(&self.arguments(&["--write"], target));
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

    fn gives_its_expected_tree(&self) {
        let (expected, actual) = (self.folder.join("expected"), self.migrated(&[self.target()]));
        if std::env::var_os("TFLIFT_UPDATE").is_some() {
            let _ = fs::remove_dir_all(&expected);
            write_tree(&expected, &actual);
        }
        self.assert_same(&read_tree(&expected), &actual);
    }

    /// Standard error also quotes the source, in which the pattern could match. So this reads the report.
    fn says_why_if_it_needs_a_person(&self) {
        let Some(pattern) = &self.finding else { return };
        let run = self.sandbox().run(&self.arguments(&["--write", "--format", "json"], self.target())).exits(1);
        let records = run.records();
        let findings = records.iter().flat_map(|record| record["findings"].as_array().unwrap());
        let said: String = findings
            .map(|finding| format!("{}: {}\n", finding["rule"].as_str().unwrap(), finding["message"].as_str().unwrap()))
            .collect();
        assert!(regex::Regex::new(pattern).unwrap().is_match(&said), "no finding matches {pattern:?}:\n{said}");
    }

    fn settles_on_every_target(&self) {
        for target in ["0.12", "0.13", "1"] {
            let sandbox = self.sandbox();
            let [once, twice] = [(); 2].map(|()| {
                let run = sandbox.run(&self.arguments(&["--write"], target));
                assert!(run.status < 2, "{}", run.stderr);
                sandbox.tree()
            });
            self.assert_same(&once, &twice);
        }
    }

    fn ends_the_same_by_steps_and_by_diff(&self) {
        let (mut direct, mut stepped) = (self.migrated(&["1"]), self.migrated(&["0.12", "0.13", "1"]));
        let patched = self.sandbox();
        let diff = patched.run(&self.arguments(&[], "1")).stdout;
        if !diff.is_empty() {
            patched.pipe(&diff, "git", &["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"]).exits(0);
        }
        self.assert_same(&direct, &patched.tree());

        // A step with nothing else to do neither raises the version nor declares what Terraform assumes.
        direct.retain(|name, text| stepped.contains_key(name) || !text.starts_with(b"terraform {"));
        let floor = regex::bytes::Regex::new(r#"">= (0\.1[235]|1\.0)[.0-9]*""#).unwrap();
        for text in direct.values_mut().chain(stepped.values_mut()) {
            *text = floor.replace_all(text, b"FLOOR").into_owned();
        }
        // The step to 0.12 reports `version = "~> 1.60"`. The upgrade raises it, but only a person deletes a TODO.
        let old_pin = regex::bytes::Regex::new(r" *# TODO\(tflift\): provider-versions: .*\n( *#   .*\n)*").unwrap();
        for text in stepped.values_mut().filter(|_| self.providers.is_some()) {
            *text = old_pin.replace_all(text, b"").into_owned();
        }
        self.assert_same(&direct, &stepped);
    }
}
