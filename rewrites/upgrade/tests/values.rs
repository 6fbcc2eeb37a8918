use super::*;

const UNSET: &str = r#"
unset "aws_db_instance" {
  arguments = ["replicate_source_db", "final_snapshot_identifier"]
  unset_by  = ["", "0"]
}"#;

const SPELLINGS: &str = r#"
respell "aws_db_instance" {
  arguments = ["engine", "enabled_cloudwatch_logs_exports"]
  spellings = ["MySQL", "Audit"]
}"#;

fn database(lines: &str) -> String {
    resource("aws_db_instance", lines)
}

#[test]
fn a_value_that_is_never_shown_to_be_empty_gets_no_test() {
    let code = database("replicate_source_db = var.primary");
    from_aws_2(UNSET, &(code.clone() + &variable("primary", "\"main\""))).stays();
    from_aws_2(UNSET, &(code + "variable \"primary\" {}\n")).stays();
}

#[test]
fn a_default_that_every_caller_overrides_is_no_evidence() {
    let child = database("replicate_source_db = var.primary") + &variable("primary", "\"\"");
    let text = format!(
        "--- db/main.tf\n{child}--- db/versions.tf\n{}--- main.tf\nmodule \"db\" {{\n  source  = \"./db\"\n  primary = \"main\"\n}}\n",
        versions("version = \">= 2.0\"")
    );
    from_aws_2(UNSET, &text).rewrites(&[(">= 2.0", ">= 6.0")]);
}

#[test]
fn a_literal_that_meant_not_set_goes() {
    from_aws_2(UNSET, &database("port                = 1\nreplicate_source_db = \"\"")).gives(&database("port = 1"));
}

#[test]
fn a_branch_that_meant_not_set_becomes_null() {
    from_aws_2(UNSET, &database("replicate_source_db = var.on ? var.primary : \"\"")).rewrites(&[(": \"\"", ": null")]);
}

#[test]
fn a_variable_is_tested_in_its_own_type() {
    let code = database("final_snapshot_identifier = var.last");
    from_aws_2(UNSET, &(code.clone() + &variable("last", "\"\"")))
        .rewrites(&[("= var.last", "= var.last == \"\" ? null : var.last")]);
    let typed = "variable \"last\" {\n  type    = string\n  default = 0\n}\n";
    from_aws_2(UNSET, &(code + typed)).rewrites(&[("= var.last", "= var.last == \"0\" ? null : var.last")]);
}

#[test]
fn only_the_entry_that_is_read_counts() {
    let settings = "locals {\n  db = { primary = \"main\", last = \"\" }\n}\n";
    from_aws_2(UNSET, &(database("replicate_source_db = local.db.primary") + settings)).stays();
    from_aws_2(UNSET, &(database("replicate_source_db = local.db.last") + settings))
        .rewrites(&[("= local.db.last", "= local.db.last == \"\" ? null : local.db.last")]);
}

#[test]
fn a_spelling_that_is_right_or_unknown_stays() {
    from_aws_2(SPELLINGS, &(database("engine = var.engine") + &variable("engine", "\"MySQL\""))).stays();
    from_aws_2(SPELLINGS, &database("engine = \"postgres\"")).stays();
}

#[test]
fn literals_are_respelled_where_they_stand() {
    from_aws_2(SPELLINGS, &database("enabled_cloudwatch_logs_exports = [\"AUDIT\", \"error\"]"))
        .rewrites(&[("AUDIT", "Audit")]);
}

#[test]
fn a_variable_with_an_old_spelling_is_looked_up() {
    from_aws_2(SPELLINGS, &(database("engine = var.engine") + &variable("engine", "\"mysql\""))).rewrites(&[(
        "= var.engine",
        "= lookup({ mysql = \"MySQL\", audit = \"Audit\" }, lower(var.engine), var.engine)",
    )]);
}

