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
    assert_has(outcome.file("versions.tf"), "source  = \"datadog/datadog\"");
    assert!(!outcome.file("versions.tf").contains("homemade"));
    assert_eq!(outcome.findings, ["required-providers"]);
    assert_has(&outcome.notes.join("\n"), "terraform state replace-provider -- -/datadog datadog/datadog");
}

#[test]
fn a_partial_run_settles_what_only_0_11s_text_shows() {
    let main = r#"resource "homemade_thing" "a" {
  size = "${"010" + 1}"

  tags {
    name = "a"
  }
}

resource "random_id" "b" {
  lifecycle {
    ignore_changes = ["keep"]
  }
}
"#;
    let partial =
        migrate_with(&[("main.tf", main)], &options(|options| options.only.push("strip-interpolation".into())));
    let (stepped, direct) = (rerun(&partial, &Options::default()), migrate(main));
    assert_eq!((stepped.main(), &stepped.findings[..]), (direct.main(), &["implicit-conversions".to_owned()][..]));
    assert_has(direct.main(), "ignore_changes = [keepers]");
}

#[test]
fn a_caller_of_literals_that_was_left_behind_gets_a_finding() {
    let caller = "module \"app\" {\n  source = \"./app\"\n  debug  = true\n}\n";
    let app =
        format!("{NEWER}\nvariable \"debug\" {{}}\n\noutput \"flag\" {{\n  value = \"--debug=${{var.debug}}\"\n}}\n");
    assert_eq!(
        migrate_with(&[("main.tf", caller), ("app/main.tf", &app)], &Options::default()).findings,
        ["bare-bools"]
    );
}

#[test]
fn ignore_changes_keeps_names_that_only_a_newer_provider_has() {
    let json =
        r#"{"resource": {"aws_instance": {"a": {"lifecycle": {"ignore_changes": ["invented_later", "tags.Name"]}}}}}"#;
    let outcome = migrate_with(&[("main.tf.json", json), ("versions.tf", NEWER)], &Options::default());
    assert_eq!(outcome.file("main.tf.json"), json);

    let old = "resource \"aws_instance\" \"a\" {\n  ami = \"${var.ami}\"\n\n  lifecycle {\n    ignore_changes = [\"tags_all\", \"nonsense\"]\n  }\n}\n";
    assert_has(migrate(old).main(), "ignore_changes = [tags_all]");
}

#[test]
fn an_old_style_module_goes_with_callers_that_are_all_newer() {
    let root = format!("{NEWER}\nmodule \"child\" {{\n  source = \"./child\"\n  ports  = [80]\n}}\n");
    let child = format!("variable \"ports\" {{\n  type = \"list\"\n}}\n\n{OLD}");
    let files = [("main.tf", &*root), ("child/main.tf", &child), (".terraform.lock.hcl", "")];
    let locked = migrate_with(&files, &Options::default());
    assert_eq!(locked.file("child/main.tf"), format!("variable \"ports\" {{\n  type = list(any)\n}}\n\n{HALF}"));
    assert_eq!(locked.findings, [""; 0]);
    assert_eq!(migrate_with(&files[..2], &Options::default()).findings, ["integer-division"]);
}

#[test]
fn what_0_11_never_had_is_not_given_its_meaning() {
    let outcome = migrate(
        r#"resource "null_resource" "a" {
  triggers {
    edited = "${tonumber("7") / 2}"
    old    = "${7 / 2}"
  }
}
"#,
    );
    assert_has(outcome.main(), "edited = tonumber(\"7\") / 2\n    old    = floor(7 / 2)");
    assert_eq!(outcome.findings, ["integer-division"]);
}

#[test]
fn a_type_added_by_hand_cannot_keep_a_bools_text() {
    let main = "variable \"on\" {\n  type    = bool\n  default = true\n}\n\nresource \"null_resource\" \"a\" {\n  triggers {\n    a = \"${var.on}\"\n  }\n}\n";
    assert_eq!(migrate(main).findings, ["bare-bools"]);
}

#[test]
fn an_old_caller_gives_text_to_a_module_that_compares_it_with_text() {
    let root = "module \"web\" {\n  source = \"./web\"\n  port   = 80\n}\n\noutput \"plain\" {\n  value = \"${module.web.plain}\"\n}\n";
    let web = "variable \"port\" {}\n\noutput \"plain\" {\n  value = var.port == \"80\"\n}\n";
    assert_has(migrate_with(&[("main.tf", root), ("web/main.tf", web)], &Options::default()).main(), "port   = \"80\"");
}

#[test]
fn a_pin_that_is_too_old_stays_where_it_is_reported() {
    let main = "provider \"aws\" {\n  version = \"~> 1.60\"\n  region  = \"${var.region}\"\n}\n";
    assert_has(
        migrate_with(&[("main.tf", main)], &target(Target::V1)).file("main.tf"),
        "TODO(tflift): provider-versions",
    );
}

#[test]
fn a_rare_old_habit_casts_doubt_only_on_itself() {
    let modern: String = (0..40).map(|number| format!("  l{number} = var.n / 2\n")).collect();
    assert_eq!(migrate(&format!("{OLD}\nlocals {{\n{modern}}}\n")).findings, ["integer-division"]);
}
