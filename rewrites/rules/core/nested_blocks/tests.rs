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
fn takes_braces_for_a_map_if_no_argument_could_have_one_of_their_keys() {
    old(PASS, &resource("acme_box", "marks { Team = 1 }")).rewrites("marks {", "marks = {");
}

#[test]
fn takes_braces_for_a_block_if_they_repeat_or_hold_a_list() {
    old(PASS, &resource("acme_box", "disk = {}; disk = {}")).rewrites(" = {", " {");
    old(PASS, &resource("acme_box", "disk = { zones = [] }")).rewrites("disk = {", "disk {");
}

#[test]
fn reports_braces_that_could_be_either() {
    old(PASS, &resource("acme_box", "disk = { size = 1 }")).reports("`disk`");
}

#[test]
fn writes_blocks_for_maps_in_brackets_that_no_schema_describes() {
    old_with_values(&resource("acme_box", "disk = [{ size = 1 }]; disk = [{ size = 2 }]"))
        .gives(&resource("acme_box", "disk { size = 1 }; disk { size = 2 }"));
}
