use super::PASS;
use crate::Target;
use crate::rules::testing::{Trial, detected, newer, old};

const CALL: &str = "module \"a\" {\n  source  = \"x/y/z\"\n  version = \"1.0.0\"\n}\n";

fn download(module: &str) -> String {
    let manifest =
        r#"{"Modules": [{"Key": "a", "Source": "x/y/z", "Version": "1.0.0", "Dir": ".terraform/modules/a"}]}"#;
    format!("--- .terraform/modules/modules.json\n{manifest}\n--- .terraform/modules/a/main.tf\n{module}")
}

fn calling(module: &str) -> Trial {
    detected(PASS, &format!("{CALL}{}", download(module)))
}

fn settings(terraform: &str, aws: &str) -> String {
    let providers =
        format!("required_providers {{\n    aws = {{ source = \"hashicorp/aws\", version = \"{aws}\" }}\n  }}");
    format!("terraform {{\n  required_version = \"{terraform}\"\n  {providers}\n}}\n")
}

fn to_latest(trial: Trial) -> Trial {
    trial
        .target(Target::V1)
        .with(&["provider-upgrade"])
        .options(|options| options.providers = "latest".parse().unwrap())
}

#[test]
fn keeps_quiet_about_a_module_that_is_merely_old_in_style() {
    let module = "variable \"a\" {\n  type = \"string\"\n}\noutput \"a\" {\n  value = \"${list(var.a)}\"\n}";
    calling(module).with(&["strip-interpolation", "unquote-references", "list-and-map-calls"]).unchanged();
}

#[test]
fn takes_no_type_for_a_call() {
    calling("variable \"a\" {\n  type = map(list(string))\n}").target(Target::V1).unchanged();
}

#[test]
fn keeps_quiet_about_an_unseen_module_if_no_release_changes() {
    newer(PASS, CALL).target(Target::V1).unchanged();
    to_latest(newer(PASS, &(settings(">= 1.1", "~> 6.0") + CALL))).unchanged();
    newer(PASS, &(settings(">= 0.12", "~> 3.0") + CALL + "--- .terraform.lock.hcl\n")).target(Target::V1).unchanged();
}

#[test]
fn a_path_that_leads_nowhere_is_no_module_from_elsewhere() {
    old(PASS, "module \"a\" {\n  source = \"../gone\"\n}\n").unchanged();
}

#[test]
fn says_where_the_target_rejects_a_download() {
    calling("terraform {\n  required_version = \"< 0.12\"\n}").reports("in main.tf:2, `required_version` shuts");
    calling("variable \"a\" {\n  type = \"string\"\n}").target(Target::V1).reports("in main.tf:2, `type` is in quotes");
    calling("resource \"cloudflare_zone\" \"a\" {}").target(Target::V0_13).reports("has no `source`");
    calling("locals { a = 1, b = 2 }").reports("in main.tf:1, `locals { a = 1, b = 2 }` has to");
    calling("locals {").reports("cannot be read");
}

#[test]
fn shows_a_value_that_would_change() {
    calling("output \"a\" {\n  value = \"${7 / 2}\"\n}")
        .with(&["integer-division"])
        .reports("in main.tf:2, `value = \"${7 / 2}\"` has to become `value = \"${floor(7 / 2)}\"`");
}

#[test]
fn reports_each_unseen_source_and_version_once_and_without_its_password() {
    let by_git = "module \"g\" {\n  source = \"git::https://me:word@host/g.git?ref=v1\"\n}\n";
    let calls =
        [CALL, &CALL.replace("\"a\"", "\"b\""), &CALL.replace("\"a\"", "\"c\"").replace("1.0.0", "2.0.0"), by_git];
    old(PASS, &calls.concat())
        .reporting("x/y/z 1.0.0 has to support Terraform 0.12,")
        .reporting("x/y/z 2.0.0")
        .reports("git::https://host/g.git?ref=v1 has");
}

#[test]
fn a_second_run_adds_no_todo_for_a_part_of_what_the_first_asked() {
    let todo = "# TODO(tflift): downloaded-modules: x/y/z has to support both [id: 1.x+aws-6]\n";
    let tree = format!("{}{todo}{CALL}", settings(">= 0.13.1", "~> 6.0"));
    to_latest(newer(PASS, &tree)).reports("has to support both");
}

#[test]
fn a_todo_stays_until_a_run_has_tried_the_download_against_all_that_it_names() {
    let todo = "# TODO(tflift): downloaded-modules: x/y/z has to support aws 6 [id: aws-6]\n";
    let tree = |todo: &str| format!("{}{todo}{CALL}{}", settings(">= 1.1", "~> 6.0"), download("variable \"a\" {}\n"));
    newer(PASS, &tree(todo)).target(Target::V1).reports("has to support aws 6");
    to_latest(newer(PASS, &tree(todo))).gives(&tree(""));
}
