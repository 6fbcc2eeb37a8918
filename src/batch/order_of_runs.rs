//! Any order of partial, failed and killed runs ends as one clean run does, or with a finding.
//!
//! These tests lie here, and not in the suite, because only from inside can a write be stopped at an exact step.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::Parser;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::worker::{Outcome, Worker};
use crate::args::Args;
use crate::write::{self, Interrupt};

/// Each file has something that goes wrong if it is migrated twice, never, or without the others.
const TREE: [(&str, &str); 9] = [
    (
        "app/main.tf",
        r#"variable "debug" {}
variable "password" {}
variable "mode" {}

module "disk" {
  source = "../modules/disk"
  backup = true
  labels = ["${var.labels}"]
}

data "template_file" "motd" {
  template = "${file("${path.module}/files/motd.tpl")}"
}

output "summary" {
  value = "${var.debug} ${var.password} ${var.mode} ${module.disk.summary} ${data.template_file.motd.rendered}"
}
"#,
    ),
    ("app/variables.tf", "variable \"labels\" {\n  default = {\n    cost = \"$${unit}\"\n  }\n}\n"),
    ("app/files/motd.tpl", "${length(list(1, 2))} days left\n"),
    ("app/terraform.tfvars", "password = \"hunter2$${x}\"\n"),
    ("app/stages/test.tfvars", "debug = true\nmode = 0600\n"),
    ("settings/live.tfvars", "debug = false\nmode = 0640\n"),
    (
        "modules/disk/main.tf",
        "output \"summary\" {\n  value = \"backup=${var.backup} ${5 / 2} ${var.labels[\"cost\"]}\"\n}\n",
    ),
    ("modules/disk/variables.tf", "variable \"backup\" {}\n\nvariable \"labels\" {\n  default = {}\n}\n"),
    (
        "apart/main.tf",
        "variable \"price\" {\n  default = \"$${each}\"\n}\n\noutput \"half\" {\n  value = \"${9 / 2}\"\n}\n",
    ),
];

const PATHS: &[&str] = &[
    ".",
    "app",
    "app/main.tf",
    "app/stages",
    "app/terraform.tfvars",
    "settings/live.tfvars",
    "modules",
    "modules/disk/variables.tf",
    "apart",
];

