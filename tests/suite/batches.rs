//! Many PATHs in one run.

use std::io::Read;
use std::process::Stdio;

use pretty_assertions::assert_eq;

use crate::sandbox::{NEW, OLD, Run, Sandbox, TFLIFT, WITH_FINDING};

fn repositories() -> Sandbox {
    Sandbox::with([("z/infra/main.tf", OLD), ("broken/main.tf", "locals {"), ("with space/main.tf", WITH_FINDING)])
}

#[test]
fn records_come_in_the_order_given_and_a_bad_path_stops_nothing() {
    let list = "z\r\nabsent\r\n\r\nbroken\r\nwith space";
    let run = repositories().pipe(list, TFLIFT, &["--paths-from", "-", "--format", "json"]).exits(2);
    let records: Vec<String> =
        run.records().iter().map(|record| format!("{} {}", record["path"], record["status"])).collect();
    assert_eq!(
        records,
        [r#""z" "changed""#, r#""absent" "errors""#, r#""broken" "errors""#, r#""with space" "findings""#]
    );
}

#[test]
fn the_output_does_not_depend_on_the_number_of_jobs() {
    let names: Vec<String> = (0..40).rev().map(|number| format!("r{number}")).collect();
    let sandbox = Sandbox::with(names.iter().map(|name| (format!("{name}/main.tf"), WITH_FINDING)));
    let output = |jobs| {
        let run = Run::from(sandbox.command(TFLIFT).args(["--jobs", jobs]).args(&names).output().unwrap()).exits(1);
        (run.stdout, run.stderr)
    };
    assert_eq!(output("1"), output("8"));
}

#[test]
fn the_closing_tables_count_by_path_and_by_rule() {
    let tables = "\
path        files changed  findings  errors
z                       2         0       0
broken                  0         0       1
with space              2         1       0

rule                 rewrites  findings
integer-division            1         0
required-version            2         0
strip-interpolation         2         0
unicode-text                0         1

4 files to change, 1 finding, 1 error
";
    repositories().run(&["z", "broken", "with space"]).says(tables);
}

#[test]
fn each_patch_applies_at_its_repositorys_root() {
    let sandbox = Sandbox::with([("a/infra/net/main.tf", OLD), ("b/infra/main.tf", OLD)]);
    let run = sandbox.run(&["--patch-dir", "out", "--format", "json", "a/infra", "b/infra"]).exits(0);
    for record in run.records() {
        let (root, patch) = (record["path"].as_str().unwrap(), record["patch"].as_str().unwrap());
        sandbox.pipe(&sandbox.read(patch), "git", &["-C", root, "apply"]).exits(0);
    }
    assert_eq!([sandbox.read("a/infra/net/main.tf"), sandbox.read("b/infra/main.tf")], [NEW; 2]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    // More than a pipe holds, so that a write has to fail.
    let long = format!("locals {{\n  a = \"${{\"{}\"}}\"\n}}\n", "x".repeat(1 << 18));
    let sandbox = Sandbox::with([("main.tf", long)]);
    let mut child = sandbox.command(TFLIFT).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 1]).unwrap();
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[test]
fn a_check_keeps_its_verdict_when_the_pipe_closes() {
    let sandbox = Sandbox::with([("main.tf", format!("locals {{\n  a = \"${{\"{}\"}}\"\n}}\n", "x".repeat(1 << 18)))]);
    let mut child = sandbox
        .command(TFLIFT)
        .args(["--check", "--quiet"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(1).stderr, "");
}

#[test]
fn a_patch_that_is_no_longer_needed_goes() {
    let sandbox = Sandbox::with([("app/main.tf", OLD)]);
    sandbox.run(&["--patch-dir", "patches", "app"]).exits(0);
    assert!(sandbox.path("patches/app.patch").exists());
    sandbox.run(&["--write", "app"]).exits(0);
    sandbox.run(&["--patch-dir", "patches", "app"]).exits(0);
    assert!(!sandbox.path("patches/app.patch").exists());
}

#[test]
fn a_patch_keeps_its_name_whatever_becomes_of_the_other_paths() {
    let sandbox = Sandbox::with(["b/tf-2/main.tf", "c/TF/main.tf", "d/tf/main.tf"].map(|name| (name, OLD)));
    let run = sandbox.run(&["--patch-dir", "out", "--format", "json", "gone/tf", "b/tf-2", "c/TF", "d/tf"]).exits(2);
    let patches: Vec<String> = run.records().iter().map(|record| record["patch"].to_string()).collect();
    assert_eq!(patches, ["null", r#""out/tf-2.patch""#, r#""out/TF-3.patch""#, r#""out/tf-4.patch""#]);
}

#[test]
fn files_that_options_name_may_be_utf_16_but_not_latin_1() {
    let utf_16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let sandbox = Sandbox::with([
        ("zürich/main.tf", OLD.into()),
        ("list.txt", utf_16("zürich\r\n")),
        ("schema.json", utf_16("{\"provider_schemas\": {}}\r\n")),
        ("latin.txt", b"z\xfcrich\n".to_vec()),
    ]);
    sandbox.run(&["--paths-from", "latin.txt"]).exits(2).says("save it as UTF-8");
    sandbox.run(&["--write", "--paths-from", "list.txt", "--schema", "schema.json"]).exits(0);
    assert_eq!(sandbox.read("zürich/main.tf"), NEW);
}

#[cfg(target_os = "linux")]
#[test]
fn a_diff_applies_to_a_file_whose_name_is_not_utf_8() {
    let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"m\xfcnchen/main.tf");
    let sandbox = Sandbox::with([(name, OLD)]);
    sandbox.pipe(&sandbox.run(&[]).exits(0).stdout, "git", &["apply"]).exits(0);
    assert_eq!(sandbox.tree()["m\u{fffd}nchen/main.tf"], NEW.as_bytes());
}
