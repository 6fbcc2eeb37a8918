use super::*;
use crate::Origin;

const ID: &[(&str, &str)] =
    &[("aws-5", "reference \"aws_db_instance\" {\n  attribute = \"id\"\n  read = new.identifier\n}")];

fn database() -> String {
    resource("aws_db_instance", "port = 1") + &output("aws_db_instance.a.id")
}

fn locked(version: &str) -> String {
    format!(
        "--- .terraform.lock.hcl\nprovider \"registry.terraform.io/hashicorp/aws\" {{\n  version = \"{version}\"\n}}\n"
    )
}

#[test]
fn without_the_option_nothing_moves() {
    trial(UPGRADE, ID, &(database() + &versions(OLD_PIN)))
        .options(|options| options.providers = Default::default())
        .unchanged();
}

#[test]
fn code_that_allows_the_newest_release_and_needs_no_change_keeps_its_pin() {
    trial(UPGRADE, ID, &(resource("aws_vpc", "cidr_block = \"c\"") + &versions("version = \">= 2.0\""))).unchanged();
    trial(UPGRADE, ID, &(database() + &versions("version = \">= 6.28\""))).unchanged();
}

#[test]
fn a_fork_and_an_unknown_provider_keep_their_pins() {
    let fork = versions(OLD_PIN).replace("hashicorp/", "example/");
    trial(UPGRADE, ID, &(database() + &fork)).noting("stay as they are: aws").unchanged();
    trial(UPGRADE, ID, &resource("vault_policy", "name = \"n\"")).noting("stay as they are: vault").unchanged();
}

#[test]
fn a_provider_is_never_taken_back() {
    let trial = trial(UPGRADE, ID, &(database() + &versions(NEW_PIN)));
    trial.options(|options| options.providers = "aws=4".parse().unwrap()).noting("aws stays on 6").unchanged();
}

#[test]
fn a_major_between_gets_only_the_recipes_up_to_it() {
    let trial = trial(UPGRADE, ID, &(database() + &versions(OLD_PIN)));
    trial
        .options(|options| options.providers = "aws=4".parse().unwrap())
        .noting("aws from 2 to 4")
        .rewrites("~> 2.0", "~> 4.0");
}

#[test]
fn the_lock_file_tells_the_old_release_and_is_left_to_init() {
    let text = |version| database() + &versions("version = \">= 2.0\"") + &locked(version);
    trial(UPGRADE, ID, &text("5.31.0")).noting("upgraded providers: aws from 5 to 6").rewrites(">= 2.0", "~> 6.0");
    trial(UPGRADE, ID, &text("4.67.0"))
        .noting("aws from 4 to 6")
        .rewrites_each(&[(">= 2.0", "~> 6.0"), ("a.id", "a.identifier")]);
}

#[test]
fn code_for_0_11_ran_with_the_last_release_for_it() {
    let text = database() + &versions("version = \">= 1.0.0\"");
    let trial = trial(UPGRADE, ID, &text).options(|options| options.from = Origin::V0_11);
    trial.noting("aws from 2 to 6").rewrites_each(&[(">= 1.0.0", "~> 6.0"), ("a.id", "a.identifier")]);
}

#[test]
fn a_form_that_the_target_refuses_is_rewritten_though_the_pin_was_raised_first() {
    let recipes = [("aws-5", "rename \"aws_db_instance\" {\n  names = { name = \"db_name\" }\n}")];
    trial(UPGRADE, &recipes, &(resource("aws_db_instance", "name = \"n\"") + &versions(NEW_PIN)))
        .rewrites("name = ", "db_name = ");
}

#[test]
fn a_root_gets_the_provider_block_that_the_target_requires() {
    let recipes = [("azurerm-2", "default \"provider\" {\n  block = \"features\"\n}")];
    let pin = |pin| versions(pin).replace("aws", "azurerm");
    let group = resource("azurerm_resource_group", "name = \"n\"");
    trial(UPGRADE, &recipes, &(group.clone() + &pin("version = \"~> 1.44\"")))
        .noting("azurerm from 1 to 4")
        .gives(&(group + &pin("version = \"~> 4.0\"") + "--- versions.tf\nprovider \"azurerm\" {\n  features {}\n}\n"));
}

#[test]
fn a_provider_that_is_newer_than_0_11_code_gets_a_pin() {
    let source = "source  = \"hashicorp/cloudinit\"";
    let text = "data \"cloudinit_config\" \"a\" {}\n".to_owned()
        + &versions("").replace("aws", "cloudinit").replace("      \n", "");
    let trial = trial(UPGRADE, ID, &text).options(|options| options.from = Origin::V0_11);
    trial.rewrites(source, &format!("{source}\n      version = \"~> 2.0\""));
}

#[test]
fn newer_code_did_not_run_with_a_release_that_only_0_11_can_start() {
    let recipe = ID[0].1;
    trial(UPGRADE, &[("aws-2", recipe)], &database()).unchanged();
    trial(UPGRADE, &[("aws-3", recipe)], &database()).reports("no pin or lock file");
}

#[test]
fn half_migrated_code_last_ran_with_0_11() {
    let text = database().replace("port = 1", "port = var.port\n\n  tags {\n    a = \"${var.a}\"\n  }");
    let expected = text.replace("a.id", "a.identifier").replace("tags {", "tags = {");
    trial(UPGRADE, ID, &text).options(|options| options.from = Origin::Auto).noting("aws from 2 to 6").gives(&format!(
        "{expected}--- versions.tf\n{}",
        versions(NEW_PIN).replace("\n  required_p", "\n\n  required_p")
    ));
}

#[test]
fn a_change_within_a_major_release_goes_by_the_exact_old_release() {
    let recipe = ID[0].1.replace("attribute", "since = \"5.25\"\n  attribute");
    let from =
        |rest: &str| trial(UPGRADE, &[("aws-5", &recipe)], &(database() + &versions("version = \"~> 5.0\"") + rest));
    from(&locked("5.25.0")).noting("aws from 5 to 6").rewrites("~> 5.0", "~> 6.0");
    from(&locked("5.24.0")).options(|options| options.providers = "aws=5".parse().unwrap()).unchanged();
    from(&locked("5.24.0")).noting("aws from 5 to 6").rewrites_each(&[("~> 5.0", "~> 6.0"), ("a.id", "a.identifier")]);
    from("").noting("aws from 5 to 6").reporting("aws 5.25 changed").rewrites("~> 5.0", "~> 6.0");
}
