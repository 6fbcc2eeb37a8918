//! Whatever goes wrong, a module is wholly old or wholly new, and nothing outside a PATH is written.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use pretty_assertions::assert_eq;

use crate::sandbox::{NEW, OLD, Run, Sandbox, TFLIFT};

fn names(sandbox: &Sandbox) -> Vec<String> {
    sandbox.tree().into_keys().collect()
}

fn interrupt(sandbox: &Sandbox, child: &Child) {
    Run::from(sandbox.command("sh").args(["-c", &format!("kill -INT {}", child.id())]).output().unwrap()).exits(0);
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
    interrupt(&sandbox, &child);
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

/// Holds the lock that a run holds on a module, starts another run, and gives it once it says that it waits.
fn waiting_run(sandbox: &Sandbox, module: &str, is_writing: bool, arguments: &[&str]) -> (fs::File, Child) {
    let folder = fs::File::open(sandbox.path(module)).unwrap();
    if is_writing { folder.lock() } else { folder.lock_shared() }.unwrap();
    let mut child =
        sandbox.command(TFLIFT).args(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut first_line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut first_line).unwrap();
    assert!(first_line.contains("waiting for another run"), "{first_line}");
    (folder, child)
}

#[test]
fn a_run_reads_a_module_only_once_another_has_written_it_whatever_their_paths() {
    for arguments in [&["--write", "."][..], &["--check", "team/app/main.tf"]] {
        let sandbox = Sandbox::with([("team/app/main.tf", OLD)]);
        let (lock, child) = waiting_run(&sandbox, "team/app", true, arguments);
        let theirs = format!("terraform {{\n  required_version = \">= 0.12\"\n}}\n\n{NEW}");
        fs::write(sandbox.path("team/app/main.tf"), &theirs).unwrap();
        drop(lock);
        Run::from(child.wait_with_output().unwrap()).exits(0);
        assert_eq!((sandbox.read("team/app/main.tf"), names(&sandbox).len()), (theirs, 1));
    }
}

#[test]
fn a_reader_holds_up_a_writer_until_it_is_interrupted_but_no_other_reader() {
    let sandbox = Sandbox::with([("app/main.tf", OLD)]);
    let (_lock, child) = waiting_run(&sandbox, "app", false, &["--write"]);
    sandbox.run(&["--check"]).exits(1);
    interrupt(&sandbox, &child);
    Run::from(child.wait_with_output().unwrap()).exits(2).says("interrupted");
    assert_eq!(sandbox.read("app/main.tf"), OLD);
}

#[test]
fn an_interrupt_leaves_the_patches_that_it_did_not_finish_as_they_were() {
    let sandbox = Sandbox::with(["a/main.tf", "b/one/main.tf", "b/two/main.tf", "c/main.tf"].map(|name| (name, OLD)));
    let arguments = ["--jobs", "1", "--patch-dir", "patches", "a", "b", "c"];
    sandbox.run(&arguments).exits(0);
    let before = sandbox.tree();
    let (_lock, child) = waiting_run(&sandbox, "b/two", true, &arguments);
    interrupt(&sandbox, &child);
    let run = Run::from(child.wait_with_output().unwrap()).exits(2);
    assert_eq!(run.stderr.matches("no patch was written").count(), 2);
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn a_patch_with_values_or_a_private_file_is_private() {
    let variable = "variable \"token\" {\n  type = \"string\"\n}\n";
    let sandbox = Sandbox::with([("open/main.tf", OLD), ("private/main.tf", OLD), ("values/main.tf", variable)]);
    let modes = || {
        let script = "umask 022; exec \"$0\" --patch-dir out open private values";
        Run::from(sandbox.command("sh").args(["-c", script, TFLIFT]).output().unwrap()).exits(0);
        ["open", "private", "values"]
            .map(|name| sandbox.path(&format!("out/{name}.patch")).metadata().unwrap().mode() & 0o777)
    };
    for (name, mode) in [("open/main.tf", 0o644), ("private/main.tf", 0o640), ("values/main.tf", 0o644)] {
        fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    }
    assert_eq!(modes(), [0o644, 0o600, 0o644]);
    fs::write(sandbox.path("values/terraform.tfvars"), "token = \"a$${b}\"\n").unwrap();
    assert_eq!(modes(), [0o644, 0o600, 0o600]);
}

#[test]
fn a_group_of_more_modules_than_may_be_open_at_once_is_written() {
    let calls: String =
        (0..60).map(|number| format!("module \"m{number}\" {{\n  source = \"./m{number}\"\n}}\n")).collect();
    let modules = (0..60).map(|number| (format!("m{number}/main.tf"), OLD.to_owned()));
    let sandbox = Sandbox::with(modules.chain([("main.tf".into(), calls)]));
    let limited = sandbox.command("sh").args(["-c", "ulimit -n 40; exec \"$0\" --write", TFLIFT]).output().unwrap();
    Run::from(limited).exits(0);
    assert_eq!(sandbox.read("m59/main.tf"), NEW);
}
