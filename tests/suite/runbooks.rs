//! What `--runbook` writes, and its guards against a stand-in for Terraform. `judge carry` runs one with real releases.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use pretty_assertions::assert_eq;

use crate::memory::assert_has;
use crate::sandbox::{OLD, Run, Sandbox};

const CALLER: &str = "module \"a\" {\n  source = \"../pool\"\n}\n\nmodule \"2b\" {\n  source = \"../pool\"\n}\n";
const POOL: &str = "resource \"null_resource\" \"1st\" {}\n";

/// Has the shell itself read one of the script's functions, and gives the words of each step in it, between bars.
fn steps(sandbox: &Sandbox, file: &str, function: &str) -> Vec<String> {
    let script = sandbox.read(file);
    let body = script.split_once(&format!("\n{function}() {{\n")).unwrap().1.split_once("\n}\n").unwrap().0;
    let printing = ["for_root", "local_root", "remote_root", "left_out", "not_migrated", "reads"]
        .map(|name| format!("{name}() {{ printf '%s|' {name} \"$@\"; echo; }}\n"));
    let run = sandbox.pipe(&format!("{}{body}\n", printing.concat()), "sh", &[]).exits(0);
    run.stdout.lines().map(|line| line.trim_end_matches('|').to_owned()).collect()
}

#[test]
fn every_instance_is_moved_and_a_module_after_what_it_holds() {
    let sandbox = Sandbox::with([("live/main.tf", CALLER), ("pool/main.tf", POOL), ("ops/notes.txt", "")]);
    sandbox.run(&["--write", "--target", "1", "--runbook", "ops/step.sh"]).exits(1).says("`sh ops/step.sh apply`");
    assert_eq!(steps(&sandbox, "ops/step.sh", "roots"), ["local_root|../live|terraform.tfstate|terraform.tfstate.d"]);
    assert_eq!(
        steps(&sandbox, "ops/step.sh", "actions"),
        [
            "for_root|../live|move_with_0_11|module.a.|null_resource.1st|null_resource._1st",
            "for_root|../live|move_with_0_11|module.2b.|null_resource.1st|null_resource._1st",
            "for_root|../live|move_with_0_11||module.2b|module._2b",
        ]
    );
}

fn reader(config: &str, output: &str) -> String {
    format!(
        "data \"terraform_remote_state\" \"other\" {{\n  {config}\n}}\n\n\
         output \"{output}_too\" {{\n  value = \"${{data.terraform_remote_state.other.{output}}}\"\n}}\n"
    )
}

#[test]
fn a_root_comes_after_those_that_it_reads_also_where_only_the_outputs_show_which() {
    let partial = "terraform {\n  backend \"s3\" {}\n}\n";
    let sandbox = Sandbox::with([
        ("a/main.tf", reader("backend = \"local\"\n  config { path = \"../b/terraform.tfstate\" }", "half_too")),
        ("b/main.tf", reader("backend = \"s3\"", "half")),
        ("c/main.tf", format!("{partial}{OLD}")),
    ]);
    sandbox.run(&["--runbook", "step.sh"]).exits(0);
    let local = |name| format!("local_root|{name}|terraform.tfstate|terraform.tfstate.d");
    assert_eq!(steps(&sandbox, "step.sh", "roots"), ["remote_root|c", &local("b"), "reads|other|b", &local("a")]);
}

#[test]
fn names_stay_text_in_the_shell() {
    let sandbox = Sandbox::with([("it's $(touch a)/main.tf", "resource \"null_resource\" \"`touch b`;'\" {}\n")]);
    sandbox.run(&["--target", "1", "--runbook", "step.sh"]).exits(1);
    assert_has(&steps(&sandbox, "step.sh", "roots")[0], "|it's $(touch a)|");
    assert_has(&steps(&sandbox, "step.sh", "actions")[0], "|null_resource.`touch b`;'|");
    assert_eq!(sandbox.tree().len(), 2);
    Run::from(sandbox.command("sh").args(["-n", "step.sh"]).output().unwrap()).exits(0);
}

