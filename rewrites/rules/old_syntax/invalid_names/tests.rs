use super::PASS;
use crate::rules::testing::{newer, old};

const REMOTE_CALL: &str = "module \"pool\" {\n  source = \"acme/pool/aws\"\n  count  = 2\n}\n";

#[test]
fn keeps_valid_names() {
    old(PASS, "variable \"web-2\" {}\nresource \"null_resource\" \"_1st\" {}\n").unchanged();
}

#[test]
fn keeps_a_reserved_word_that_names_no_variable() {
    old(PASS, "locals { count = 1 }\noutput \"version\" { value = 1 }\n").unchanged();
}

#[test]
fn keeps_a_count_on_a_call_in_newer_code() {
    newer(PASS, REMOTE_CALL).unchanged();
}

#[test]
fn renames_a_local_with_its_readers_and_needs_no_person() {
    old(PASS, "locals { \"1st\" = 1 }\noutput \"a\" { value = \"${local.1st}\" }\n")
        .rewrites_each(&[("\"1st\"", "_1st"), ("local.1st", "local._1st")]);
}

#[test]
fn picks_a_name_that_is_free() {
    old(PASS, "locals { \"1st\" = 1 }\nlocals { _1st = 2 }\n").rewrites("\"1st\"", "_1st_");
}

#[test]
fn renames_a_variable_with_the_callers_in_the_tree() {
    old(PASS, "module \"pool\" {\n  source = \"./pool\"\n\n  count = 2\n}\n--- pool/main.tf\nvariable \"count\" {}\n")
        .rewrites("count", "count_value");
}

#[test]
fn reports_such_a_variable_if_it_may_not_assume_that_those_are_all_its_callers() {
    old(PASS, "module \"pool\" { source = \"./pool\" }\n--- pool/main.tf\nvariable \"count\" {}\n")
        .assuming_nothing()
        .reporting("callers outside this tree")
        .rewrites("count", "count_value");
}

#[test]
fn reports_a_root_variable_since_options_may_set_it() {
    old(PASS, "variable \"version\" {}\n--- terraform.tfvars\nversion = \"2\"\n")
        .reporting("`-var`")
        .rewrites("version", "version_value");
}

#[test]
fn reports_a_root_output_since_others_may_read_it() {
    old(PASS, r#"output "db.host" { value = 1 }"#).reporting("`output.db_host`").rewrites("db.host", "db_host");
}

#[test]
fn renames_a_resource_in_depends_on_and_gives_the_state_move() {
    let module = "resource \"null_resource\" \"1st\" {}\n\
                      resource \"null_resource\" \"next\" { depends_on = [\"null_resource.1st\"] }\n";
    old(PASS, module).reporting("state mv null_resource.1st null_resource._1st").rewrites("1st", "_1st");
}

#[test]
fn reports_a_count_that_a_module_from_elsewhere_took_as_a_variable() {
    old(PASS, REMOTE_CALL).reports("`count`");
}

mod aliases {
    use super::*;

    fn aliased(alias: &str) -> String {
        format!(
            "provider \"aws\" {{ alias = \"{alias}\" }}\nresource \"aws_vpc\" \"a\" {{ provider = \"aws.{alias}\" }}\n"
        )
    }

    #[test]
    fn keeps_a_valid_alias() {
        old(PASS, &aliased("eu-west-1")).unchanged();
    }

    #[test]
    fn renames_an_alias_with_its_resources() {
        old(PASS, &aliased("2nd")).reporting("the alias `2nd` is now `_2nd`").gives(&aliased("_2nd"));
        old(PASS, &aliased("${var.region}")).reporting("with Terraform 0.11").gives(&aliased("var_region"));
    }

    #[test]
    fn picks_an_alias_that_the_provider_does_not_have_yet() {
        old(PASS, &(aliased("2nd") + "provider \"aws\" { alias = \"_2nd\" }\n"))
            .reporting("`_2nd_`")
            .gives(&(aliased("_2nd_") + "provider \"aws\" { alias = \"_2nd\" }\n"));
    }

    #[test]
    fn follows_an_alias_through_a_call() {
        let call =
            "module \"a\" {\n  source    = \"./a\"\n  providers = { \"aws.3rd\" = \"aws.2nd\" }\n}\n--- a/main.tf\n";
        old(PASS, &(aliased("2nd") + call + &aliased("3rd")))
            .reporting("`_3rd`")
            .reporting("`_2nd`")
            .rewrites_each(&[("2nd", "_2nd"), ("3rd", "_3rd")]);
    }

    #[test]
    fn removes_an_empty_alias_which_was_none() {
        old(PASS, "provider \"aws\" {\n  alias = \"\"\n\n  token = \"a\"\n}\n").rewrites("  alias = \"\"\n\n", "");
    }
}
