//! Whatever goes wrong, a module is wholly old or wholly new, and nothing outside a PATH is written.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use pretty_assertions::assert_eq;

use crate::sandbox::{NEW, OLD, Run, Sandbox, TFLIFT};

fn names(sandbox: &Sandbox) -> Vec<String> {
    sandbox.tree().into_keys().collect()
}

#[test]
fn permissions_and_links_are_kept() {
    let sandbox = Sandbox::with([("shared/main.tf", OLD)]);
    sandbox.link("app/main.tf", "../shared/main.tf");
    fs::set_permissions(sandbox.path("shared/main.tf"), Permissions::from_mode(0o640)).unwrap();
    sandbox.run(&["--write"]).exits(0);
    assert!(sandbox.path("app/main.tf").is_symlink());
    assert_eq!(sandbox.read("app/main.tf"), NEW);
    assert_eq!(fs::metadata(sandbox.path("shared/main.tf")).unwrap().mode() & 0o777, 0o640);
}

#[test]
fn a_link_that_leads_outside_is_not_written_through() {
    let other = OLD.replace("half", "other");
    let sandbox = Sandbox::with([("outside/main.tf", OLD), ("repo/app/own.tf", &other)]);
    sandbox.link("repo/app/main.tf", "../../outside/main.tf");
    sandbox.link("repo/folder", "../outside");
    let before = sandbox.tree();
    sandbox.run(&["--write", "repo"]).exits(2).says("outside the paths given");
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn a_source_that_leads_outside_is_read_and_not_written() {
    let callee = "output \"zones\" {\n  value = \"${list(\"a\")}\"\n}\n";
    let caller = "module \"m\" {\n  source = \"../outside\"\n}\n\nlocals {\n  zones = [\"${module.m.zones}\"]\n}\n";
    let sandbox = Sandbox::with([("outside/main.tf", callee), ("repo/main.tf", caller)]);
    sandbox.run(&["--write", "repo"]).exits(0);
    assert!(sandbox.read("repo/main.tf").contains("zones = module.m.zones\n"));
    assert_eq!(sandbox.read("outside/main.tf"), callee);
    assert_eq!(names(&sandbox), ["outside/main.tf", "repo/main.tf", "repo/versions.tf"]);
}

#[test]
fn a_dangling_link_leaves_its_module_alone() {
    let sandbox = Sandbox::with([("app/main.tf", OLD), ("other/main.tf", OLD)]);
    sandbox.link("app/versions.tf", "../../nowhere.tf");
    sandbox.run(&["--write"]).exits(2).says("leads to no file");
    assert_eq!([sandbox.read("app/main.tf"), sandbox.read("other/main.tf")], [OLD, NEW]);
}

#[test]
fn running_out_of_space_leaves_the_module_old_and_a_rerun_finishes() {
    let large = format!("# {}\n{}", "x".repeat(10_000), OLD.replace("half", "large"));
    let sandbox = Sandbox::with([("app/a.tf", OLD), ("app/b.tf", &large), ("other/main.tf", OLD)]);
    // A limit on file size fails a write as a full disk does, and needs no privileges.
    let limited = sandbox.command("sh").args(["-c", "ulimit -f 2; exec \"$0\" --write", TFLIFT]).output().unwrap();
    Run::from(limited).exits(2).says("cannot write this file");
    assert_eq!(names(&sandbox), ["app/a.tf", "app/b.tf", "other/main.tf", "other/versions.tf"]);
    assert_eq!([sandbox.read("app/a.tf"), sandbox.read("app/b.tf")], [OLD, &large]);

    sandbox.run(&["--write"]).exits(0);
    assert_eq!([sandbox.read("app/a.tf"), sandbox.read("other/main.tf")], [NEW; 2]);
}

#[test]
fn a_read_only_folder_leaves_its_module_and_its_caller_old() {
    let caller = format!("module \"m\" {{\n  source = \"./locked\"\n}}\n{OLD}");
    let sandbox = Sandbox::with([("app/main.tf", &*caller), ("app/locked/main.tf", OLD), ("other/main.tf", OLD)]);
    let set_mode = |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    ["", "app", "other"].into_iter().for_each(|folder| set_mode(folder, 0o777));
    set_mode("app/locked", 0o555);
    let mut command = sandbox.command(TFLIFT);
    // Permissions do not bind root, and another user may not reach the build folder.
    if fs::metadata(sandbox.path("")).unwrap().uid() == 0 {
        Run::from(sandbox.command("cp").args([TFLIFT, "tflift"]).output().unwrap()).exits(0);
        command = sandbox.command(sandbox.path("tflift"));
        command.uid(65534).gid(65534);
    }
    Run::from(command.arg("--write").output().unwrap()).exits(2).says("Permission denied");
    assert_eq!(
        ["app/main.tf", "app/locked/main.tf", "other/main.tf"].map(|name| sandbox.read(name)),
        [&caller, OLD, NEW]
    );
    assert!(names(&sandbox).iter().all(|name| !name.contains(".tflift-") && name != "app/versions.tf"));

    set_mode("app/locked", 0o755);
    sandbox.run(&["--write"]).exits(0);
    assert_eq!(sandbox.read("app/locked/main.tf"), NEW);
}

#[test]
fn an_interrupt_leaves_each_module_whole_and_a_rerun_finishes() {
    // Their records are more than a pipe holds, so the run cannot end before the signal comes.
    let folders: Vec<String> = (0..400).map(|number| format!("{number:0200}")).collect();
    let sandbox = Sandbox::with(folders.iter().map(|folder| (format!("{folder}/main.tf"), OLD)));
    let mut command = sandbox.command(TFLIFT);
    command.args(["--write", "--jobs", "2", "--format", "json"]).args(&folders);
    let errors = tempfile::NamedTempFile::new().unwrap();
    let mut child = command.stdout(Stdio::piped()).stderr(errors.reopen().unwrap()).spawn().unwrap();
    let mut records = BufReader::new(child.stdout.take().unwrap()).lines();
    records.next().unwrap().unwrap();
    Run::from(sandbox.command("sh").args(["-c", &format!("kill -INT {}", child.id())]).output().unwrap()).exits(0);
    let reported = 1 + records.filter(|record| record.as_ref().unwrap().contains("\"written\":true")).count();
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert!(fs::read_to_string(errors.path()).unwrap().contains("interrupted"));

    let is_new = |folder: &&String| sandbox.read(&format!("{folder}/main.tf")) == NEW;
    let done: Vec<&String> = folders.iter().filter(is_new).collect();
    assert!(!done.is_empty() && done.len() < folders.len());
    assert_eq!(reported, done.len());
    assert!(done.iter().all(|folder| sandbox.path(folder).join("versions.tf").exists()));
    assert_eq!(names(&sandbox).len(), folders.len() + done.len());

    sandbox.run(&["--write"]).exits(0);
    assert_eq!(folders.iter().filter(is_new).count(), folders.len());
}

#[test]
fn a_dangling_link_to_values_holds_nothing_back() {
    let sandbox = Sandbox::with([("main.tf", OLD)]);
    sandbox.link("terraform.tfvars", "private.tfvars");
    sandbox.run(&["--write"]).exits(0);
    assert_eq!(sandbox.read("main.tf"), NEW);
}
