use super::*;
use crate::upgrade::conformity::PASS;

/// Only the comparison with the schema runs, so the pin stays.
fn check(recipes: &str, text: &str) -> Trial {
    trial(PASS, &[("aws-5", recipes)], &format!("{text}--- versions.tf\n{}", versions(OLD_PIN)))
}

#[test]
fn what_the_target_accepts_has_no_finding() {
    let body = "count = 1\nacl   = \"private\"\n\nversioning {\n  enabled = true\n}\n\nlifecycle {\n  ignore_changes = [tags[\"a\"]]\n}";
    check("", &(resource("aws_s3_bucket", body) + &output("aws_s3_bucket.a[*].versioning[0].enabled"))).unchanged();
}

#[test]
fn what_no_schema_has_may_be_newer_than_them_all() {
    let text = resource("aws_vpc", "made_tomorrow = 1") + &resource("aws_made_tomorrow", "");
    trial(PASS, &[], &(text + &versions(NEW_PIN))).unchanged();
}

#[test]
fn a_type_or_an_argument_that_is_gone_is_reported() {
    check("", &resource("aws_simpledb_domain", "name = \"n\"")).reports("aws 6: aws_simpledb_domain is gone");
    check("", &resource("aws_eip", "vpc = true")).reports("`vpc` of aws_eip is gone");
    check("", "provider \"aws\" {\n  alias                  = \"a\"\n  skip_get_ec2_platforms = true\n}\n")
        .reports("of the aws provider is gone");
}

#[test]
fn dynamic_blocks_and_ignored_changes_are_looked_into() {
    let body = "listener_arn = \"l\"\n\naction {\n  type = \"t\"\n}\n\ndynamic \"condition\" {\n  for_each = var.all\n  content {\n    field = condition.key\n  }\n}";
    check("", &resource("aws_lb_listener_rule", body)).reports("`condition.field` of aws_lb_listener_rule is gone");
    check("", &resource("aws_eip", "lifecycle {\n  ignore_changes = [vpc]\n}"))
        .reports("name what replaces it in `ignore_changes`");
}

#[test]
fn a_new_requirement_is_reported_and_an_old_one_is_not() {
    check("", &resource("aws_rds_cluster", "port = 1")).reports("aws_rds_cluster now requires `engine`");
    check("", &resource("aws_db_instance", "port = 1")).unchanged();
}

#[test]
fn an_argument_that_became_read_only_or_another_type_is_reported() {
    check("", &resource("aws_route", "route_table_id = \"r\"\ninstance_id    = \"i\"")).reports("is now read-only");
    let group = |value| {
        resource(
            "aws_elasticache_replication_group",
            &format!(
                "description          = \"d\"\nreplication_group_id = \"r\"\n\nauto_minor_version_upgrade = {value}"
            ),
        )
    };
    check("", &group("true")).unchanged();
    check("", &group("[true]")).reports("now takes a string");
}

#[test]
fn a_read_of_what_is_gone_is_found_behind_a_splat_and_a_loop() {
    let eips = |value| resource("aws_eip", "count = 2") + &output(value);
    check("", &eips("aws_eip.a.*.vpc")).reports("`vpc` of aws_eip is gone; read");
    check("", &eips("[for eip in aws_eip.a : eip.vpc]")).reports("`vpc` of aws_eip is gone; read");
}

#[test]
fn a_list_that_became_a_set_is_reported_where_order_matters() {
    let text = |value: &str| {
        resource("aws_acm_certificate", "")
            + &output(&value.replace('X', "aws_acm_certificate.a.subject_alternative_names"))
    };
    check("", &text("sort(X)")).unchanged();
    check("", &text("X[0]")).reports("has no index");
    check("", &text("join(\",\", X)")).reports("may come in another order");
}

#[test]
fn a_read_that_a_recipe_did_not_replace_with_the_argument_is_still_reported() {
    let recipe = r#"
reference "aws_acm_certificate" {
  attribute = "subject_alternative_names"
  read      = top.subject_alternative_names
  only      = "indexed"
}"#;
    let certificate = resource("aws_acm_certificate", "subject_alternative_names = local.names");
    let text = certificate + &output("join(\",\", aws_acm_certificate.a.subject_alternative_names)");
    check(recipe, &text).reports("may come in another order");
}

#[test]
fn a_number_that_became_a_string_is_reported_where_it_is_compared() {
    let text = |value: &str| {
        resource("aws_lb_target_group", "") + &output(&value.replace('X', "aws_lb_target_group.a.deregistration_delay"))
    };
    check("", &text("X + 1")).unchanged();
    check("", &text("X == 300")).reports("`tonumber(...)` keeps the old value");
}

#[test]
fn a_recipe_that_reports_replaces_the_finding_of_the_schema() {
    let recipe = "report \"aws_eip\" {\n  argument = \"vpc\"\n  when = old.vpc\n  message = \"Write domain.\"\n}";
    check(recipe, &resource("aws_eip", "vpc = true")).unchanged();
    check(recipe, &resource("aws_eip", "vpc = false")).reports("is gone");
    from_aws_2(recipe, &resource("aws_eip", "vpc = true")).reporting("aws 5: Write domain.").stays();
    from_aws_2(recipe, &(resource("aws_eip", "vpc = var.vpc") + &variable("vpc", "false"))).stays();
}

#[test]
fn a_replacement_has_a_rule_of_its_own() {
    let recipes = [("aws-5", "report \"aws_eip\" {\n  level = \"replaces\"\n  message = \"It is replaced.\"\n}")];
    let text = |pin| resource("aws_eip", "") + &versions(pin);
    trial(super::super::REPLACEMENT, &recipes, &text(NEW_PIN)).unchanged();
    trial(super::super::REPLACEMENT, &recipes, &text(OLD_PIN)).reports("aws 5: It is replaced.");
}

#[test]
fn the_todo_of_an_earlier_run_stands_for_a_recipe_that_is_void_by_now() {
    let recipes =
        [("aws-5", "report \"aws_rds_cluster\" {\n  when = old.engine == null\n  message = \"Write engine.\"\n}")];
    let text = resource("aws_rds_cluster", "port = 1") + &versions(NEW_PIN);
    trial(PASS, &recipes, &text).reports("now requires `engine`");
    let marked = |id: &str| format!("# TODO(tflift): provider-upgrade: aws 5: Write engine. [id: {id}]\n{text}");
    trial(PASS, &recipes, &marked("test-0")).unchanged();
    trial(PASS, &recipes, &marked("another-change")).reports("now requires `engine`");
}

#[test]
fn an_attribute_that_another_object_may_give_is_not_gone() {
    let merged = |name: &str| resource("aws_eip", "") + &output(&format!("merge(aws_eip.a, var.more).{name}"));
    check("", &merged("owner")).unchanged();
    check("", &merged("vpc")).reports("`vpc` of aws_eip is gone");
}
