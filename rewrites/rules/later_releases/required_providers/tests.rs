use super::PASS;
use crate::Target;
use crate::rules::testing::{Trial, newer};

const ZONE: &str = "resource \"cloudflare_zone\" \"site\" {}";
const VPC: &str = "resource \"aws_vpc\" \"main\" {}";
const REPLACE_CLOUDFLARE: &str = "replace-provider -- -/cloudflare cloudflare/cloudflare";

fn for_0_13(text: &str) -> Trial {
    newer(PASS, text).target(Target::V0_13)
}

/// An entry of `required_providers` with these lines.
fn entry(name: &str, lines: &[&str]) -> String {
    format!("    {name} = {{\n      {}\n    }}", lines.join("\n      "))
}

fn settings(floor: &str, entries: &str) -> String {
    format!("terraform {{\n  required_version = \">= {floor}\"\n\n  required_providers {{\n{entries}\n  }}\n}}")
}

fn with_versions(text: &str, floor: &str, entries: &str) -> String {
    format!("{text}\n--- versions.tf\n{}", settings(floor, entries))
}

#[test]
fn declares_nothing_for_target_0_12() {
    newer(PASS, ZONE).unchanged();
}

#[test]
fn declares_nothing_in_a_fragment() {
    for_0_13(ZONE).options(|options| options.fragment = true).unchanged();
}

#[test]
fn declares_no_hashicorp_provider_in_code_that_needs_nothing_else() {
    for_0_13(VPC).unchanged();
}

#[test]
fn declares_nothing_for_the_provider_inside_terraform() {
    for_0_13("data \"terraform_remote_state\" \"net\" {}").unchanged();
}

#[test]
fn keeps_a_source_that_is_declared() {
    for_0_13(&with_versions(ZONE, "0.13", &entry("cloudflare", &["source = \"fork/cloudflare\""]))).unchanged();
}

#[test]
fn accepts_an_unknown_provider_in_code_that_has_run_on_0_13() {
    for_0_13("terraform { required_version = \">= 0.13\" }\nresource \"homemade_thing\" \"a\" {}").unchanged();
}

#[test]
fn declares_nothing_in_a_module_that_a_root_on_0_13_already_runs() {
    let child =
        format!("terraform {{ required_version = \">= 0.12\" }}\n{VPC}\nresource \"homemade_thing\" \"a\" {{}}");
    for_0_13(&format!("module \"a\" {{ source = \"./a\" }}\n--- .terraform.lock.hcl\n# locks\n--- a/main.tf\n{child}"))
        .unchanged();
}

#[test]
fn keeps_a_version_in_its_block_until_a_person_has_raised_it() {
    for_0_13("provider \"aws\" {\n  version = \"~> 1.60\"\n}").unchanged();
}

#[test]
fn keeps_an_empty_alias_block_for_target_0_13() {
    for_0_13(&passing_west("provider \"aws\" {\n  alias = \"west\"\n}")).unchanged();
}

#[test]
fn keeps_an_empty_alias_block_that_the_call_does_not_fill() {
    let text = "module \"copy\" { source = \"./copy\" }\n--- copy/main.tf\nprovider \"aws\" {\n  alias = \"west\"\n}";
    newer(PASS, text).target(Target::V1).unchanged();
}

#[test]
fn declares_a_source_and_gives_the_command_for_the_state() {
    let declared = entry("cloudflare", &["source = \"cloudflare/cloudflare\""]);
    for_0_13(ZONE).noting(REPLACE_CLOUDFLARE).gives(&with_versions(ZONE, "0.13", &declared));
}

#[test]
fn moves_the_versions_of_all_blocks_into_one_constraint() {
    let text = "provider \"aws\" {\n  version = \"~> 2.7\"\n}\n\nprovider \"aws\" {\n  alias   = \"west\"\n  version = \"!= 2.9.0\"\n}";
    let declared = entry("aws", &["source  = \"hashicorp/aws\"", "version = \"~> 2.7, != 2.9.0\""]);
    for_0_13(text).gives(&with_versions("provider \"aws\" {\n  alias = \"west\"\n}", "0.13", &declared));
}

#[test]
fn turns_a_bare_constraint_into_an_entry_with_a_source() {
    let declared = entry("aws", &["source  = \"hashicorp/aws\"", "version = \"~> 2.7\""]);
    for_0_13(&with_versions(VPC, "0.12", "    aws = \"~> 2.7\"")).gives(&with_versions(VPC, "0.13", &declared));
}

#[test]
fn gives_a_called_module_the_source_that_its_caller_declares() {
    let fork = entry("cloudflare", &["source = \"fork/cloudflare\""]);
    let text = format!("{}\nmodule \"dns\" {{ source = \"./dns\" }}\n--- dns/main.tf\n{ZONE}", settings("0.13", &fork));
    for_0_13(&text).gives(&format!("{text}\n--- dns/versions.tf\n{}", settings("0.13", &fork)));
}

#[test]
fn gives_a_caller_the_source_that_a_module_below_it_declares() {
    let fork = settings("0.13", &entry("cloudflare", &["source = \"fork/cloudflare\""]));
    let text = format!(
        "{ZONE}\nmodule \"a\" {{ source = \"./a\" }}\n--- a/main.tf\nmodule \"b\" {{ source = \"./b\" }}\n--- a/b/main.tf\n{fork}"
    );
    for_0_13(&text).noting("-/cloudflare fork/cloudflare").gives(&format!("{text}\n--- versions.tf\n{fork}"));
}

#[test]
fn keeps_the_hashicorp_address_that_later_code_has_been_using() {
    let child = "terraform { required_version = \">= 1.0\" }\nresource \"github_team\" \"a\" {}";
    for_0_13(child).unchanged();
    for_0_13(&format!("provider \"github\" {{}}\nmodule \"a\" {{ source = \"./a\" }}\n--- a/main.tf\n{child}"))
        .unchanged();
}

fn passing_west(child: &str) -> String {
    format!(
        "module \"copy\" {{\n  source    = \"./copy\"\n  providers = {{ aws.west = aws }}\n}}\n--- copy/main.tf\n{child}\n\n{VPC}"
    )
}

#[test]
fn turns_an_empty_alias_block_into_configuration_aliases_for_target_1() {
    let block = "provider \"aws\" {\n  alias = \"west\"\n}";
    let declared = entry("aws", &["source                = \"hashicorp/aws\"", "configuration_aliases = [aws.west]"]);
    let without = passing_west(block).replace(&format!("{block}\n\n"), "");
    newer(PASS, &passing_west(block))
        .target(Target::V1)
        .gives(&format!("{without}\n--- copy/versions.tf\n{}", settings("0.15", &declared)));
}

#[test]
fn reports_a_provider_whose_home_is_unknown() {
    for_0_13("resource \"homemade_thing\" \"a\" {}").reports("hashicorp/homemade");
}
