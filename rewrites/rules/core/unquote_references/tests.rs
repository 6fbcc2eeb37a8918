use super::PASS;
use crate::rules::testing::{detected, newer, old};

fn instance(lines: &str) -> String {
    format!("resource \"aws_instance\" \"web\" {{\n  {}\n}}\n", lines.replace("; ", "\n  "))
}

fn ignoring(entries: &str) -> String {
    instance(&format!("lifecycle {{ ignore_changes = {entries} }}"))
}

/// A module that was migrated in part by hand, with this argument in a resource.
fn by_hand(argument: &str) -> String {
    instance(argument) + "variable \"zone\" {}\nlocals {\n  old = \"${var.zone}\"\n  new = var.zone\n  sizes {}\n}\n"
}

#[test]
fn keeps_the_same_words_in_other_arguments() {
    old(PASS, &instance("tags = { provider = \"aws.west\", when = \"destroy\" }")).unchanged();
}

#[test]
fn keeps_quotes_around_text_that_is_no_name() {
    old(PASS, &instance("provider = \"aws west\"")).unchanged();
    old(PASS, r#"variable "a" { type = "text" }"#).unchanged();
}

#[test]
fn keeps_ignoring_an_argument_that_is_newer_than_the_schema() {
    newer(PASS, &ignoring("[\"of_the_future\"]")).rewrites("\"of_the_future\"", "of_the_future");
}

#[test]
fn keeps_the_ignored_names_of_newer_json_which_has_to_quote_them() {
    let resource = r#"{"resource": {"aws_instance": {"web": {"lifecycle": {"ignore_changes": ["ami", "ami"]}}}}}"#;
    newer(PASS, &format!("--- main.tf.json\n{resource}\n")).unchanged();
}

#[test]
fn unquotes_providers_and_keywords() {
    old(PASS, &instance("provider = \"aws.west\"")).rewrites("\"aws.west\"", "aws.west");
    old(PASS, &instance("provisioner \"local-exec\" { when = \"destroy\" }")).rewrites("\"destroy\"", "destroy");
    old(PASS, "module \"a\" {\n  providers = { \"aws\" = \"aws.west\" }\n}\n")
        .rewrites("\"aws\" = \"aws.west\"", "aws = aws.west");
}

#[test]
fn unquotes_the_iterator_of_a_dynamic_block_at_any_depth() {
    let dynamic = "dynamic \"a\" {;   content {;     dynamic \"b\" { iterator = \"port\" };   }; }";
    newer(PASS, &instance(dynamic)).rewrites("\"port\"", "port");
    newer(PASS, &instance("tags = { iterator = \"port\" }")).unchanged();
}

#[test]
fn unquotes_the_aliases_that_a_module_asks_for() {
    let settings =
        "terraform {\n  required_providers {\n    aws = { configuration_aliases = [\"aws.west\"] }\n  }\n}\n";
    newer(PASS, settings).rewrites("\"aws.west\"", "aws.west");
}

#[test]
fn cuts_a_dependency_down_to_its_resource() {
    old(PASS, &instance("depends_on = [\"aws_vpc.main.*.id\"]")).rewrites("\"aws_vpc.main.*.id\"", "aws_vpc.main");
}

#[test]
fn gives_a_list_the_elements_that_the_tree_shows() {
    old(PASS, r#"variable "a" { type = "list" }"#).rewrites("\"list\"", "any");
    old(PASS, "variable \"a\" {\n  type    = \"list\"\n  default = [\"x\"]\n}\n").rewrites("\"list\"", "list(string)");
}

#[test]
fn does_not_make_strings_of_the_numbers_of_newer_code() {
    newer(PASS, "variable \"a\" {\n  type    = \"list\"\n  default = [1]\n}\n").rewrites("\"list\"", "list(any)");
}

#[test]
fn leaves_the_elements_open_for_newer_callers_that_the_tree_may_not_show() {
    let variable = "variable \"a\" {\n  type    = \"list\"\n  default = [\"x\"]\n}\n";
    newer(PASS, variable).rewrites("\"list\"", "list(any)");
    let called = format!("module \"m\" {{ source = \"./m\" }}\n--- m/main.tf\n{variable}");
    newer(PASS, &called).assuming(&[crate::Assumption::KnownCallers]).rewrites("\"list\"", "list(string)");
    newer(PASS, &called).assuming_nothing().rewrites("\"list\"", "list(any)");
}

mod ignore_changes {
    use super::*;

    #[test]
    fn keeps_entries_without_quotes() {
        newer(PASS, &ignoring("[tags]")).unchanged();
    }

    #[test]
    fn does_not_expand_a_prefix_in_newer_code() {
        newer(PASS, &instance("user_data_base64 = \"\"; lifecycle { ignore_changes = [\"user_data\"] }"))
            .rewrites("\"user_data\"", "user_data");
    }

    #[test]
    fn writes_all_for_a_star() {
        old(PASS, &ignoring(r#"["ami", "*"]"#)).gives(&ignoring("all"));
    }

    #[test]
    fn expands_a_prefix_to_the_attributes_that_it_covered() {
        old(PASS, &ignoring(r#"["tag"]"#)).gives(&ignoring("[tags]"));
        old(PASS, &instance("user_data_base64 = \"\"; lifecycle { ignore_changes = [\"user_data\"] }"))
            .rewrites("\"user_data\"", "user_data, user_data_base64");
    }

    #[test]
    fn drops_an_entry_that_matched_nothing() {
        old(PASS, &ignoring(r#"["ami", "colour"]"#)).gives(&ignoring("[ami]"));
    }

    #[test]
    fn indexes_a_key_and_an_element() {
        old(PASS, &ignoring(r#"["tags.a.b"]"#)).reporting("longer keys").gives(&ignoring(r#"[tags["a.b"]]"#));
        old(PASS, &ignoring(r#"["root_block_device.0.iops"]"#)).gives(&ignoring("[root_block_device[0].iops]"));
    }

    #[test]
    fn names_the_longer_keys_that_the_resource_sets() {
        let tagged = instance("tags = { Name2 = 1, Team = 2 }; lifecycle { ignore_changes = [\"tags.Name\"] }");
        old(PASS, &tagged).reporting("longer keys").rewrites("\"tags.Name\"", r#"tags["Name"], tags["Name2"]"#);
    }

    #[test]
    fn reports_a_key_unless_the_code_shows_every_other() {
        let before = ignoring(r#"["tags.Name"]"#);
        newer(PASS, &before).gives(&ignoring("[tags.Name]"));
        old(PASS, &before).reporting("longer keys of `tags`").gives(&ignoring(r#"[tags["Name"]]"#));
        let closed = "resource \"null_resource\" \"a\" {\n  triggers = { at = 1 }\n  lifecycle { ignore_changes = [\"triggers.at\"] }\n}";
        old(PASS, closed).rewrites("\"triggers.at\"", "triggers[\"at\"]");
    }

    #[test]
    fn drops_a_size_that_was_ignored_for_the_keys_beside_it() {
        old(PASS, &ignoring(r#"["tags.%", "tags.Name"]"#))
            .reporting("longer keys")
            .gives(&ignoring(r#"[tags["Name"]]"#));
    }

    #[test]
    fn reports_a_size_alone() {
        old(PASS, &ignoring(r#"["tags.%"]"#)).reporting("the size of `tags`").gives(&ignoring("[tags]"));
    }

    #[test]
    fn reports_the_start_of_a_key() {
        old(PASS, &ignoring(r#"["tags.team/"]"#)).reporting("every key of `tags`").gives(&ignoring("[tags]"));
    }
}

mod references_in_plain_quotes {
    use super::*;

    #[test]
    fn keeps_a_name_that_nothing_declares() {
        detected(PASS, &by_hand("ami = \"var.image\"")).unchanged();
    }

    #[test]
    fn keeps_text_for_people() {
        detected(PASS, &by_hand("ami = \"see var.zone\"")).unchanged();
        detected(PASS, &by_hand("description = \"var.zone\"")).unchanged();
    }

    #[test]
    fn keeps_text_that_a_comment_repeats() {
        detected(PASS, &by_hand("ami = \"var.zone\" # var.zone is meant")).unchanged();
    }

    #[test]
    fn keeps_a_host_name() {
        detected(PASS, &by_hand("ami = \"http://local.old/\"")).unchanged();
    }

    #[test]
    fn keeps_a_resource_that_names_itself() {
        detected(PASS, &by_hand("ami = \"aws_instance.web.id\"")).unchanged();
    }

    const FOR_1_X: &str = "variable \"zone\" {}\nterraform { required_version = \">= 1.5\" }\n";

    #[test]
    fn keeps_the_text_of_code_that_a_later_release_has_run() {
        let with_source = "variable \"zone\" {}\nterraform {\n  required_providers {\n    aws = { source = \"hashicorp/aws\" }\n  }\n}\n";
        for rest in [FOR_1_X, with_source] {
            detected(PASS, &(instance("ami = \"var.zone\"") + rest)).noting("`var.zone`").unchanged();
        }
    }

    #[test]
    fn restores_it_if_no_release_can_have_run_the_code() {
        detected(PASS, &(instance("ami = \"var.zone\"; tags {}") + FOR_1_X))
            .reporting("plain quotes")
            .rewrites("\"var.zone\"", "var.zone");
    }

    #[test]
    fn restores_a_whole_value_or_a_part_of_a_path() {
        detected(PASS, &by_hand("ami = \"var.zone\"")).reporting("plain quotes").rewrites("\"var.zone\"", "var.zone");
        detected(PASS, &by_hand("ami = \"a/var.zone\""))
            .reporting("plain quotes")
            .rewrites("a/var.zone", "a/${var.zone}");
    }
}

#[test]
fn gives_any_type_to_an_unread_string_that_is_given_a_list() {
    let called = |reader: &str| {
        format!(
            "module \"a\" {{\n  source = \"./a\"\n  after  = [\"x\"]\n}}\n--- a/main.tf\nvariable \"after\" {{ type = \"string\" }}\n{reader}"
        )
    };
    old(PASS, &called("")).rewrites("\"string\"", "any");
    old(PASS, &called("output \"a\" { value = \"${var.after}\" }")).rewrites("\"string\"", "string");
}

#[test]
fn keeps_unquoted_names_that_some_release_has() {
    for entries in ["[ami, id, tags.Name, tags[\"a\"]]", "[root_block_device[0].iops]", "[user_data_replace_on_change]"]
    {
        newer(PASS, &ignoring(entries)).unchanged();
    }
    newer(PASS, &instance("later = 1; lifecycle { ignore_changes = [later] }")).unchanged();
}

#[test]
fn keeps_an_unknown_unquoted_name_in_code_that_has_run_on_a_later_release() {
    newer(PASS, &(ignoring("[image]") + "--- .terraform.lock.hcl\n# locks")).unchanged();
}

#[test]
fn only_notes_an_unknown_unquoted_name_if_the_provider_may_be_newer_than_its_schemas() {
    newer(PASS, &ignoring("[colour]").replace("aws_instance", "heroku_app")).noting("terraform validate").unchanged();
}

#[test]
fn expands_an_unquoted_name_that_is_no_argument() {
    let pinned = |entries: &str| ignoring(entries) + "provider \"aws\" { version = \"~> 2.0\" }\n";
    newer(PASS, &ignoring("[image]")).reports("`image`, which aws_instance does not have");
    newer(PASS, &pinned("[image, ami]")).rewrites("image, ", "");
    newer(PASS, &pinned("[\"image\", ami]")).rewrites("\"image\", ", "");
    newer(PASS, &pinned("[ebs, ebs_optimized]")).rewrites("[ebs,", "[ebs_block_device,");
    newer(PASS, &pinned("[\"tag\"]")).rewrites("\"tag\"", "tags");
}

#[test]
fn reports_an_unquoted_path_that_leads_nowhere() {
    for entries in ["[root_block_device[0].colour]", "[root_block_device.iops]", "[ebs_block_device[0].iops]"] {
        newer(PASS, &ignoring(entries)).reports("does not have");
    }
}

#[test]
fn keeps_a_dependency_on_an_instance_or_on_a_module_s_output() {
    newer(PASS, &instance("depends_on = [aws_vpc.a[0], aws_vpc.b[\"x\"], module.m.id]")).unchanged();
}

#[test]
fn shortens_a_dependency_on_a_part_of_a_resource() {
    for entry in ["aws_vpc.a.id", "aws_vpc.a[0].id", "aws_vpc.a.*.id", "aws_vpc.a[count.index]", "\"aws_vpc.a[0]\""] {
        newer(PASS, &instance(&format!("depends_on = [{entry}]"))).rewrites(entry, "aws_vpc.a");
    }
    old(PASS, &instance("depends_on = [\"aws_vpc.a.0\", \"aws_vpc.a.1\"]"))
        .gives(&instance("depends_on = [aws_vpc.a]"));
}

#[test]
fn keeps_a_dependency_with_a_prefix_of_today() {
    newer(PASS, &instance("depends_on = [resource.aws_vpc.a, ephemeral.random_password.a]")).unchanged();
}
