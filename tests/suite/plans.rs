//! `--plan`, from outside. What it makes of each kind of change is tested beside it, and real plans are the judge's.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::memory::assert_has;
use crate::sandbox::{Sandbox, TFLIFT};

const MAIN: &str = "module \"db\" {\n  source = \"../db\"\n}\n\noutput \"url\" {\n  value = module.db.url\n}\n";
const DB: &str = "resource \"acme_db\" \"main\" {\n  password = \"hunter2-new\"\n}\n";

/// As 0.12 writes it, with no mark on what is sensitive.
fn plan(before: Value, after: Value) -> String {
    let change = json!({ "actions": ["update"], "before": before, "after": after });
    let plan = json!({
        "format_version": "0.1",
        "resource_changes": [{ "address": "module.db.acme_db.main", "mode": "managed", "change": change }],
        "output_changes": { "url": { "actions": ["update"], "before": "hunter2@a", "after": "hunter2@b" } },
    });
    plan.to_string()
}

fn planned(before: Value, after: Value) -> Sandbox {
    Sandbox::with([("app/main.tf", MAIN), ("db/main.tf", DB), ("plan.json", &plan(before, after))])
}

fn with_new_password() -> Sandbox {
    planned(json!({ "password": "hunter2-old" }), json!({ "password": "hunter2-new" }))
}

#[test]
fn each_change_is_one_line_and_nothing_is_migrated() {
    let sandbox = with_new_password();
    let before = sandbox.tree();
    let run = sandbox.run(&["--plan", "plan.json", "app"]).exits(1);
    assert_eq!(
        run.stdout,
        "db/main.tf:2: module.db.acme_db.main: password changes\napp/main.tf:6: output.url: changes\n"
    );
    assert_eq!(run.stderr, "1 to update, 1 changed output\n");
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn every_format_shows_the_changes_and_none_a_value() {
    for format in ["diff", "json", "sarif", "github", "markdown"] {
        let run = with_new_password().run(&["--plan", "plan.json", "--format", format, "app"]).exits(1);
        ["db/main.tf", "password changes", "output.url"].into_iter().for_each(|text| assert_has(&run.stdout, text));
        assert!(!(run.stdout + &run.stderr).contains("hunter2"), "{format}");
    }
}

#[test]
fn sarif_describes_the_rule_of_a_change() {
    let run = with_new_password().run(&["--plan", "plan.json", "--format", "sarif", "app"]);
    let run = &serde_json::from_str::<Value>(&run.stdout).unwrap()["runs"][0];
    assert!(
        run["tool"]["driver"]["rules"].as_array().unwrap().iter().any(|rule| rule["id"] == run["results"][0]["ruleId"])
    );
}

/// A runbook of the first release reads the exit status, and looks for `"changes_only_the_state":true`.
#[test]
fn a_harmless_update_passes_but_is_not_for_a_runbook_to_apply() {
    let sandbox = planned(json!({ "timeouts": null }), json!({ "timeouts": { "create": "5m" } }));
    let plan = sandbox.read("plan.json").replace("\"hunter2@a\"", "\"80\"").replace("\"hunter2@b\"", "80");
    let run = sandbox.pipe(&plan, TFLIFT, &["--plan", "-", "--format", "json", "app"]).exits(0);
    let expected = json!({
        "changes_only_the_state": false, "harmless_updates": 1, "moves": 0, "imports": 0, "forgotten": 0,
        "changed_outputs": ["output.url"],
    });
    assert_eq!(run.records()[0]["plan"], expected);
}

#[test]
fn a_changed_output_alone_needs_a_person() {
    let run = planned(json!({}), json!({})).run(&["--plan", "plan.json", "--format", "json", "app"]).exits(1);
    assert_eq!(run.records()[0]["findings"][0]["rule"], "plan-output");
}

#[test]
fn the_wrong_file_or_folder_is_an_error_that_says_what_to_give() {
    let sandbox = with_new_password();
    std::fs::write(sandbox.path("binary.plan"), b"PK\x03\x04\xff\xfe").unwrap();
    sandbox.run(&["--plan", "binary.plan", "app"]).exits(2).says("terraform show -json");
    sandbox.run(&["--plan", "plan.json"]).exits(2).says("holds no root module");
    sandbox.run(&["--plan", "plan.json", "app", "db"]).exits(2).says("one PATH");
    sandbox.run(&["--plan", "plan.json", "--write", "app"]).exits(2);
}

#[test]
fn a_wrappers_lines_around_the_plan_are_passed_over() {
    let sandbox = with_new_password();
    let printed =
        format!("[command]/bin/terraform show -json plan\r\n{}\r\n::debug::exitcode: 0\r\n", sandbox.read("plan.json"));
    assert_has(&sandbox.pipe(&printed, TFLIFT, &["--plan", "-", "app"]).exits(1).stdout, "password changes");
}
