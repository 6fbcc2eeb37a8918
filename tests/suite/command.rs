//! The options and exit statuses.

use pretty_assertions::assert_eq;

use crate::memory::assert_has;
use crate::sandbox::{NEW, OLD, Run, Sandbox, TFLIFT, WITH_FINDING};

#[test]
fn a_dry_run_prints_a_diff_and_changes_nothing() {
    let sandbox = Sandbox::with([("app/main.tf", OLD)]);
    let before = sandbox.tree();
    let run = sandbox.run(&[]).exits(0).says("2 files to change, 0 findings, 0 errors");
    let diff = "\
--- a/app/main.tf
+++ b/app/main.tf
@@ -1,3 +1,3 @@
 output \"half\" {
-  value = \"${7 / 2}\"
+  value = floor(7 / 2)
 }
--- /dev/null
+++ b/app/versions.tf
@@ -0,0 +1,3 @@
+terraform {
+  required_version = \">= 0.12\"
+}
";
    assert_eq!(run.stdout, diff);
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn check_fails_until_the_files_are_written() {
    let sandbox = Sandbox::with([("main.tf", OLD)]);
    sandbox.run(&["--check"]).exits(1);
    assert_eq!(sandbox.read("main.tf"), OLD);
    assert_eq!(sandbox.run(&["-w"]).exits(0).stdout, "");
    assert_eq!(sandbox.read("main.tf"), NEW);
    sandbox.run(&["--check"]).exits(0);
}

#[test]
fn a_finding_shows_its_rule_place_and_line() {
    let sandbox = Sandbox::with([("main.tf", WITH_FINDING)]);
    sandbox.run(&[]).exits(1).says("finding[unicode-text]").says("main.tf:2:14").says("length(\"Zürich\")");
}

#[test]
fn a_module_that_does_not_parse_is_left_whole_and_the_others_go_on() {
    let sandbox = Sandbox::with([("bad/a.tf", OLD), ("bad/b.tf", "locals {\n  a = \n}\n"), ("good/main.tf", OLD)]);
    sandbox.run(&["--write"]).exits(2).says("bad/b.tf:3:1");
    assert_eq!((sandbox.read("bad/a.tf"), sandbox.read("good/main.tf")), (OLD.into(), NEW.into()));
}

#[test]
fn a_file_stands_for_its_module_alone() {
    let other = OLD.replace("half", "other");
    let sandbox = Sandbox::with([("main.tf", OLD), ("other.tf", &other), ("below/main.tf", OLD)]);
    sandbox.run(&["--write", "main.tf"]).exits(0);
    assert_eq!(sandbox.read("other.tf"), NEW.replace("half", "other"));
    assert_eq!(sandbox.read("below/main.tf"), OLD);
}

#[test]
fn excluded_and_cached_folders_are_passed_over() {
    let passed_over = ["vendor/x/main.tf", ".terraform/modules/main.tf", "a/.terragrunt-cache/main.tf", ".git/main.tf"];
    let sandbox = Sandbox::with(passed_over.iter().chain(&["a/main.tf"]).map(|name| (name, OLD)));
    sandbox.run(&["--write", "--exclude", "vendor"]).exits(0);
    assert_eq!(sandbox.read("a/main.tf"), NEW);
    assert_eq!(passed_over.map(|name| sandbox.read(name)), [OLD; 4]);
}

#[test]
fn a_folder_named_like_a_file_is_a_folder() {
    let sandbox = Sandbox::with([("main.tf", OLD), ("odd.tf/main.tf", OLD)]);
    sandbox.run(&["--write"]).exits(0);
    assert_eq!([sandbox.read("main.tf"), sandbox.read("odd.tf/main.tf")], [NEW; 2]);
}

#[test]
fn standard_input_is_migrated_to_standard_output() {
    let sandbox = Sandbox::with([("main.tf", OLD)]);
    assert!(sandbox.pipe(OLD, TFLIFT, &["-"]).exits(0).stdout.starts_with(NEW));
    assert_eq!(sandbox.pipe("locals {", TFLIFT, &["-"]).exits(2).says("<stdin>:1:8").stdout, "");
    assert_eq!(sandbox.read("main.tf"), OLD);
}