#[test]
fn a_template_is_folded_for_a_literal_and_keeps_null() {
    let recipe = "convert \"aws_route53_zone\" {\n  argument = \"name\"\n  value = trimsuffix(it, \".\")\n}";
    let zone = |name: &str| resource("aws_route53_zone", &format!("name = {name}"));
    from_aws_2(recipe, &zone("\"example.com\"")).stays();
    from_aws_2(recipe, &zone("\"example.com.\"")).gives(&zone("\"example.com\""));
    from_aws_2(recipe, &(zone("var.name") + &variable("name", "null")))
        .rewrites(&[("= var.name", "= var.name == null ? null : trimsuffix(var.name, \".\")")]);
}

#[test]
fn a_message_announces_only_a_value_that_the_state_holds() {
    let recipe = r#"
unset "aws_db_instance" {
  argument = "final_snapshot_identifier"
  unset_by = ["", "0"]
  message  = "The state changes."
}"#;
    let database = |value| resource("aws_db_instance", &format!("port = 1\n\nfinal_snapshot_identifier = {value}"));
    from_aws_2(recipe, &database("\"\"")).gives(&resource("aws_db_instance", "port = 1"));
    from_aws_2(recipe, &database("\"0\""))
        .reporting("The state changes.")
        .gives(&resource("aws_db_instance", "port = 1"));
}

#[test]
fn a_value_is_followed_back_through_loops() {
    let replicas = |primary: &str| {
        database("for_each = { for one in var.all : one.name => one }\n\nreplicate_source_db = each.value.primary")
            + &variable("all", &format!("[{{ name = \"\", primary = {primary} }}]"))
    };
    from_aws_2(UNSET, &replicas("\"main\"")).stays();
    from_aws_2(UNSET, &replicas("\"\""))
        .rewrites(&[("= each.value.primary", "= each.value.primary == \"\" ? null : each.value.primary")]);
}

#[test]
fn a_branch_beside_null_is_tested_unless_the_condition_has_done_so() {
    let code = |value: &str| database(&format!("replicate_source_db = {value}")) + &variable("primary", "\"\"");
    from_aws_2(UNSET, &code("var.primary != \"\" ? var.primary : null")).stays();
    from_aws_2(UNSET, &code("var.on ? var.primary : null"))
        .gives(&code("var.on ? (var.primary == \"\" ? null : var.primary) : null"));
}

#[test]
fn a_fallback_stays_if_the_value_can_be_empty_in_another_way() {
    let others = variable("all", "{}") + "locals {\n  primary = \"\"\n}\n";
    let code = |value: &str| database(&format!("replicate_source_db = {value}")) + &others;
    for value in ["try(local.primary, \"\")", "lookup(var.all, \"a\", \"\")", "element([for x in [\"\"] : x], 0)"] {
        from_aws_2(UNSET, &code(value)).gives(&code(&format!("{value} == \"\" ? null : {value}")));
    }
}

#[test]
fn a_fallback_becomes_null_where_it_stands() {
    for value in ["try(aws_db_instance.b[0].arn, \"\")", "element(concat(aws_db_instance.b[*].arn, [\"\"]), 0)"] {
        from_aws_2(UNSET, &database(&format!("replicate_source_db = {value}"))).rewrites(&[("\"\"", "null")]);
    }
}

#[test]
fn an_override_file_keeps_hiding_the_other_files_value() {
    let text = format!(
        "{}--- override.tf\n{}",
        database("replicate_source_db = \"main\""),
        database("replicate_source_db = \"\"")
    );
    from_aws_2(UNSET, &text).rewrites(&[("= \"\"", "= null")]);
}

#[test]
fn only_the_spellings_that_a_local_has_are_looked_up() {
    from_aws_2(SPELLINGS, &(database("engine = local.engine") + "locals {\n  engine = \"mysql\"\n}\n"))
        .rewrites(&[("= local.engine", "= lookup({ mysql = \"MySQL\" }, lower(local.engine), local.engine)")]);
}
