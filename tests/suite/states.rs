//! `--state`, from outside, with the state that Terraform 0.11.14 wrote for `testdata/states/input`.

use std::fs;

use pretty_assertions::assert_eq;

use crate::memory::assert_has;
use crate::sandbox::{OLD, Sandbox, TFLIFT, project_file, read_tree, write_tree};

/// An element of a set whose order the code uses.
const SECRET: &str = "planted-secret";

fn state() -> String {
    fs::read_to_string(project_file("testdata/states/0.11.tfstate")).unwrap()
}

/// The root module is `app`, and `app/network` is a second one.
fn estate() -> Sandbox {
    let code = read_tree(&project_file("testdata/states/input")).into_iter();
    Sandbox::with(code.map(|(name, text)| (format!("app/{name}"), text)).chain([("a.json".into(), state().into())]))
}

fn migrated(sandbox: &Sandbox, options: &[&str]) -> String {
    let run = sandbox.run(&[&["--write", "--target", "1", "--format", "json"], options].concat());
    assert!(run.status < 2, "{}", run.stderr);
    run.stdout
}

#[test]
fn a_state_is_not_read_unasked() {
    let sandbox = estate();
    fs::write(sandbox.path("app/terraform.tfstate"), state()).unwrap();
    assert_has(&migrated(&sandbox, &[]), "run with --state");
}

#[test]
fn a_state_given_later_ends_as_one_given_at_once() {
    let (at_once, later) = (estate(), estate());
    assert!(!migrated(&at_once, &["--state", "app=a.json"]).contains("is a set"));
    migrated(&later, &[]);
    let report = migrated(&later, &["--state", "app=a.json"]);
    assert!(!report.contains("is a set"));
    let order = "[for position in [2, 3, 1, 0] : sort(data.archive_file.bundle.excludes)[position]";
    [&at_once, &later].into_iter().for_each(|sandbox| assert_has(&sandbox.read("app/main.tf"), order));
    for module in ["east", "west"] {
        assert_has(&report, &format!("state mv module.{module}.random_pet.1st module.{module}.random_pet._1st"));
        assert_has(&report, &format!("module.{module}.data.template_file.greeting"));
    }
    let before = at_once.tree();
    migrated(&at_once, &["--state", "app=a.json"]);
    assert_eq!(at_once.tree(), before);
}

#[test]
fn no_value_of_a_state_reaches_a_report_or_the_code() {
    for format in ["diff", "json", "sarif", "github", "markdown"] {
        let sandbox = estate();
        let code = sandbox.read("app/main.tf").replace(SECRET, "${var.secret}") + "variable \"secret\" {}\n";
        fs::write(sandbox.path("app/main.tf"), code).unwrap();
        let arguments = ["--providers", "latest", "--state", "app=a.json", "--format", format];
        let runs = [sandbox.run(&arguments).exits(1), sandbox.run(&[&arguments[..], &["--write"]].concat()).exits(1)];
        assert!(!format!("{runs:?}").contains(SECRET), "{format}");
        let holders = sandbox.tree().into_iter().filter(|(_, text)| String::from_utf8_lossy(text).contains(SECRET));
        assert_eq!(Vec::from_iter(holders.map(|(name, _)| name)), ["a.json"]);
    }
}

#[test]
fn a_state_reads_the_same_however_it_was_saved() {
    let plain = estate();
    migrated(&plain, &["--state", "app=a.json"]);
    let windows = format!("\u{feff}{}", state().replace('\n', "\r\n"));
    for bytes in [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.clone().into_bytes()] {
        let sandbox = estate();
        fs::write(sandbox.path("a.json"), bytes).unwrap();
        migrated(&sandbox, &["--state", "app=a.json"]);
        assert_eq!(sandbox.read("app/main.tf"), plain.read("app/main.tf"));
    }
    let piped = estate();
    piped.pipe(&state(), TFLIFT, &["--write", "--target", "1", "--state", "app=-"]).exits(1);
    assert_eq!(piped.read("app/main.tf"), plain.read("app/main.tf"));
}

