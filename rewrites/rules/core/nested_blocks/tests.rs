use super::PASS;
use crate::rules::testing::{Trial, newer, old};

/// A resource with these lines, which the tests separate with `;`.
fn resource(kind: &str, lines: &str) -> String {
    format!("resource \"{kind}\" \"a\" {{\n  {}\n}}\n", lines.replace("; ", "\n  ").replace(';', "\n"))
}

/// `nested-blocks` looks at values once their `"${...}"` is gone.
fn old_with_values(text: &str) -> Trial {
    old(PASS, text).with(&["strip-interpolation"])
}

#[test]
fn keeps_blocks_and_maps_that_are_spelled_right() {
    old(PASS, &resource("aws_instance", "tags = {}; root_block_device {}")).unchanged();
}

#[test]
fn keeps_the_lifecycle_of_a_module_call() {
    newer(PASS, "module \"a\" {\n  source = \"./a\"\n  lifecycle {}\n}\n").unchanged();
}

#[test]
fn keeps_an_empty_list_for_an_attribute_that_takes_blocks_since_it_means_no_rules() {
    old(PASS, &resource("aws_security_group", "ingress = []")).unchanged();
}

#[test]
fn keeps_a_computed_list_for_such_an_attribute_in_newer_code() {
    newer(PASS, &resource("aws_security_group", "ingress = var.rules")).unchanged();
}

#[test]
fn keeps_newer_code_that_no_schema_describes() {
    newer(PASS, &resource("acme_box", "disk = [{ size = 1 }]; tags {}")).unchanged();
}

/// The settings of a module that takes one provider from a registry.
fn requiring(provider: &str, version: &str) -> String {
    format!(
        "terraform {{\n  required_providers {{\n    {provider} = {{ source = \"acme/{provider}\", version = \"{version}\" }}\n  }}\n}}\n"
    )
}

#[test]
fn keeps_blocks_that_one_of_the_allowed_releases_takes() {
    let container = resource("docker_container", "labels { label = 1 }; labels { label = 2 }");
    for version in ["~> 2.23", "~> 2.11.0", ">= 2.0", ""] {
        newer(PASS, &(container.clone() + &requiring("docker", version))).unchanged();
    }
}

#[test]
fn keeps_an_argument_that_a_release_with_no_schema_may_take() {
    let rule = resource("cloudflare_page_rule", "actions = { ssl = \"full\" }");
    newer(PASS, &(rule.clone() + &requiring("cloudflare", ">= 2.0"))).unchanged();
    newer(PASS, &(rule + &requiring("cloudflare", "~> 2.0"))).rewrites("actions = {", "actions {");
}

