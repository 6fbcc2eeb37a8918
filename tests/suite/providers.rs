//! `--providers` over several runs, and what its findings advise.

use crate::sandbox::Sandbox;

/// A root on Terraform 1.x. An empty `pin` leaves the provider's release unknown.
fn root(provider: &str, pin: &str, code: &str) -> Sandbox {
    let version = if pin.is_empty() { String::new() } else { format!(", version = \"{pin}\"") };
    let versions = format!(
        "terraform {{\n  required_version = \">= 1.5\"\n  required_providers {{\n    \
         {provider} = {{ source = \"hashicorp/{provider}\"{version} }}\n  }}\n}}\n"
    );
    Sandbox::with([("versions.tf", versions.as_str()), ("main.tf", code)])
}

fn findings(sandbox: &Sandbox) -> String {
    let records = sandbox.run(&["--providers", "latest", "--format", "json", "."]).records();
    let all = records.iter().flat_map(|record| record["findings"].as_array().unwrap());
    all.map(|finding| format!("{}\n", finding["message"].as_str().unwrap())).collect()
}

#[test]
fn a_second_run_does_not_index_the_set_that_the_first_left_to_a_person() {
    let sandbox = Sandbox::with([(
        "main.tf",
        r#"resource "aws_acm_certificate" "shop" {
  domain_name               = "shop.example"
  subject_alternative_names = ["www.shop.example"]
  validation_method         = "DNS"
}

output "by_index" {
  value = "${lookup(aws_acm_certificate.shop.domain_validation_options[1], "resource_record_name")}"
}

output "by_call" {
  value = "${element(aws_acm_certificate.shop.domain_validation_options, 1)}"
}
"#,
    )]);
    sandbox.run(&["--write", "--providers", "latest", "."]).exits(1);
    let once = sandbox.tree();
    sandbox.run(&["--write", "--providers", "latest", "."]);
    assert_eq!(sandbox.tree(), once);
    assert!(!sandbox.read("main.tf").contains("tolist(aws_acm"));
}

#[test]
fn the_todo_of_one_step_does_not_hide_a_finding_of_the_next() {
    let cluster = r#"provider "azurerm" {
  features {}
}

resource "azurerm_kubernetes_cluster" "shop" {
  name                = "shop"
  location            = "westeurope"
  resource_group_name = "shop"
  dns_prefix          = "shop"

  default_node_pool {
    name    = "pool"
    vm_size = "Standard_D2_v2"
  }

  identity {
    type = "SystemAssigned"
  }
}
"#;
    let sandbox = root("azurerm", "~> 2.0", cluster);
    sandbox.run(&["--write", "--providers", "azurerm=3", "."]).exits(1);
    sandbox.run(&["--write", "--providers", "azurerm=4", "."]).exits(1);
    assert!(sandbox.read("main.tf").contains("node_os_upgrade_channel"));
}

const LOG_GROUP: &str = r#"resource "aws_cloudwatch_log_group" "till" {
  count = 1
}

output "arn" {
  value = aws_cloudwatch_log_group.till[0].arn
}
"#;

#[test]
fn advice_keeps_the_index_of_a_counted_resource() {
    assert!(findings(&root("aws", "", LOG_GROUP)).contains("${aws_cloudwatch_log_group.till[0].arn}:*"));
}

#[test]
fn a_type_that_only_later_releases_have_settles_the_old_release() {
    let newer = "resource \"aws_vpc_security_group_egress_rule\" \"out\" {\n  security_group_id = \"sg-1\"\n  ip_protocol = \"-1\"\n}\n";
    assert_eq!(findings(&root("aws", "", &format!("{LOG_GROUP}{newer}"))), "");
}

#[test]
fn advice_names_no_argument_that_a_later_release_renamed() {
    let account = r#"resource "azurerm_storage_account" "files" {
  name                     = "files"
  resource_group_name      = "files"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
}
"#;
    let said = findings(&root("azurerm", "", account));
    assert!(said.contains("pin that release") && !said.contains("write `allow_blob_public_access"), "{said}");
}

#[test]
fn one_note_names_the_types_whose_upgrade_was_never_planned() {
    let code = "resource \"aws_vpc\" \"main\" {}\n\nresource \"aws_macie2_account\" \"main\" {}\n";
    root("aws", "~> 4.0", code).run(&["--providers", "latest", "."]).says("part of the plan: aws_macie2_account\n");
}

#[test]
fn a_change_of_a_minor_release_reaches_only_code_that_is_held_before_it() {
    let replaces = |pin: &str| {
        let text = format!(
            "terraform {{\n  required_version = \">= 1.0\"\n  required_providers {{\n    aws = {{ version = \"{pin}\" }}\n  }}\n}}\n\
             resource \"aws_instance\" \"a\" {{\n  user_data = \"reboot\"\n}}\n"
        );
        Sandbox::with([("main.tf", text)])
            .run(&["--providers", "latest"])
            .stdout
            .contains("user_data_replace_on_change")
    };
    assert_eq!(["~> 4.2.0", "~> 4.1.0"].map(replaces), [false, true]);
}