#[test]
fn a_provider_outside_hashicorp_gets_its_source_also_when_the_code_is_already_migrated() {
    let sandbox = Sandbox::with([("main.tf", "resource \"cloudflare_zone\" \"a\" {\n  zone = \"${1}\"\n}\n")]);
    sandbox.run(&["--runbook", "old.sh"]);
    assert_eq!(steps(&sandbox, "old.sh", "actions"), [""; 0]);
    sandbox.run(&["--write", "--target", "1"]);
    sandbox.run(&["--target", "1", "--runbook", "new.sh"]);
    assert_eq!(
        steps(&sandbox, "new.sh", "actions"),
        ["for_root|.|replace_provider|-/cloudflare|cloudflare/cloudflare"]
    );
}

#[test]
fn writing_it_again_keeps_the_settings_and_what_only_0_11s_code_showed() {
    let main = format!("terraform {{\n  backend \"s3\" {{\n    key = \"a\\\\b\"\n  }}\n}}\n{POOL}");
    let sandbox = Sandbox::with([("main.tf", main)]);
    let arguments = ["--write", "--target", "1", "--runbook", "step.sh"];
    sandbox.run(&arguments).exits(1);
    let edited = sandbox.read("step.sh").replace("# 'app prod') \"$@\"", "'. prod') \"$@\"");
    assert_has(&edited, r#"old_backend_is 'backend "s3" {\n    key = "a\\\\b"\n  }'"#);
    fs::write(sandbox.path("step.sh"), &edited).unwrap();
    sandbox.run(&arguments).exits(1);
    assert_eq!(sandbox.read("step.sh"), edited);
    assert_eq!(sandbox.path("step.sh").metadata().unwrap().mode() & 0o077, 0, "a backend block may hold credentials");
}

#[test]
fn what_a_killed_runbook_left_is_not_taken_for_the_backend() {
    let backend = |kind| format!("terraform {{\n  backend \"{kind}\" {{}}\n}}\n");
    let sandbox = Sandbox::with([("main.tf", backend("gcs")), ("zz_tflift_runbook_override.tf", backend("local"))]);
    sandbox.run(&["--runbook", "step.sh"]).exits(0);
    assert_has(&sandbox.read("step.sh"), "/zz_tflift_runbook_override.tf\n");
    assert_eq!(steps(&sandbox, "step.sh", "roots"), ["remote_root|."]);
}

#[test]
fn a_root_with_an_error_stops_the_script() {
    let sandbox = Sandbox::with([("a/main.tf", OLD), ("live/main.tf", CALLER), ("pool/main.tf", "locals {")]);
    sandbox.run(&["--write", "--runbook", "step.sh"]).exits(2);
    assert_eq!(steps(&sandbox, "step.sh", "roots")[1..], ["not_migrated|live"]);
}

#[test]
fn nothing_is_migrated_if_the_runbook_cannot_be_written() {
    let sandbox = Sandbox::with([("main.tf", OLD), ("deploy.sh", "#!/bin/sh\n")]);
    let before = sandbox.tree();
    sandbox.run(&["--write", "--runbook", "deploy.sh"]).exits(2).says("is not a runbook");
    sandbox.run(&["--write", "--runbook", "absent/step.sh"]).exits(2).says("cannot write the runbook");
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn the_script_says_what_is_wrong_with_how_it_is_run() {
    let sandbox = Sandbox::with([("main.tf", OLD)]);
    sandbox.run(&["--write", "--runbook", "step.sh"]).exits(0);
    let before = sandbox.tree();
    let run = |arguments: &[&str]| {
        Run::from(sandbox.command("sh").env("TERRAFORM", "absent").args(arguments).output().unwrap())
    };
    run(&["step.sh", "aply"]).exits(2).says("`sh step.sh apply`");
    run(&["step.sh", "apply"]).exits(2).says("Set TERRAFORM");
    assert_eq!(sandbox.tree(), before);
}

/// Like Terraform, its `init` empties a `terraform.tfstate` beside a backend that it sets up. Its remote backend is the
/// file that is named after it. Like 0.11, it takes `-no-color` only once.
const STAND_IN: &str = r#"#!/bin/sh
case ${TF_CLI_ARGS-} in *-no-color*-no-color*) exit 1 ;; esac
case "$*" in
  version) echo 'Terraform v1.15.5' ;;
  'init -backend=false') ;;
  init*) [ -f zz_tflift_runbook_override.tf ] || [ ! -f terraform.tfstate ] || : >terraform.tfstate ;;
  'workspace list') echo '* default' ;;
  'state pull') cat "$0.remote" ;;
  'state push'*) cp "$3" "$0.pushed" ;;
  show*) echo '{"format_version": "1.2", "resource_changes": []}' ;;
