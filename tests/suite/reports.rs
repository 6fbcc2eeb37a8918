//! The formats for programs and for pull requests.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::memory::assert_has;
use crate::sandbox::{Sandbox, WITH_FINDING};

#[test]
fn a_json_record_has_the_documented_shape() {
    let sandbox = Sandbox::with([("app/main.tf", WITH_FINDING), ("app/bad/main.tf", "}")]);
    let mut record = sandbox.run(&["--format", "json", "app"]).exits(2).records().remove(0);
    assert_has(record["findings"][0]["message"].take().as_str().unwrap(), "counted bytes");
    assert_has(record["errors"][0]["message"].take().as_str().unwrap(), "cannot parse");
    let expected = json!({
        "version": 1, "status": "errors", "path": "app", "written": false, "patch": null,
        "files": [
            { "path": "app/main.tf", "created": false, "rules": { "strip-interpolation": 1 } },
            { "path": "app/versions.tf", "created": true, "rules": { "required-version": 1 } },
        ],
        "findings": [{
            "rule": "unicode-text", "path": "app/main.tf", "line": 2, "column": 14,
            "subject": "output.size", "message": null, "suggestion": null,
        }],
        "errors": [{ "path": "app/bad/main.tf", "line": 1, "column": 1, "message": null }],
        "notes": [],
    });
    assert_eq!(record, expected);
}

#[test]
fn an_assumed_place_is_counted_in_the_summary_and_listed_in_json_unless_nothing_is_assumed() {
    let main = "variable \"debug\" {}\n\noutput \"options\" {\n  value = \"--debug=${var.debug}\"\n}\n";
    let sandbox = Sandbox::with([("main.tf", main)]);
    sandbox.run(&[]).exits(0).says("1 place rests on an assumption");
    let record = sandbox.run(&["--format", "json"]).exits(0).says("1 place rests on an assumption").records().remove(0);
    let place =
        json!({ "assumption": "plain-values", "path": "main.tf", "line": 1, "column": 1, "subject": "var.debug" });
    assert_eq!(record["assumed"], json!([place]));
    let record = sandbox.run(&["--format", "json", "--assume-nothing"]).exits(1).records().remove(0);
    assert_eq!((&record["assumed"], &record["findings"][0]["rule"]), (&Value::Null, &json!("outside-values")));
}

#[test]
fn after_writing_a_finding_has_the_line_that_it_is_on_now() {
    let sandbox = Sandbox::with([("main.tf", WITH_FINDING)]);
    let record = sandbox.run(&["--write", "--format", "json"]).exits(1).records().remove(0);
    assert_eq!(record["findings"][0]["line"], 4);
    assert_has(sandbox.read("main.tf").lines().nth(3).unwrap(), "value = length(");
}

#[test]
fn sarif_locates_each_finding_by_uri() {
    let sandbox = Sandbox::with([("my app/main.tf", WITH_FINDING)]);
    let log: Value = serde_json::from_str(&sandbox.run(&["--format", "sarif"]).exits(1).stdout).unwrap();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    let location = json!({
        "artifactLocation": { "uri": "my%20app/main.tf" },
        "region": { "startLine": 2, "startColumn": 14 },
    });
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(result["locations"][0]["physicalLocation"], location);
    assert!(run["tool"]["driver"]["rules"].as_array().unwrap().iter().any(|rule| rule["id"] == result["ruleId"]));
}

#[cfg(unix)]
#[test]
fn a_name_cannot_start_a_github_command() {
    let sandbox = Sandbox::with([("a,b:100%\n::error::x/main.tf", WITH_FINDING)]);
    let annotations = sandbox.run(&["--format", "github"]).exits(1).stdout;
    let start =
        "::warning file=a%2Cb%3A100%25%0A%3A%3Aerror%3A%3Ax/main.tf,line=2,col=14,title=tflift%3A unicode-text::";
    assert!(annotations.starts_with(start), "{annotations}");
    assert_eq!(annotations.lines().count(), 1);
}

#[test]
fn markdown_lists_rules_and_findings_and_keeps_names_as_code() {
    let sandbox = Sandbox::with([("`@team`/main.tf", WITH_FINDING)]);
    let description = sandbox.run(&["--format", "markdown"]).exits(1).stdout;
    assert_has(&description, "| `strip-interpolation` | 1 |");
    assert_has(&description, "- [ ] `` `@team`/main.tf:2 `` `output.size` (`unicode-text`): ");
}

