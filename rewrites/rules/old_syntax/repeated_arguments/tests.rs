use super::PASS;
use crate::rules::testing::{newer, old};

/// A resource with these lines, which the tests separate with `;`.
fn resource(kind: &str, lines: &str) -> String {
    format!("resource \"{kind}\" \"a\" {{\n  {}\n}}\n", lines.replace("; ", "\n  "))
}

#[test]
fn keeps_repeated_blocks() {
    old(PASS, &resource("aws_security_group", "ingress {}; ingress {}")).unchanged();
}

#[test]
fn keeps_repeated_braces_that_no_schema_describes() {
    old(PASS, &resource("acme_box", "disk {}; disk {}")).unchanged();
}

#[test]
fn keeps_a_key_twice_in_a_map_of_newer_code() {
    newer(PASS, "locals { sizes = { a = 1, a = 2 } }").unchanged();
}

#[test]
fn keeps_the_last_value() {
    old(PASS, &resource("random_id", "byte_length = 3; byte_length = 6")).rewrites("  byte_length = 3\n", "");
}

#[test]
fn keeps_the_first_value_of_a_meta_argument() {
    old(PASS, &resource("null_resource", "count = 3; count = 6")).rewrites("  count = 6\n", "");
}

#[test]
fn joins_lists() {
    old(PASS, &resource("random_shuffle", r#"input = ["a"]; input = ["b"]"#))
        .gives(&resource("random_shuffle", r#"input = ["a", "b"]"#));
}

#[test]
fn merges_maps_and_lets_the_later_key_win() {
    old(PASS, &resource("random_id", "keepers = { a = 1, b = 2 }; keepers = { a = 3 }"))
        .gives(&resource("random_id", "keepers = {;   b = 2;   a = 3; }"));
}

#[test]
fn does_not_join_the_entries_of_a_default() {
    old(PASS, "variable \"a\" {\n  default = {\n    k = [1]\n    k = [2]\n  }\n}\n").rewrites("    k = [1]\n", "");
}

mod after_0_12upgrade {
    use super::*;

    const TWICE_IN_A_MAP: &str =
        "locals {\n  zones = {\n    eu = [1]\n    eu = [2]\n  }\n}\nterraform { required_version = \">= 0.12\" }\n";

    #[test]
    fn keeps_a_map_in_code_that_has_moved_on() {
        newer(PASS, &TWICE_IN_A_MAP.replace("0.12", "1.0")).unchanged();
    }

    #[test]
    fn keeps_a_map_in_a_module_whose_root_has_moved_on() {
        let root = "terraform { required_version = \">= 1.0\" }\nmodule \"a\" { source = \"./a\" }\n";
        newer(PASS, &format!("{root}--- a/main.tf\n{TWICE_IN_A_MAP}")).unchanged();
    }

    #[test]
    fn keeps_a_map_in_code_that_0_12upgrade_never_marked() {
        newer(PASS, &TWICE_IN_A_MAP.replace("required_version = \">= 0.12\" ", "")).unchanged();
    }

    #[test]
    fn keeps_blocks_that_only_a_later_release_of_the_provider_has() {
        newer(PASS, &resource("docker_container", "labels { label = 1 }; labels { label = 2 }")).unchanged();
    }

    #[test]
    fn keeps_braces_with_no_schema_if_merging_would_lose_a_value() {
        newer(PASS, &resource("acme_box", "disk = { size = 1 }; disk = { size = 2 }")).unchanged();
    }

    #[test]
    fn reports_lists_in_a_map_that_may_have_been_applied() {
        newer(PASS, TWICE_IN_A_MAP).reports("`eu` is set twice");
    }

    #[test]
    fn joins_them_if_the_module_cannot_have_run() {
        newer(PASS, &(resource("random_id", "byte_length = 3; byte_length = 6") + TWICE_IN_A_MAP))
            .rewrites_each(&[("  byte_length = 3\n", ""), ("[1]\n    eu = [2]", "[1, 2]")]);
    }

    #[test]
    fn merges_the_parts_of_a_map_with_no_schema() {
        newer(PASS, &resource("acme_box", "marks = { a = 1 }; marks = { b = 2 }"))
            .gives(&resource("acme_box", "marks = {;   a = 1;   b = 2; }"));
    }

    #[test]
    fn joins_a_list_that_lost_its_brackets_with_a_literal() {
        newer(PASS, &resource("random_shuffle", "input = var.a; input = [1]"))
            .gives(&resource("random_shuffle", "input = concat(var.a, [1])"));
    }

    #[test]
    fn reports_joining_values_that_may_never_have_had_brackets() {
        newer(PASS, &resource("random_id", "keepers = var.a; keepers = var.b"))
            .reporting("keep only the last")
            .gives(&resource("random_id", "keepers = merge(var.a, var.b)"));
    }
}