esac
"#;

fn state(serial: u32) -> String {
    let resources = "\"resources\": {\n\"null_resource.a\": {\"primary\": {}}}";
    format!("{{\"version\": 3, \"serial\": {serial}, \"lineage\": \"a\", \"modules\": [{{{resources}}}]}}\n")
}

fn with_backend(block: &str, target: &str, states: &[(&str, &str)]) -> Sandbox {
    let main = format!("terraform {{\n  backend {block}\n}}\n{OLD}");
    let sandbox = Sandbox::with([("main.tf", main.as_str()), ("new", STAND_IN), ("old", STAND_IN)]);
    states.iter().for_each(|(name, text)| fs::write(sandbox.path(name), text).unwrap());
    for program in ["new", "old"] {
        fs::set_permissions(sandbox.path(program), fs::Permissions::from_mode(0o755)).unwrap();
    }
    sandbox.run(&["--write", "--target", target, "--runbook", "step.sh"]);
    sandbox
}

fn apply(sandbox: &Sandbox) -> Run {
    let programs = [("TERRAFORM", "./new"), ("TERRAFORM_0_11", "./old"), ("TF_CLI_ARGS", "-no-color")];
    Run::from(sandbox.command("sh").envs(programs).args(["step.sh", "apply"]).output().unwrap())
}

#[test]
fn a_backend_is_never_set_up_beside_a_state_that_terraform_would_empty() {
    for (block, status) in [("\"local\" { path = \"./terraform.tfstate\" }", 0), ("\"gcs\" {}", 2)] {
        let sandbox = with_backend(block, "1", &[("terraform.tfstate", &state(1)), ("new.remote", &state(1))]);
        apply(&sandbox).exits(status);
        assert_eq!(sandbox.read("terraform.tfstate"), state(1));
    }
}

#[test]
fn a_release_other_than_the_target_s_writes_no_state() {
    let sandbox = with_backend("\"gcs\" {}", "0.13", &[("new.remote", &state(1))]);
    apply(&sandbox).exits(2).says("goes to release 0.13.x");
    assert!(!sandbox.path("new.pushed").exists());
}

#[test]
fn a_stale_copy_behind_the_old_backend_block_does_not_replace_the_state() {
    for (old, new, pushed) in [(8, 7, 8), (3, 7, 7)] {
        let sandbox = with_backend("\"gcs\" {}", "1", &[("old.remote", &state(old)), ("new.remote", &state(new))]);
        apply(&sandbox).exits(0);
        assert_eq!(sandbox.read("new.pushed"), state(pushed));
    }
    let sandbox = with_backend("\"gcs\" {}", "1", &[("old.remote", &state(3)), ("new.remote", "")]);
    apply(&sandbox).exits(2).says("Make the two agree");
}

#[test]
fn a_called_module_is_named_only_if_it_has_a_backend_and_can_get_a_runbook_of_its_own() {
    let roots = |pool: &str, path: &str| {
        let sandbox = Sandbox::with([("app/main.tf", "module \"a\" { source = \"../pool\" }"), ("pool/main.tf", pool)]);
        sandbox.run(&["--runbook", "steps.sh", path]).exits(0);
        steps(&sandbox, "steps.sh", "roots")
    };
    let with_backend = "terraform {\n  backend \"consul\" {}\n}\n";
    assert_eq!(roots(OLD, ".").len(), 1);
    assert_has(&roots(with_backend, ".")[1], "left_out|pool|another folder calls it");
    assert_eq!(roots(with_backend, "pool/main.tf"), ["remote_root|pool"]);
}