#[test]
fn wrong_usage_exits_with_two() {
    let sandbox = Sandbox::with([("main.tf", OLD), ("schema.json", "[]")]);
    sandbox.run(&["--skip", "templatfile"]).exits(2).says("templatefile");
    sandbox.run(&["--write", "--check"]).exits(2);
    sandbox.run(&["--write", "-"]).exits(2);
    sandbox.run(&["absent"]).exits(2).says("absent");
    sandbox.run(&["--schema", "schema.json"]).exits(2).says("terraform providers schema -json");
    assert_eq!(sandbox.read("main.tf"), OLD);
}

#[test]
fn a_supplied_schema_tells_blocks_from_maps() {
    let main =
        "resource \"acme_box\" \"a\" {\n  lid = {\n    color = \"${1}\"\n  }\n\n  marks {\n    a = \"b\"\n  }\n}\n";
    let schema = r#"{"provider_schemas": {"registry.example/acme/acme": {"resource_schemas": {"acme_box": {"block": {
        "attributes": {"marks": {"type": ["map", "string"], "optional": true}},
        "block_types": {"lid": {"nesting_mode": "list", "block": {"attributes": {"color": {"type": "string"}}}}}
    }}}}}}"#;
    let sandbox = Sandbox::with([("main.tf", main), ("schema.json", schema)]);
    sandbox.run(&[]).exits(0).says("--schema");
    sandbox.run(&["--write", "--schema", "schema.json"]).exits(0);
    assert_has(&sandbox.read("main.tf"), "  lid {\n    color = 1\n  }\n\n  marks = {\n");
}

#[test]
fn colour_is_for_terminals_and_picks_out_the_changed_words() {
    let sandbox = Sandbox::with([("main.tf", OLD)]);
    assert!(!sandbox.run(&[]).stdout.contains('\x1b'));
    assert_has(&sandbox.run(&["--color", "always"]).stdout, "\x1b[7m\x1b[32mfloor(\x1b[0m");
    let forced = |no_color| {
        let variables = [("CLICOLOR_FORCE", "1"), ("NO_COLOR", no_color)];
        Run::from(sandbox.command(TFLIFT).envs(variables).output().unwrap()).stdout.contains('\x1b')
    };
    assert_eq!([forced(""), forced("1")], [true, false]);
}

#[test]
fn help_rules_and_completions_are_printed() {
    let sandbox = Sandbox::with([("main.tf", OLD)]);
    assert_has(&sandbox.run(&["--help"]).exits(0).stdout, "Examples:");
    assert_eq!(sandbox.run(&["--list-rules"]).exits(0).stdout.lines().count(), tflift::rules().count());
    assert_has(&sandbox.run(&["--explain", "integer-division"]).exits(0).stdout, "floor(var.nodes / 2) + 1");
    assert_has(&sandbox.run(&["--completions", "bash"]).exits(0).stdout, "--patch-dir");
}

#[test]
fn a_file_reaches_its_modules_templates_but_not_the_modules_below() {
    let main = "output \"a\" {\n  value = templatefile(\"${path.module}/files/a.tpl\", {})\n}\n";
    let sandbox = Sandbox::with([("main.tf", main), ("files/a.tpl", "${length(list(\"a\"))}"), ("files/main.tf", OLD)]);
    sandbox.run(&["--write", "--target", "1", "main.tf"]).exits(0);
    assert_eq!([sandbox.read("files/a.tpl"), sandbox.read("files/main.tf")], ["${length([\"a\"])}", OLD]);
}

#[test]
fn an_exclusion_holds_for_a_file_that_is_named_and_for_one_that_would_be_made() {
    let sandbox = Sandbox::with([("vendor/net/main.tf", OLD), ("app/main.tf", OLD)]);
    sandbox.run(&["--write", "--exclude", "vendor", "--exclude", "versions.tf", "vendor/net/main.tf", "app"]).exits(0);
    assert_eq!((sandbox.read("vendor/net/main.tf"), sandbox.tree().len()), (OLD.into(), 2));
    assert_has(&sandbox.read("app/main.tf"), "required_version");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_whose_name_is_not_utf_8_is_migrated() {
    let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"caf\xe9.tf");
    let sandbox = Sandbox::with([(name, OLD)]);
    sandbox.run(&["--write"]).exits(0);
    assert_eq!(sandbox.tree()["caf\u{fffd}.tf"], NEW.as_bytes());
}
