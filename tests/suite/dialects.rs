//! Whose meaning the text is given, and partial runs.

use pretty_assertions::assert_eq;
use tflift::{Options, Origin, Target};

use crate::memory::{assert_has, migrate, migrate_with, options, rerun, target};
use crate::sandbox::{NEW, OLD};

const NEWER: &str = "terraform {\n  required_version = \">= 0.13\"\n}\n";
const HALF: &str = "output \"half\" {\n  value = 7 / 2\n}\n";

#[test]
fn a_constraint_or_a_lock_file_marks_newer_code() {
    for marker in [("versions.tf", NEWER), (".terraform.lock.hcl", "")] {
        let outcome = migrate_with(&[("main.tf", OLD), marker], &Options::default());
        assert_eq!((outcome.main(), outcome.findings.len()), (HALF, 0));
    }
}

#[test]
fn from_overrules_the_evidence() {
    let from = |origin| options(|options| options.from = origin);
    assert_eq!(migrate_with(&[("main.tf", OLD)], &from(Origin::V0_12)).main(), HALF);
    assert_eq!(migrate_with(&[("main.tf", OLD), ("versions.tf", NEWER)], &from(Origin::V0_11)).main(), NEW);
}

#[test]
fn mixed_evidence_is_reported_where_the_readings_differ() {
    let outcome = migrate(&format!("{OLD}\nlocals {{\n  name = upper(\"a\")\n}}\n"));
    assert_has(outcome.main(), "value = 7 / 2");
    assert_eq!(outcome.findings, ["integer-division"]);
}

#[test]
fn a_module_that_0_12_rejects_was_last_run_by_0_11() {
    let half_migrated = "resource \"null_resource\" \"a\" {\n  triggers {\n    name = upper(\"a\")\n  }\n}\n";
    assert_eq!(migrate_with(&[("main.tf", OLD), ("other.tf", half_migrated)], &Options::default()).main(), NEW);
}

#[test]
fn a_partial_run_and_then_a_full_one_keep_the_meaning() {
    for rule in tflift::rules() {
        let partial = migrate_with(&[("main.tf", OLD)], &options(|options| options.only.push(rule.name().into())));
        assert_eq!(rerun(&partial, &Options::default()).main(), NEW, "{}", rule.name());
    }
}

#[test]
fn skipping_a_rule_that_keeps_the_meaning_leaves_a_finding() {
    let partial = migrate_with(&[("main.tf", OLD)], &options(|options| options.skip.push("integer-division".into())));
    assert_has(partial.main(), "value = 7 / 2");
    assert_eq!(rerun(&partial, &Options::default()).findings, ["integer-division"]);
}

#[test]
fn a_provider_that_moved_gets_its_source_and_a_state_command() {
    let main = "provider \"datadog\" {\n  api_key = \"${var.key}\"\n}\n\nprovider \"homemade\" {}\n";
    let outcome = migrate_with(&[("main.tf", main)], &target(Target::V1));
    assert_has(outcome.file("versions.tf"), "source = \"datadog/datadog\"");
    assert!(!outcome.file("versions.tf").contains("homemade"));
    assert_eq!(outcome.findings, ["required-providers"]);
    assert_has(&outcome.notes[0], "terraform state replace-provider -- -/datadog datadog/datadog");
}