#[test]
fn keeps_json_which_spells_blocks_and_maps_alike() {
    let json = |resource: &str| format!("--- main.tf.json\n{{\"resource\": {resource}}}\n");
    old(PASS, &json(r#"{"acme_box": {"a": {"disk": {"size": "1"}}}}"#)).unchanged();
    old(PASS, &json(r#"{"aws_instance": {"a": {"ebs_block_device": [{"device_name": "b"}]}}}"#)).unchanged();
    old(PASS, &json(r#"{"aws_instance": {"a": {"ebs_block_device": []}}}"#)).unchanged();
}

#[test]
fn mends_newer_code_that_every_release_rejects() {
    newer(PASS, &(resource("aws_instance", "tags {}") + &requiring("aws", ">= 3"))).rewrites("tags {", "tags = {");
}

#[test]
fn gives_a_map_its_equals_sign() {
    old(PASS, &resource("aws_instance", "tags {}")).rewrites("tags {", "tags = {");
    old(PASS, "locals {\n  sizes {}\n}\n").rewrites("sizes {", "sizes = {");
}

#[test]
fn takes_the_equals_sign_from_a_block() {
    old(PASS, &resource("aws_instance", "lifecycle = {}")).rewrites(" = {", " {");
    old(PASS, "locals = {}\n").rewrites(" = {", " {");
}

#[test]
fn writes_a_list_of_maps_as_blocks_with_their_comments() {
    let list = "ebs_block_device = [;   # Logs;   { volume_size = 1 },;   { volume_size = 2 },; ]";
    let blocks = "# Logs; ebs_block_device { volume_size = 1 }; ebs_block_device { volume_size = 2 }";
    old(PASS, &resource("aws_instance", list)).gives(&resource("aws_instance", blocks));
}

#[test]
fn removes_an_empty_list_of_blocks() {
    old(PASS, &resource("aws_instance", "ami = \"a\"; ebs_block_device = []"))
        .rewrites("  ebs_block_device = []\n", "");
}

#[test]
fn writes_a_dynamic_block_that_reads_optional_arguments_with_a_fallback() {
    let variable = "variable \"credits\" { type = \"list\" }\n";
    let dynamic = "dynamic \"credit_specification\" {;   for_each = var.credits;;   content {;     \
                   cpu_credits = lookup(credit_specification.value, \"cpu_credits\", null);   }; }";
    old_with_values(&(resource("aws_instance", "credit_specification = \"${var.credits}\"") + variable))
        .gives(&(resource("aws_instance", dynamic) + variable));
}

#[test]
fn writes_a_plain_block_for_a_reference_to_one_map() {
    let local = "locals { disk = { volume_size = 8 } }\n";
    let block = "root_block_device {;   volume_size = local.disk.volume_size; }";
    for value in ["\"${local.disk}\"", "[\"${local.disk}\"]"] {
        old_with_values(&(resource("aws_instance", &format!("root_block_device = {value}")) + local))
            .gives(&(resource("aws_instance", block) + local));
    }
}

#[test]
fn does_not_repeat_a_computed_map_for_each_argument() {
    let local = "locals { disk = { volume_size = 8 } }\n";
    let dynamic = "dynamic \"root_block_device\" {;   for_each = [merge(local.disk)];;   content {;     \
                   volume_size = root_block_device.value.volume_size;   }; }";
    old_with_values(&(resource("aws_instance", "root_block_device = \"${merge(local.disk)}\"") + local))
        .gives(&(resource("aws_instance", dynamic) + local));
}

#[test]
fn takes_braces_for_a_map_if_no_argument_could_have_one_of_their_keys() {
    old(PASS, &resource("acme_box", "marks { Team = 1 }")).rewrites("marks {", "marks = {");
}

#[test]
fn takes_braces_for_a_block_if_they_repeat_or_hold_a_list() {
    old(PASS, &resource("acme_box", "disk = {}; disk = {}")).rewrites(" = {", " {");
    old(PASS, &resource("acme_box", "disk = { zones = [] }")).rewrites("disk = {", "disk {");
}

#[test]
fn lists_braces_that_could_be_either_in_one_note() {
    old(PASS, &resource("acme_box", "net { id = 1 }; disk = { size = 1 }"))
        .noting("`disk` of acme_box, `net` of acme_box")
        .unchanged();
}

#[test]
fn goes_by_a_name_or_by_brackets_only_on_an_assumption() {
    let unknown = resource("acme_box", "disk = [{ size = 1 }]; tags { team = 1 }");
    old(PASS, &unknown).assuming_nothing().noting("`disk` of acme_box, `tags` of acme_box").unchanged();
    old(PASS, &unknown)
        .assuming(&[crate::Assumption::UsualForms; 2])
        .gives(&resource("acme_box", "disk { size = 1 }; tags = { team = 1 }"));
}

#[test]
fn learns_from_another_resource_of_the_same_type() {
    let other = resource("acme_box", "marks = { Team = 1 }").replace("\"a\"", "\"b\"");
    old(PASS, &(resource("acme_box", "marks { team = 1 }") + &other)).rewrites("marks {", "marks = {");
}

#[test]
fn reports_a_computed_list_of_maps_that_no_schema_describes() {
    let given = |default: &str| {
        resource("acme_box", "disk = \"${var.disks}\"") + &format!("variable \"disks\" {{ default = {default} }}\n")
    };
    old(PASS, &given("[\"ssd\"]")).unchanged();
    old(PASS, &given("{ size = 1 }")).unchanged();
    newer(PASS, &given("[{ size = 1 }]")).unchanged();
    old(PASS, &given("[{ size = 1 }]")).reports("`disk` of acme_box is given a list of maps");
}

#[test]
fn writes_blocks_for_maps_in_brackets_that_no_schema_describes() {
    old_with_values(&resource("acme_box", "disk = [{ size = 1 }]; disk = [{ size = 2 }]"))
        .gives(&resource("acme_box", "disk { size = 1 }; disk { size = 2 }"));
}