#[test]
fn the_wrong_state_or_root_is_an_error_that_changes_nothing() {
    let sandbox = estate();
    fs::write(sandbox.path("empty.json"), "").unwrap();
    let before = sandbox.tree();
    for (argument, path, reason) in [
        ("app/network=a.json", ".", "a.json is the state of another root module"),
        ("app/site=a.json", ".", "another one calls it"),
        ("app/site=a.json", "app/site", "a.json is the state of another root module"),
        ("a.json", ".", "several root modules"),
        ("app=a.json", "app/network", "not a module within the paths given"),
        ("absent=a.json", ".", "cannot find absent"),
        ("app=absent.json", ".", "cannot read absent.json"),
        ("app=empty.json", ".", "it is empty"),
        ("app=app/main.tf", ".", "app/main.tf is not the output of `terraform state pull`"),
    ] {
        sandbox.run(&["--write", "--state", argument, path]).exits(2).says(reason);
        assert_eq!(sandbox.tree(), before, "{argument}");
    }
}

#[test]
fn a_state_gives_the_types_of_what_a_remote_state_read() {
    let (with, without) = (estate(), estate());
    migrated(&with, &["--state", "app=a.json"]);
    migrated(&without, &[]);
    let read = |name| format!("data.terraform_remote_state.network.outputs.{name}");
    assert_has(&with.read("app/main.tf"), &format!("zones = concat({}, [{}])", read("zones"), read("name")));
    assert_has(&without.read("app/main.tf"), "zones = flatten(");
}

/// What becomes of this code beside a `null_resource`, if the resource's state has these attributes.
fn with_writer(attributes: &str, code: &str, versions: &str) -> String {
    let resource = r#""mode": "managed", "type": "null_resource", "name": "a""#;
    let state = format!(r#"{{"version": 4, "resources": [{{{resource}, "instances": [{{"{attributes}": {{}}}}]}}]}}"#);
    let main = format!("{code}resource \"null_resource\" \"a\" {{}}\n");
    let sandbox = Sandbox::with([("main.tf", main.as_str()), ("versions.tf", versions), ("a.json", &state)]);
    sandbox.run(&["--write", "--state", "a.json"]).exits(0);
    sandbox.read("main.tf")
}

#[test]
fn the_release_that_wrote_the_state_settles_the_dialect() {
    let unclear = format!("{OLD}output \"b\" {{\n  value = min(9 / 2)\n}}\n");
    assert_has(&with_writer("attributes_flat", &unclear, ""), "value = floor(7 / 2)");
    assert_has(&with_writer("attributes_flat", &unclear, ""), "min(floor(9 / 2))");
    assert_has(&with_writer("attributes", &unclear, ""), "value = 7 / 2");
    assert_has(&with_writer("attributes", OLD, ""), "value = 7 / 2");
}

#[test]
fn a_0_11_state_mends_what_0_12upgrade_changed_but_not_what_tflift_wrote() {
    let code = "resource \"null_resource\" \"b\" {\n  triggers = {\n    on = true\n    n  = 7 / 2\n  }\n}\n";
    let mark = "terraform {\n  required_version = \">= 0.12\"\n}\n";
    let mended = with_writer("attributes_flat", code, &format!("\n{mark}"));
    ["on = \"1\"", "n  = floor(7 / 2)"].into_iter().for_each(|line| assert_has(&mended, line));
    assert_has(&with_writer("attributes", code, &format!("\n{mark}")), "on = true");
    assert_has(&with_writer("attributes_flat", code, mark), "on = true");
}

#[test]
fn a_wrappers_lines_around_a_state_are_passed_over() {
    let (plain, wrapped) = (estate(), estate());
    fs::write(wrapped.path("a.json"), format!("[command]/bin/terraform state pull\n{}::debug::exitcode: 0\n", state()))
        .unwrap();
    assert_eq!(migrated(&wrapped, &["--state", "app=a.json"]), migrated(&plain, &["--state", "app=a.json"]));
}

#[test]
fn a_blank_state_does_not_clear_findings_in_silence() {
    let sandbox = estate();
    fs::write(sandbox.path("a.json"), r#"{"version": 3, "modules": [{"path": ["root"], "resources": {}}]}"#).unwrap();
    sandbox.run(&["--state", "app=a.json"]).exits(1).says("a.json holds no resource");
}

#[test]
fn one_state_settles_nothing_where_the_folder_shows_another_workspace() {
    let sandbox = estate();
    let workspaces = ["eu", "us"].map(|name| format!("app/terraform.tfstate.d/{name}/terraform.tfstate"));
    write_tree(&sandbox.path(""), workspaces.iter().map(|file| (file, state())));
    let [eu, us] = workspaces.map(|file| format!("--state=app={file}"));
    sandbox.run(&[&eu]).exits(1).says("is a set").says("without 1 of the 2 local states");
    assert!(!sandbox.run(&[&eu, &us]).stderr.contains("is a set"));
}
