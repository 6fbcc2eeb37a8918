use super::PASS;
use crate::Target;
use crate::rules::testing::{detected, newer, old};

const NULL: &str = "resource \"null_resource\" \"a\" {}";
const VPC: &str = "resource \"aws_vpc\" \"a\" {}";
const CONFIGURED: &str = "provider \"aws\" {\n  region = \"eu-west-1\"\n}";
/// aws 6 is the first to lack `vpc`.
const EIP: &str = "resource \"aws_eip\" \"a\" {\n  vpc = true\n}";

fn versions(folder: &str, entry: &str) -> String {
    format!(
        "\n--- {folder}versions.tf\nterraform {{\n  required_version = \">= 0.12\"\n\n  required_providers {{\n    {entry}\n  }}\n}}"
    )
}

#[track_caller]
fn pins(text: &str, entry: &str) {
    old(PASS, text).gives(&format!("{text}{}", versions("", entry)));
}

fn calling(child: &str) -> String {
    format!("module \"a\" {{ source = \"./a\" }}\n--- a/main.tf\n{child}")
}

fn with_version(constraint: &str) -> String {
    format!("provider \"aws\" {{\n  version = \"{constraint}\"\n}}")
}

#[test]
fn keeps_a_provider_that_has_a_bound() {
    old(PASS, &with_version("~> 2.20")).unchanged();
    old(PASS, &with_version("< 4")).unchanged();
}

#[test]
fn keeps_a_root_whose_called_module_holds_the_provider() {
    old(PASS, &calling(&with_version("~> 2.20"))).unchanged();
}

#[test]
fn keeps_plain_literals_that_show_no_sign_of_0_11() {
    detected(PASS, NULL).unchanged();
}

#[test]
fn keeps_a_root_with_a_lock_file() {
    old(PASS, &format!("{CONFIGURED}\n--- .terraform.lock.hcl\n# locks")).unchanged();
}

#[test]
fn keeps_a_fragment() {
    old(PASS, NULL).options(|options| options.fragment = true).unchanged();
}

#[test]
fn keeps_newer_code_that_stays_on_its_terraform() {
    newer(PASS, &format!("{CONFIGURED}\n{EIP}")).unchanged();
    newer(PASS, &format!("{}{CONFIGURED}\n{EIP}", requiring("1.3"))).target(Target::V1).unchanged();
}

fn requiring(release: &str) -> String {
    format!("terraform {{\n  required_version = \">= {release}\"\n}}\n")
}

#[test]
fn reports_a_newer_root_only_if_a_major_release_changes_its_types() {
    let for_1 = |code: &str| newer(PASS, &format!("{}{CONFIGURED}\n{code}", requiring("0.12"))).target(Target::V1);
    for_1("data \"aws_caller_identity\" \"a\" {}").unchanged();
    for_1(EIP).reports("installs the newest release of aws");
}

#[test]
fn pins_the_release_that_is_installed() {
    for (file, pin) in [
        ("linux_amd64/terraform-provider-aws_v1.60.0_x4", "~> 1.60"),
        ("windows_amd64/terraform-provider-aws_v2.3.0_x4.exe", "~> 2.7"),
    ] {
        pins(&format!("{VPC}\n--- .terraform/plugins/{file}\nbinary"), &format!("aws = \"{pin}\""));
    }
}

#[test]
fn only_notes_a_provider_whose_releases_are_unknown() {
    old(PASS, "resource \"homemade_thing\" \"a\" {}").noting("newest release of homemade").unchanged();
}

#[test]
fn only_notes_a_floor_that_0_11_could_not_have_met() {
    old(PASS, &with_version(">= 3.10")).noting("newest release of aws").unchanged();
}

#[test]
fn pins_a_provider_that_has_no_block() {
    pins(NULL, "null = \"~> 2.1\"");
}

#[test]
fn pins_the_providers_of_called_modules_in_the_root_alone() {
    pins(&calling(VPC), "aws = \"~> 2.7\"");
}

#[test]
fn pins_a_root_of_literals_whose_called_module_was_migrated() {
    let text = calling(&format!("{VPC}\noutput \"id\" {{ value = \"${{aws_vpc.a.id}}\" }}"));
    let after = text.replace("\"${aws_vpc.a.id}\"", "aws_vpc.a.id") + &versions("", "aws = \"~> 2.7\"");
    detected(PASS, &text).with(&["strip-interpolation"]).gives(&after);
}

#[test]
fn gives_the_source_too_from_0_13_on() {
    let entry = "null = {\n      source  = \"hashicorp/null\"\n      version = \"~> 2.1\"\n    }";
    old(PASS, NULL).target(Target::V1).gives(&format!("{NULL}{}", versions("", entry).replace("0.12", "1.0")));
}

#[test]
fn adds_a_limit_to_a_floor() {
    old(PASS, &with_version(">= 1.60")).gives(&with_version(">= 1.60, < 3.0"));
}

#[test]
fn allows_both_majors_that_0_11_and_0_12_can_run_unless_the_code_shows_one() {
    let record = |argument: &str| format!("resource \"cloudflare_record\" \"a\" {{\n  {argument} = \"a\"\n}}");
    pins(&record("name"), "cloudflare = \">= 1.0, < 3.0\"");
    pins(&record("domain"), "cloudflare = \"~> 1.0\"");
    pins(&record("zone_id"), "cloudflare = \"~> 2.0\"");
}

#[test]
fn allows_the_next_major_too_if_the_provider_block_is_written_for_it() {
    pins("provider \"azurerm\" {}", "azurerm = \"~> 1.27\"");
    pins("provider \"azurerm\" {\n  features {}\n}", "azurerm = \">= 1.27, < 3.0\"");
}

#[test]
fn bounds_a_called_module_below_the_major_that_dropped_an_argument() {
    let text = calling(EIP);
    old(PASS, &text).gives(&format!("{text}{}{}", versions("", "aws = \"~> 2.7\""), versions("a/", "aws = \"< 6.0\"")));
}

#[test]
fn bounds_a_called_module_below_the_major_that_dropped_a_type_or_an_attribute() {
    let read = "resource \"aws_eip\" \"a\" {}\noutput \"a\" { value = aws_eip.a.vpc }";
    for (code, bound) in [("data \"aws_subnet_ids\" \"a\" {}", "aws = \"< 5.0\""), (read, "aws = \"< 6.0\"")] {
        let text = calling(code);
        old(PASS, &text).gives(&format!("{text}{}{}", versions("", "aws = \"~> 2.7\""), versions("a/", bound)));
    }
}

#[test]
fn reports_instead_of_assuming_the_release() {
    old(PASS, NULL).assuming_nothing().reports("which release of null");
}

#[test]
fn pins_what_an_old_state_shows_also_after_the_code_was_migrated() {
    let state =
        r#"{"version": 3, "modules": [{"path": ["root", "a"], "resources": {"random_pet.a": {"primary": {}}}}]}"#;
    let text = format!("module \"a\" {{ source = \"acme/a/aws\" }}\n--- a.tfstate\n{state}");
    let settings = "terraform {\n  required_providers {\n    random = \"~> 2.1\"\n  }\n}";
    newer(PASS, &text).gives(&format!("{text}\n--- versions.tf\n{settings}"));
}

#[test]
fn reports_code_that_no_release_for_0_11_accepts() {
    old(PASS, "resource \"aws_s3_bucket_versioning\" \"a\" {}").reports("`aws_s3_bucket_versioning` is not in aws 2");
}
