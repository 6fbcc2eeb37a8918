//! `--modernize`, with the recipes that tflift comes with.

use super::*;
use crate::upgrade::{DEPRECATED, MODERNIZE};

const BUCKET: &str = "aws_s3_bucket";
const ROLE: &str = "aws_iam_role";

/// The text is for aws 6 already, so only `--modernize` has anything to do.
fn on_aws_6(pass: Pass, text: &str) -> Trial {
    let trial = newer(pass, &with_versions(text)).target(Target::V1).with(&[MODERNIZE.name]);
    trial.options(|options| (options.providers, options.modernize) = ("latest".parse().unwrap(), true))
}

fn with_versions(text: &str) -> String {
    format!("{text}--- versions.tf\n{}", versions(NEW_PIN))
}

fn versioned(enabled: &str) -> String {
    resource(BUCKET, &format!("bucket = \"b\"\n\nversioning {{\n  enabled = {enabled}\n}}"))
}

fn versioning(first: &str) -> String {
    let lines =
        format!("{first}bucket = aws_s3_bucket.a.id\n\nversioning_configuration {{\n  status = \"Enabled\"\n}}");
    resource(BUCKET, "bucket = \"b\"") + "\n" + &resource("aws_s3_bucket_versioning", &lines)
}

#[test]
fn without_the_option_deprecated_code_stays_and_has_no_finding() {
    for pass in [MODERNIZE, DEPRECATED] {
        on_aws_6(pass, &versioned("true")).options(|options| options.modernize = false).unchanged();
    }
}

#[test]
fn an_object_is_never_renamed_since_the_delete_could_come_last() {
    let object = resource("aws_s3_bucket_object", "bucket = \"b\"\nkey    = \"k\"");
    on_aws_6(DEPRECATED, &object).reports("can lose the object");
}

#[test]
fn a_lock_table_is_only_reported_since_two_runs_could_hold_different_locks() {
    let backend = "terraform {\n  backend \"s3\" {\n    dynamodb_table = \"locks\"\n  }\n}\n";
    on_aws_6(DEPRECATED, backend).reports("First add `use_lockfile = true`");
}

#[test]
fn a_setting_that_has_a_resource_already_gets_no_second_one() {
    let own = resource("aws_s3_bucket_versioning", "bucket = aws_s3_bucket.a.id").replace("\"a\"", "\"own\"");
    on_aws_6(DEPRECATED, &(versioned("true") + &own)).reports("unless there is one");
}

#[test]
fn a_switch_that_is_known_only_after_apply_cannot_become_a_count() {
    on_aws_6(DEPRECATED, &versioned("aws_ssm_parameter.on.value")).reports("deprecates `versioning`");
}

#[test]
fn ignoring_part_of_a_setting_holds_it_back() {
    let lines = "versioning {\n  enabled = true\n}\nlifecycle {\n  ignore_changes = [versioning[0].mfa_delete]\n}";
    on_aws_6(DEPRECATED, &resource(BUCKET, lines)).reports("deprecates `versioning`");
}

#[test]
fn a_private_acl_and_versioning_that_is_off_simply_go() {
    let before = versioned("false").replace("bucket = \"b\"", "bucket = \"b\"\n  acl    = \"private\"");
    on_aws_6(MODERNIZE, &before).gives(&with_versions(&resource(BUCKET, "bucket = \"b\"")));
}

#[test]
fn a_setting_becomes_a_resource_with_no_import_block_so_that_a_new_environment_applies() {
    on_aws_6(MODERNIZE, &versioned("true")).reporting("import it first").gives(&with_versions(&versioning("")));
}

#[test]
fn a_switch_from_a_variable_becomes_a_count() {
    let on = variable("on", "true");
    on_aws_6(MODERNIZE, &(on.clone() + &versioned("var.on")))
        .reporting("import it first")
        .gives(&with_versions(&(on + &versioning("count = var.on ? 1 : 0\n\n"))));
}

#[test]
fn an_acl_must_not_be_created_for_a_bucket_that_exists() {
    let acl = resource("aws_s3_bucket_acl", "bucket = aws_s3_bucket.a.id\nacl    = \"public-read\"");
    on_aws_6(MODERNIZE, &resource(BUCKET, "bucket = \"b\"\nacl    = \"public-read\""))
        .reporting("Never let the plan create it")
        .gives(&with_versions(&(resource(BUCKET, "bucket = \"b\"") + "\n" + &acl)));
}

#[test]
fn an_empty_list_of_policies_still_detaches_every_other() {
    let exclusive =
        resource("aws_iam_role_policy_attachments_exclusive", "role_name   = aws_iam_role.a.name\npolicy_arns = []");
    on_aws_6(MODERNIZE, &resource(ROLE, "name = \"r\"\n\nmanaged_policy_arns = []"))
        .reporting("import it first")
        .gives(&with_versions(&(resource(ROLE, "name = \"r\"") + "\n" + &exclusive)));
}

fn with_policies(for_each: &str) -> String {
    let content = "content {\n    name   = inline_policy.key\n    policy = inline_policy.value\n  }";
    resource(ROLE, &format!("name = \"r\"\n\ndynamic \"inline_policy\" {{\n  for_each = {for_each}\n  {content}\n}}"))
}

#[test]
fn policies_whose_names_are_known_only_after_apply_stay_inline() {
    on_aws_6(DEPRECATED, &with_policies("{ (aws_s3_bucket.b.id) = \"{}\" }")).reports("deprecates `inline_policy`");
}

#[test]
fn a_map_of_policies_becomes_one_resource_with_an_instance_for_each() {
    let map = variable("all", "{ logs = \"{}\" }");
    let each = "for_each = { for inline_policy_key, inline_policy in var.all : inline_policy_key => \
                { key = inline_policy_key, value = inline_policy } }\n\n\
                role   = aws_iam_role.a.name\nname   = each.value.key\npolicy = each.value.value";
    let names = "count = length(var.all) > 0 ? 1 : 0\n\nrole_name    = aws_iam_role.a.name\n\
                 policy_names = [for inline_policy_key, inline_policy in var.all : inline_policy_key]\n\n\
                 depends_on = [aws_iam_role_policy.a]";
    let resources = [
        resource(ROLE, "name = \"r\""),
        resource("aws_iam_role_policy", each),
        resource("aws_iam_role_policies_exclusive", names),
    ];
    on_aws_6(MODERNIZE, &(map.clone() + &with_policies("var.all")))
        .reporting("aws_iam_role_policy.a")
        .reporting("aws_iam_role_policies_exclusive.a")
        .gives(&with_versions(&(map + &resources.join("\n"))));
}

#[test]
fn the_name_of_a_region_is_read_as_its_region() {
    let text = format!("data \"aws_region\" \"a\" {{}}\n{}", output("data.aws_region.a.name"));
    on_aws_6(MODERNIZE, &text).rewrites("a.name", "a.region");
}