#[derive(Clone, Debug)]
enum Run {
    Whole(&'static str),
    /// While it lasts, the file has a merge conflict.
    WithBrokenFile(&'static str, &'static str),
    /// Each group's write stops after that many steps.
    Killed(&'static str, usize),
}

#[derive(Debug, Default)]
struct Told {
    findings: usize,
    errors: Vec<String>,
    notes: Vec<String>,
}

struct Repository {
    top: PathBuf,
    _folder: tempfile::TempDir,
}

impl Repository {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let top = dunce::canonicalize(folder.path()).unwrap();
        fs::create_dir(top.join(".git")).unwrap();
        for (name, text) in TREE {
            fs::create_dir_all(top.join(name).parent().unwrap()).unwrap();
            fs::write(top.join(name), text).unwrap();
        }
        Self { top, _folder: folder }
    }

    fn migrated() -> BTreeMap<PathBuf, String> {
        static CLEAN_RUN: LazyLock<BTreeMap<PathBuf, String>> = LazyLock::new(|| {
            let repository = Repository::new();
            let told = repository.run("--write", ".");
            assert!(told.findings == 0 && told.errors.is_empty(), "{told:?}");
            repository.contents()
        });
        CLEAN_RUN.clone()
    }

    /// Every file, and every folder with no text.
    fn contents(&self) -> BTreeMap<PathBuf, String> {
        let paths = walkdir::WalkDir::new(&self.top).into_iter().map(|entry| entry.unwrap().into_path());
        let text = |path: &Path| fs::read_to_string(path).unwrap_or_default();
        paths.map(|path| (path.strip_prefix(&self.top).unwrap().to_owned(), text(&path))).collect()
    }

    fn args(&self, option: &str, path: &str) -> Args {
        Args::parse_from(["tflift".as_ref(), "--target=1".as_ref(), option.as_ref(), self.top.join(path).as_os_str()])
    }

    fn run(&self, option: &str, path: &str) -> Told {
        let (args, interrupt, mut told) = (self.args(option, path), Interrupt::default(), Told::default());
        let (disk, _, groups) = super::survey(&args, &args.options().unwrap()).unwrap();
        let options = args.options().unwrap();
        let worker = Worker::new(&args, &options, &disk, &interrupt);
        for (_, group) in &groups {
            match worker.migrate(group) {
                Outcome::Migrated { migration, notes, .. } => {
                    told.findings += migration.findings.len();
                    told.errors.extend(migration.problems.into_iter().map(|problem| problem.message));
                    told.notes.extend(notes.into_iter().map(|(_, note)| note));
                }
                Outcome::Failed(failure) => told.errors.push(failure.message),
                Outcome::Interrupted => unreachable!("no signal is caught"),
            }
        }
        told
    }

    /// Whether every write was over before the kill came.
    fn kill(&self, path: &str, steps: usize) -> bool {
        let args = self.args("--write", path);
        let (disk, _, groups) = super::survey(&args, &args.options().unwrap()).unwrap();
        let mut is_over = true;
        for (_, group) in &groups {
            let folders: Vec<&Path> = group.folders().collect();
            if write::recover(&disk, &folders, true).is_ok() {
                let changes = tflift::migrate(&disk, group, &args.options().unwrap()).changes;
                is_over &= write::killed_after(steps, &folders, &changes);
            }
        }
        is_over
    }

    /// Kills a run on the whole tree as soon as it has replaced a file of `app`, and gives that file.
    fn kill_halfway(&self) -> PathBuf {
        let is_replaced = |(name, text): &(&str, &str)| {
            name.starts_with("app/") && fs::read_to_string(self.top.join(name)).unwrap() != *text
        };
        let replaced = (0..).find_map(|steps| {
            assert!(!self.kill(".", steps));
            TREE.into_iter().find(is_replaced)
        });
        self.top.join(replaced.unwrap().0)
    }

    /// How many findings the user saw.
    fn perform(&self, run: &Run) -> usize {
        match *run {
            Run::Whole(path) => self.run("--write", path).findings,
            Run::WithBrokenFile(path, file) => {
                let (file, marker) = (self.top.join(file), "<<<<<<< HEAD\n");
                let read = || fs::read_to_string(&file).unwrap();
                fs::write(&file, read() + marker).unwrap();
                let told = self.run("--write", path);
                fs::write(&file, read().replace(marker, "")).unwrap();
                told.findings
            }
            Run::Killed(path, steps) => {
                self.kill(path, steps);
                0
            }
        }
    }
}

/// A module that is migrated apart from its caller may be a root, so its variables get types for `-var`.
fn without_types(contents: BTreeMap<PathBuf, String>) -> BTreeMap<PathBuf, Vec<String>> {
    let lines = |text: &str| text.lines().filter(|line| !line.starts_with("  type ")).map(str::to_owned).collect();
    contents.into_iter().map(|(path, text)| (path, lines(&text))).collect()
}

fn any_run() -> impl Strategy<Value = Run> {
    let files: Vec<&str> = TREE
        .iter()
        .map(|(name, _)| *name)
        .filter(|name| name.ends_with(".tf") || name.ends_with("/terraform.tfvars"))
        .collect();
    prop_oneof![
        select(PATHS).prop_map(Run::Whole),
        (select(PATHS), select(files)).prop_map(|(path, file)| Run::WithBrokenFile(path, file)),
        (select(PATHS), 0..36_usize).prop_map(|(path, steps)| Run::Killed(path, steps)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_full_run_after_any_others_ends_as_one_clean_run_or_with_a_finding(runs in prop::collection::vec(any_run(), 1..4)) {
        let repository = Repository::new();
        let earlier: usize = runs.iter().map(|run| repository.perform(run)).sum();
        let last = repository.run("--write", ".");
        prop_assert!(last.errors.is_empty(), "{:?}", last);
        let contents = repository.contents();
        prop_assert!(contents.keys().all(|path| !path.to_string_lossy().contains(".tflift")), "{:?}", contents.keys());
        if earlier + last.findings == 0 {
            assert_eq!(without_types(contents), without_types(Repository::migrated()));
        }
    }
}

#[test]
fn after_a_kill_at_any_step_a_dry_run_writes_nothing_and_the_next_write_ends_clean() {
    let (migrated, mut refusals) = (Repository::migrated(), 0);
    for steps in 0.. {
        let repository = Repository::new();
        let is_over = repository.kill(".", steps);
        let left = repository.contents();
        let check = repository.run("--check", ".");
        assert_eq!(repository.contents(), left);
        assert!(check.errors.iter().chain(&check.notes).any(|text| text.contains("run `tflift --write`")), "{check:?}");
        refusals += check.errors.len();

        assert_eq!(repository.run("--write", ".").errors, [""; 0]);
        assert_eq!(repository.contents(), migrated, "after {steps} steps");
        if is_over {
            break;
        }
    }
    assert!(refusals > 0);
}

#[test]
fn a_path_that_holds_only_part_of_a_half_written_group_is_refused() {
    let repository = Repository::new();
    repository.kill_halfway();
    let left = repository.contents();
    let errors = repository.run("--write", "modules").errors;
    assert!(errors[0].ends_with(&format!("on the folder {}", repository.top.display())), "{errors:?}");
    assert_eq!(repository.contents(), left);
}

#[test]
fn a_file_that_the_user_put_back_after_the_kill_is_migrated_again() {
    let repository = Repository::new();
    let replaced = repository.kill_halfway();
    let (_, text) = TREE.into_iter().find(|(name, _)| replaced.ends_with(name)).unwrap();
    fs::write(replaced, text).unwrap();
    repository.run("--write", ".");
    assert_eq!(repository.contents(), Repository::migrated());
}

#[test]
fn an_edit_made_after_the_kill_is_not_lost() {
    let repository = Repository::new();
    let replaced = repository.kill_halfway();
    fs::write(&replaced, "# an hour's work\n").unwrap();
    let errors = repository.run("--write", ".").errors;
    assert_eq!(fs::read_to_string(&replaced).unwrap(), "# an hour's work\n");

    let old = errors[0].split_once("copy ").unwrap().1.split_once(" over it").unwrap().0;
    fs::copy(old, replaced).unwrap();
    repository.run("--write", ".");
    assert_eq!(repository.contents(), Repository::migrated());
}

#[test]
fn a_half_written_tree_can_be_moved_before_it_is_mended() {
    let mut repository = Repository::new();
    repository.kill_halfway();
    let elsewhere = tempfile::tempdir().unwrap();
    let top = dunce::canonicalize(elsewhere.path()).unwrap().join("moved");
    fs::rename(std::mem::replace(&mut repository.top, top.clone()), top).unwrap();
    assert_eq!(repository.run("--write", ".").errors, [""; 0]);
    assert_eq!(repository.contents(), Repository::migrated());
}