#[test]
fn no_report_quotes_a_tfvars_file() {
    let variable = "variable \"token\" {\n  type = \"string\"\n}\n";
    let sandbox = Sandbox::with([
        ("found/main.tf", variable),
        ("found/terraform.tfvars", "token = \"hunter2e\u{301}\"\n"),
        ("broken/main.tf", variable),
        ("broken/terraform.tfvars", "token = \"hunter2\" hunter2 \"\n"),
    ]);
    for format in ["json", "sarif", "github", "markdown"] {
        let run = sandbox.run(&["--format", format]).exits(2).says("unicode-text");
        assert_has(&run.stdout, "found/terraform.tfvars");
        assert!(!run.stdout.contains("hunter2") && !run.stderr.contains("hunter2"), "{run:?}");
    }
}

#[test]
fn a_state_command_is_quoted_for_the_shell() {
    let sandbox = Sandbox::with([("main.tf", "resource \"null_resource\" \"1; rm x\" {}\n")]);
    sandbox.run(&[]).exits(1).says("terraform state mv 'null_resource.1; rm x' null_resource._1__rm_x");
}

#[test]
fn every_format_carries_a_state_command() {
    let sandbox = Sandbox::with([("main.tf", "provider \"datadog\" {\n  api_key = \"${var.key}\"\n}\n")]);
    for format in ["json", "sarif", "github", "markdown"] {
        assert_has(
            &sandbox.run(&["--target", "1", "--format", format]).exits(0).stdout,
            "terraform state replace-provider",
        );
    }
}

#[test]
fn two_invalid_names_get_two_new_ones() {
    let sandbox =
        Sandbox::with([("main.tf", "resource \"null_resource\" \"a.b\" {}\nresource \"null_resource\" \"a b\" {}\n")]);
    sandbox.run(&["--write"]).exits(1).says("null_resource.a.b null_resource.a_b\n").says("null_resource.a_b_\n");
}

#[test]
fn each_sarif_rule_has_the_texts_that_github_requires() {
    let run = Sandbox::with([("main.tf", WITH_FINDING)]).run(&["--format", "sarif"]);
    let log: Value = serde_json::from_str(&run.stdout).unwrap();
    let rules = log["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap();
    let length = |rule: &Value, part: &str| rule[part]["text"].as_str().unwrap().chars().count();
    for part in ["shortDescription", "fullDescription", "help"] {
        assert!(rules.iter().all(|rule| (1..=1024).contains(&length(rule, part))), "{part}");
    }
    assert!(rules.iter().any(|rule| length(rule, "fullDescription") > length(rule, "shortDescription")));
}

#[test]
fn no_control_code_in_the_files_reaches_a_terminal() {
    let named = "resource \"null_resource\" \"1\u{9b}2J\" {} # \u{9d}0;title\u{7}\n";
    let sandbox = Sandbox::with([("found/main.tf", named), ("broken/main.tf", "locals { \u{9b}2J }\n")]);
    for format in ["diff", "json", "sarif", "github", "markdown"] {
        let run = sandbox.run(&["--color", "always", "--format", format]).exits(2).says("invalid-names");
        assert!(!(run.stdout + &run.stderr).contains(['\u{9b}', '\u{9d}', '\u{7}']), "{format}");
    }
    assert!(!sandbox.run(&["--schema", "\u{9b}2J"]).exits(2).stderr.contains('\u{9b}'));
}

#[test]
fn a_note_has_its_rule_and_line_is_shown_once_and_can_be_ignored() {
    let root = "terraform {\n  backend \"s3\" {\n    lock_table = \"locks\"\n  }\n}\n";
    let ignoring = root.replace("terraform {\n", "terraform {\n  colour = \"red\"\n  # tflift-ignore: backends\n");
    let sandbox = Sandbox::with([("a/main.tf", root), ("b/main.tf", root), ("c/main.tf", &ignoring)]);
    let run =
        sandbox.run(&["--target", "1", "--format", "json", "a", "b", "c"]).says(" --> a/main.tf:2, b/main.tf:2\n");
    assert_eq!(run.stderr.matches("note[backends]: the backend's settings changed").count(), 1);
    let note = &run.records()[0]["notes"][0];
    assert_eq!((note["rule"].as_str(), note["line"].as_u64()), (Some("backends"), Some(2)));
    assert_eq!(sandbox.run(&["--target", "1", "--format", "markdown"]).stdout.matches("settings changed").count(), 1);
}
