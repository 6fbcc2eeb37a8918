//! Values whose meaning shows only outside one configuration's plan, where the judge cannot look.

use pretty_assertions::assert_eq;
use tflift::Options;

use crate::memory::{assert_has, migrate, migrate_with};

#[test]
fn a_bare_bool_that_a_remote_state_exposes_keeps_its_text() {
    let main = "variable \"open\" {\n  default = true\n}\n\noutput \"open\" {\n  value = \"${var.open}\"\n}\n";
    assert_has(migrate(main).main(), "default = true");
    assert_has(migrate(&format!("terraform {{\n  backend \"s3\" {{}}\n}}\n\n{main}")).main(), "default = \"1\"");
}

#[test]
fn a_secret_is_not_copied_to_another_tfvars_file() {
    let files = [
        ("main.tf", "variable \"database\" {\n  type = \"map\"\n}\n"),
        ("terraform.tfvars", "database = {\n  password = \"hunter2\"\n}\n"),
        ("site.auto.tfvars", "database = {\n  region = \"north\"\n}\n"),
    ];
    let outcome = migrate_with(&files, &Options::default());
    assert!(!outcome.file("site.auto.tfvars").contains("hunter2"));
    assert_has(outcome.main(), "merge(var.database, var.database_site)");
}

#[test]
fn a_map_of_strings_gets_no_nested_dynamic_blocks() {
    let outcome = migrate(
        r#"resource "null_resource" "rule" {
  count = 2
}

resource "aws_s3_bucket" "logs" {
  lifecycle_rule = ["${null_resource.rule.*.triggers}"]
}
"#,
    );
    assert_eq!(outcome.main().matches("dynamic").count(), 1, "{}", outcome.main());
}

#[test]
fn what_only_some_releases_get_wrong_is_reported() {
    let findings = |value: &str| migrate(&format!("output \"a\" {{\n  value = \"${{{value}}}\"\n}}\n")).findings;
    assert_eq!(findings(r#"slice(formatlist("%s:%s", flatten(var.a), flatten(var.b)), 0, 2)"#), ["formatlist"]);
    assert_eq!(findings(r#"slice(formatlist("%s!", split(",", var.text)), 0, 2)"#), [""; 0]);
    let main = "locals {\n  erase = \"a\\b\"\n  json  = \"${jsonencode(local.erase)}\"\n}\n";
    assert_eq!(migrate(main).findings, ["jsonencode"]);
}

#[test]
fn values_flow_through_a_source_that_is_rewritten() {
    let root = "module \"app\" {\n  source = \"app/\"\n  debug  = true\n}\n\noutput \"flags\" {\n  value = [\"${module.app.flags}\"]\n}\n";
    let app = "variable \"debug\" {}\n\noutput \"flags\" {\n  value = [\"--debug=${var.debug}\"]\n}\n";
    let outcome = migrate_with(&[("main.tf", root), ("app/main.tf", app)], &Options::default());
    assert_has(outcome.main(), "source = \"./app/\"\n  debug  = \"1\"");
    assert_has(outcome.main(), "value = module.app.flags\n");
}
