//! For each way of writing, a run that is killed at any call that changes the disk, or that takes one folder first, and
//! then one run on the whole tree, end as one clean run does. A further run changes nothing.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use pretty_assertions::assert_eq;

use crate::sandbox::{Sandbox, TFLIFT};
use crate::vendoring::root_with_download;

/// A kill comes just before the call. With `?`, strace accepts a name that this processor does not have.
const CALLS_THAT_CHANGE_THE_DISK: &str =
    "?mkdir ?mkdirat write fchmod ?chmod fchmodat linkat ?rename ?renameat renameat2 ?unlink unlinkat ?rmdir";

struct Way {
    options: &'static [&'static str],
    files: Vec<(String, Vec<u8>)>,
    /// The options that make a run take only a part of the tree.
    parts: &'static [&'static [&'static str]],
}

fn texts(files: &[(&str, &str)]) -> Vec<(String, Vec<u8>)> {
    files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect()
}

fn ways() -> [Way; 4] {
    let root = "provider \"aws\" {\n  version = \"~> 2.7\"\n}\n\nprovider \"aws\" {\n  alias  = \"far\"\n  region = \"eu-north-1\"\n}\n\n\
                module \"edge\" {\n  source = \"../modules/edge\"\n}\n";
    let edge = "module \"address\" {\n  source = \"./address\"\n  size   = \"${7 / 2}\"\n}\n";
    let address = "variable \"size\" {}\n\nresource \"aws_eip\" \"a\" {\n  provider = \"aws.far\"\n  count    = \"${var.size}\"\n  vpc      = true\n}\n";
    let modules =
        texts(&[("app/main.tf", root), ("modules/edge/main.tf", edge), ("modules/edge/address/main.tf", address)]);
    let download: [(&str, &[u8]); 3] = [
        ("main.tf", b"output \"half\" {\n  value = \"${7 / 2}\"\n}\n"),
        ("bin/run.sh", b"true\n"),
        ("bin/data", b"\0\xff"),
    ];
    let code = "terraform {\n  backend \"s3\" {}\n}\n\nvariable \"open\" {}\n\nvariable \"tags\" {\n  default = {\n    team = \"a\"\n  }\n}\n\n\
                output \"a\" {\n  value = \"${var.open} ${join(\",\", keys(var.tags))}\"\n}\n";
    let unit = "terragrunt = {\n  terraform {\n    source = \"../../code\"\n  }\n}\n\nopen = true\ntags = {\n  tier = \"b\"\n}\n";
    [
        Way { options: &["--target=1"], files: modules.clone(), parts: &[&["modules"], &["modules/edge/address"]] },
        Way { options: &["--providers=aws=6"], files: modules, parts: &[&["modules"]] },
        Way {
            options: &["--target=1", "--vendor=copies"],
            files: [root_with_download("east", &download), root_with_download("west", &download)].concat(),
            parts: &[&["--exclude=west", "."]],
        },
        Way {
            options: &["--target=1"],
            files: texts(&[("code/main.tf", code), ("live/app/terraform.tfvars", unit)]),
            parts: &[&["live"], &["code"]],
        },
    ]
}

impl Way {
    fn tree(&self) -> Sandbox {
        let sandbox = Sandbox::with(self.files.iter().cloned());
        for (name, _) in self.files.iter().filter(|(name, _)| name.ends_with(".sh")) {
            fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        sandbox
    }

    fn arguments<'w>(&'w self, paths: &[&'w str]) -> Vec<&'w str> {
        [&["--jobs=1", "--write", "--quiet"], self.options, paths].concat()
    }

    /// Migrates the whole tree, and gives each file's mode and text.
    fn finish(&self, sandbox: &Sandbox) -> BTreeMap<String, (u32, String)> {
        sandbox.run(&self.arguments(&["."])).exits(0);
        let describe = |(name, bytes): (String, Vec<u8>)| {
            let mode = sandbox.path(&name).metadata().unwrap().permissions().mode();
            (name, (mode, String::from_utf8_lossy(&bytes).into_owned()))
        };
        sandbox.tree().into_iter().map(describe).collect()
    }
}

#[test]
fn a_second_run_changes_nothing() {
    for way in ways() {
        let sandbox = way.tree();
        assert_eq!(way.finish(&sandbox), way.finish(&sandbox));
    }
}

/// While its caller is not in the run, a module may be a root, and its providers are pinned like a root's.
fn holds_pins_of_a_module(file: &str) -> bool {
    file.starts_with("modules/") && file.ends_with("versions.tf")
}

#[test]
fn a_part_and_then_the_tree_end_as_one_run_does_or_with_a_finding() {
    for way in ways() {
        let clean = way.finish(&way.tree());
        for part in way.parts {
            let sandbox = way.tree();
            let has_finding = [*part, &["."]].map(|paths| sandbox.run(&way.arguments(paths)).status).contains(&1);
            if !has_finding {
                let mut stepped = way.finish(&sandbox);
                stepped.retain(|name, _| !holds_pins_of_a_module(name));
                let clean =
                    BTreeMap::from_iter(clean.clone().into_iter().filter(|(name, _)| !holds_pins_of_a_module(name)));
                assert_eq!(clean, stepped, "{:?} {part:?}", way.options);
            }
        }
    }
}

#[test]
#[ignore = "needs strace; .ci/run runs it"]
fn a_kill_at_any_call_and_one_more_run_end_as_one_run_does() {
    for way in ways() {
        let (clean, mut kills) = (way.finish(&way.tree()), 0);
        for call in CALLS_THAT_CHANGE_THE_DISK.split(' ') {
            for number in 1.. {
                let sandbox = way.tree();
                let mut strace = sandbox.command("strace");
                strace.args([
                    "-f",
                    "-o/dev/null",
                    &format!("-etrace={call}"),
                    &format!("-einject={call}:signal=KILL:when={number}"),
                ]);
                if strace.arg(TFLIFT).args(way.arguments(&["."])).output().unwrap().status.code().is_some() {
                    break;
                }
                kills += 1;
                assert_eq!(clean, way.finish(&sandbox), "{:?}, killed at {call} {number}", way.options);
            }
        }
        assert!(kills > 20, "{:?} was killed only {kills} times", way.options);
    }
}
