//! Current code must come back from the whole pipeline as it is, with no finding, on every target. It requires 1.5,
//! so the rules that keep 0.11's meaning skip it. The near misses of each rule are beside that rule.

use pretty_assertions::assert_eq;
use tflift::Target;

use crate::memory::{migrate_with, target};

#[track_caller]
fn unchanged(providers: &str, main: &str) {
    let settings =
        format!("terraform {{\n  required_version = \">= 1.5\"\n  required_providers {{\n{providers}\n  }}\n}}\n");
    for release in [Target::V0_12, Target::V0_13, Target::V1] {
        let outcome = migrate_with(&[("main.tf", main), ("versions.tf", &settings)], &target(release));
        assert_eq!((outcome.main(), outcome.file("versions.tf")), (main, settings.as_str()));
        assert_eq!(outcome.findings, [""; 0]);
    }
}

#[test]
fn constructs_that_0_11_never_had() {
    unchanged(
        "",
        r#"variable "sites" {
  type     = map(object({ name = string, ports = optional(list(number), [80]) }))
  nullable = false
  validation {
    condition     = alltrue([for site in values(var.sites) : length(site.name) > 0])
    error_message = "Names must not be empty."
  }
}
moved {
  from = terraform_data.old
  to   = terraform_data.site["a"]
}
import {
  to = terraform_data.site["a"]
  id = "a"
}
resource "terraform_data" "site" {
  for_each = { for key, site in var.sites : key => site if site.name != "" }
  input    = provider::terraform::encode_tfvars({ (each.key) = each.value.ports[*] })
  lifecycle {
    replace_triggered_by = [terraform_data.other]
  }
}
output "text" {
  value = <<-EOT
    %{~ for site in var.sites ~}
    ${site.name} $${kept} $$ ${max([1, 2]...)}
    %{~ endfor ~}
  EOT
}
"#,
    );
}

#[test]
fn what_meant_something_else_in_0_11() {
    unchanged(
        "",
        r#"variable "on" {
  default = true
}
locals {
  zones = ["a", "b"]
  pairs = [local.zones, ["c"]]
  text  = "${var.on} ${7 / 2} ${var.on == "true"} ${jsonencode([1, true])} ${path.module}"
  mode  = 0644
  name  = coalesce("", "")
}
"#,
    );
}

#[test]
fn a_list_that_was_a_block_in_an_older_release_of_its_provider() {
    let main = "resource \"helm_release\" \"a\" {\n  set = [{ name = \"a\", value = \"b\" }]\n}\n";
    for version in ["~> 3.0", "~> 9.0"] {
        unchanged(&format!("helm = {{ source = \"hashicorp/helm\", version = \"{version}\" }}"), main);
    }
}

#[test]
fn a_block_in_a_release_that_is_newer_than_every_schema() {
    unchanged(
        "kubernetes = { source = \"hashicorp/kubernetes\", version = \"~> 9.0\" }",
        "resource \"kubernetes_service\" \"a\" {\n  spec {\n    selector {\n      app = \"a\"\n    }\n  }\n}\n",
    );
}

#[test]
fn one_policy_for_each_of_several_buckets() {
    unchanged(
        "aws = { source = \"hashicorp/aws\" }",
        "resource \"aws_s3_bucket_policy\" \"a\" {\n  for_each = var.buckets\n  bucket   = each.key\n}\n",
    );
}

#[test]
fn addresses_and_expressions_that_are_meant_to_fail() {
    unchanged(
        "",
        r#"resource "terraform_data" "single" {
  input = try(terraform_data.many.id, "none")
  lifecycle {
    replace_triggered_by = [terraform_data.many.id]
  }
}
resource "terraform_data" "many" {
  count = 2
  input = [for terraform_data in var.things : terraform_data.single[0]]
}
moved {
  from = terraform_data.single[0]
  to   = terraform_data.single
}
"#,
    );
}

#[test]
fn numbers_beside_a_switch() {
    unchanged(
        "",
        r#"variable "backup" {
  type    = object({ enabled = bool, copies = number, days = optional(number) })
  default = { enabled = false, copies = 1 }
}
output "room" {
  value = var.backup.copies * var.backup.days
}
"#,
    );
}

#[test]
fn quoted_text_that_its_comment_explains() {
    unchanged("", "locals {\n  role = \"a\"\n  hint = \"local.role\" # Only a reminder that local.role is used.\n}\n");
}

#[cfg(unix)]
#[test]
fn a_linked_file_that_is_right_for_one_of_its_modules() {
    let output = "output \"name\" {\n  value = random_pet.node.id\n}\n";
    let sandbox = crate::sandbox::Sandbox::with([
        ("counted/main.tf", "resource \"random_pet\" \"node\" {\n  count = 2\n}\n"),
        ("counted/output.tf", output),
        ("single/main.tf", "resource \"random_pet\" \"node\" {}\n"),
    ]);
    sandbox.link("single/output.tf", "../counted/output.tf");
    sandbox.run(&["--write", "--no-todos"]).exits(1).says("give those a copy");
    assert_eq!(sandbox.read("single/output.tf"), output);
}
