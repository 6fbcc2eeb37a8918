//! The comments that users store in their files. Every later release must read these texts alike.

use pretty_assertions::assert_eq;
use tflift::Options;

use crate::memory::{assert_has, migrate, migrate_with, options, rerun};
use crate::sandbox::WITH_FINDING;

#[test]
fn a_finding_is_written_above_its_line_and_reported_once_on_every_run() {
    let first = migrate(WITH_FINDING);
    assert_has(first.main(), "{\n  # TODO(tflift): unicode-text: `length` counted bytes");
    assert_eq!(rerun(&first, &Options::default()).findings, ["unicode-text"]);
}

#[test]
fn deleting_the_todo_ends_the_finding() {
    let first = migrate(WITH_FINDING);
    let kept: Vec<&str> = first.main().lines().filter(|line| !line.contains("TODO")).collect();
    let files = [("main.tf", kept.join("\n")), ("versions.tf", first.file("versions.tf").into())];
    let files = files.each_ref().map(|(name, text)| (*name, text.as_str()));
    assert_eq!(migrate_with(&files, &Options::default()).findings, [""; 0]);
}

#[test]
fn a_stored_todo_is_reported_whatever_its_rule_and_words() {
    let main = "locals {\n  # TODO(tflift): some-other-rule: look at this\n  a = upper(\"b\")\n}\n";
    let outcome = migrate(main);
    assert_eq!((outcome.main(), &outcome.findings[..]), (main, &["some-other-rule".to_owned()][..]));
}

#[test]
fn no_todos_reports_without_writing() {
    let outcome = migrate_with(&[("main.tf", WITH_FINDING)], &options(|options| options.no_todos = true));
    assert_eq!(outcome.main(), "output \"size\" {\n  value = length(\"Zürich\")\n}\n");
    assert_eq!(outcome.findings, ["unicode-text"]);
}

#[test]
fn an_ignore_comment_keeps_its_rules_off_the_item_below_only() {
    let outcome = migrate(
        r#"locals {
  # tflift-ignore: integer-division, strip-interpolation because the fraction is wanted
  a = "${7 / 2}"
  b = "${7 / 2}"
}

// tflift-ignore: unicode-text
output "size" {
  value = "${length("Zürich")}"
}
"#,
    );
    assert_has(outcome.main(), "  a = \"${7 / 2}\"\n  b = floor(7 / 2)\n");
    assert_eq!(outcome.findings, [""; 0]);
}

#[test]
fn a_misspelt_rule_in_an_ignore_comment_is_pointed_out() {
    let outcome = migrate("locals {\n  # tflift-ignore: integer-divison\n  a = \"${7 / 2}\"\n}\n");
    assert_has(&outcome.notes[0], "`integer-divison`, which is not a rule");
}

#[test]
fn json_in_a_tf_file_keeps_its_comments() {
    let outcome = migrate(r#"{"//": "above", "output": {"a": {"//": "inside\nagain", "value": "b"}}}"#);
    assert_has(outcome.main(), "# above\n\noutput \"a\" {\n  # inside\n  # again\n  value = \"b\"\n}\n");
}

#[test]
fn a_todo_stands_only_for_the_finding_whose_id_it_has() {
    let pinned = |id: &str| {
        let todo = format!("# TODO(tflift): provider-versions: in our own words [id: {id}]");
        format!("{todo}\nprovider \"aws\" {{\n  version = \"~> 1.60\"\n}}\n")
    };
    assert_eq!(migrate(&pinned("aws")).findings, ["provider-versions"]);
    assert_eq!(migrate(&pinned("google")).findings, ["provider-versions"; 2]);
}
