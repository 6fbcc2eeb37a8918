//! A `default` recipe at an argument that is written, and may be null.

use super::*;

const PUBLIC: &str = "default \"aws_redshift_cluster\" {\n  argument = \"publicly_accessible\"\n  value = true\n}";

fn cluster(value: &str) -> String {
    resource("aws_redshift_cluster", &format!("publicly_accessible = {value}"))
}

fn clusters(ty: &str) -> String {
    resource("aws_redshift_cluster", "for_each = var.all\n\npublicly_accessible = each.value.public")
        + &format!("variable \"all\" {{\n  type = map(object({{ public = {ty}, other = optional(bool) }}))\n}}\n")
}

#[test]
fn a_value_that_is_never_shown_to_be_null_stays() {
    from_aws_2(PUBLIC, &(cluster("var.public") + &variable("public", "false"))).stays();
    from_aws_2(PUBLIC, &clusters("bool")).stays();
    from_aws_2(PUBLIC, &clusters("optional(bool, false)")).stays();
}

#[test]
fn a_value_that_is_tested_for_null_stays() {
    for value in ["var.public != null ? var.public : false", "var.off || var.public == null ? false : var.public"] {
        from_aws_2(PUBLIC, &(cluster(value) + &variable("public", "null"))).stays();
    }
}

#[test]
fn a_default_that_suits_only_a_new_resource_is_not_forced_on_one_that_exists() {
    let ignore = "\nignore \"aws_redshift_cluster\" {\n  when = old.publicly_accessible == null\n  argument = \"publicly_accessible\"\n}";
    from_aws_2(&format!("{PUBLIC}{ignore}"), &(cluster("var.public") + &variable("public", "null")))
        .reporting("where `publicly_accessible` is not given")
        .stays();
}

#[test]
fn null_gets_the_old_default() {
    from_aws_2(PUBLIC, &cluster("null")).gives(&cluster("true"));
    from_aws_2(PUBLIC, &(cluster("var.public") + &variable("public", "null")))
        .rewrites(&[("= var.public", "= coalesce(var.public, true)")]);
    from_aws_2(PUBLIC, &clusters("optional(bool)"))
        .rewrites(&[("each.value.public", "coalesce(each.value.public, true)")]);
}

#[test]
fn a_test_that_lets_null_through_is_no_test() {
    let value = "var.on || var.public != null ? var.public : false";
    from_aws_2(PUBLIC, &(cluster(value) + &variable("public", "null")))
        .rewrites(&[(value, &format!("coalesce({value}, true)"))]);
}

#[test]
fn an_empty_string_is_not_taken_for_null() {
    let recipe = "default \"aws_db_instance\" {\n  argument = \"engine\"\n  value = \"mysql\"\n}";
    from_aws_2(recipe, &(resource("aws_db_instance", "engine = var.engine") + &variable("engine", "null")))
        .rewrites(&[("= var.engine", "= var.engine == null ? \"mysql\" : var.engine")]);
}

#[test]
fn null_is_reported_if_the_old_release_is_unknown() {
    trial(UPGRADE, &[("aws-5", PUBLIC)], &(cluster("var.public") + &variable("public", "null")))
        .reports("write `coalesce(var.public, true)`");
}

#[test]
fn a_nested_block_in_an_override_file_gets_the_default_too() {
    let recipe = "default \"aws_launch_template\" {\n  in = \"network_interfaces\"\n  argument = \"delete_on_termination\"\n  value = false\n}";
    let text = |lines: &str| {
        let overriding = resource("aws_launch_template", &format!("network_interfaces {{\n{lines}\n}}"));
        format!("{}--- override.tf\n{overriding}", resource("aws_launch_template", "name = \"web\""))
    };
    from_aws_2(recipe, &text("  device_index = 0"))
        .gives(&text("  device_index          = 0\n  delete_on_termination = false"));
}

#[test]
fn a_condition_can_ask_for_another_type_in_the_tree() {
    let recipe =
        "ignore \"aws_instance\" {\n  when = tree_has(\"aws_volume_attachment\")\n  argument = \"volume_tags\"\n}";
    let instance = resource("aws_instance", "ami = 1");
    from_aws_2(recipe, &instance).stays();
    from_aws_2(recipe, &(instance + &resource("aws_volume_attachment", "force_detach = true")))
        .rewrites(&[("ami = 1", "ami = 1\n\n  lifecycle {\n    ignore_changes = [volume_tags]\n  }")]);
}
