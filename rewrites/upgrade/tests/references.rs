use super::*;

const ID: &str = "reference \"aws_db_instance\" {\n  attribute = \"id\"\n  read = new.identifier\n}";

const DOT: &str = r#"
reference "aws_route53_zone" {
  attribute = "name"
  read      = "${new.name}."
  same_in   = ["aws_route53_record.name", trimsuffix(it, ".")]
}"#;

fn zone_and(code: &str) -> String {
    resource("aws_route53_zone", "name = \"example.com\"") + code
}

fn databases_and(code: &str) -> String {
    resource("aws_db_instance", "for_each = var.databases") + code
}

#[test]
fn nothing_is_added_where_the_old_value_cannot_matter() {
    from_aws_2(DOT, &zone_and(&output("trimsuffix(aws_route53_zone.a.name, \".\")"))).stays();
    let record = resource("aws_route53_record", "name = \"www.${local.zone}\"");
    from_aws_2(DOT, &zone_and(&(record + "locals {\n  zone = aws_route53_zone.a.name\n}\n"))).stays();
}

#[test]
fn the_middle_of_a_string_matters_even_there() {
    let record = resource("aws_route53_record", "name = \"${aws_route53_zone.a.name}x\"");
    from_aws_2(DOT, &zone_and(&record)).rewrites(&[("name}x", "name}.x")]);
}

#[test]
fn an_output_keeps_the_old_text_for_whoever_reads_the_state() {
    from_aws_2(DOT, &zone_and(&output("aws_route53_zone.a.name")))
        .gives(&zone_and(&output("\"${aws_route53_zone.a.name}.\"")));
}

#[test]
fn a_splat_becomes_a_for_expression_only_where_it_must() {
    let zones = |value| resource("aws_route53_zone", "count = 2") + &output(value);
    from_aws_2(DOT, &zones("aws_route53_zone.a.*.name[0]"))
        .gives(&zones("[for zone in aws_route53_zone.a : \"${zone.name}.\"][0]"));
    from_aws_2(DOT, &zone_and(&output("aws_route53_zone.a[*].name")))
        .gives(&zone_and(&output("[for zone in aws_route53_zone.a[*] : \"${zone.name}.\"]")));
    from_aws_2(ID, &databases_and(&output("values(aws_db_instance.a)[*].id"))).rewrites(&[("].id", "].identifier")]);
}

#[test]
fn an_instance_is_followed_through_loops() {
    from_aws_2(ID, &databases_and(&output("{ for key, db in aws_db_instance.a : key => db.id }")))
        .rewrites(&[("db.id", "db.identifier")]);
    let alarm = resource("aws_cloudwatch_metric_alarm", "for_each   = aws_db_instance.a\nalarm_name = each.value.id");
    from_aws_2(ID, &databases_and(&alarm)).rewrites(&[("value.id", "value.identifier")]);
}

#[test]
fn a_key_of_a_map_of_instances_is_no_attribute() {
    from_aws_2(ID, &databases_and(&output("aws_db_instance.a[\"id\"].arn"))).stays();
    let both = "locals {\n  all = { db = aws_db_instance.a[\"x\"], vpc = aws_vpc.a }\n}\n";
    from_aws_2(ID, &databases_and(&(output("local.all.vpc.id") + both))).stays();
}

#[test]
fn an_instance_is_followed_out_of_a_module() {
    let child = resource("aws_db_instance", "port = 1") + &output("aws_db_instance.a");
    let text = format!(
        "--- db/main.tf\n{child}--- db/versions.tf\n{}--- main.tf\nmodule \"db\" {{\n  source = \"./db\"\n}}\n{}",
        versions("version = \">= 2.0\""),
        output("module.db.o.id")
    );
    from_aws_2(ID, &text).rewrites(&[("o.id", "o.identifier"), (">= 2.0", ">= 6.0")]);
}

#[test]
fn a_read_that_other_objects_share_is_reported() {
    let text = databases_and(&output("(var.on ? aws_db_instance.a[\"x\"] : aws_rds_cluster.a).id"));
    from_aws_2(ID, &text)
        .reporting("where this reads one, `aws_db_instance.a[KEY].identifier` keeps the old value")
        .stays();
}

#[test]
fn a_provisioner_reads_its_own_resource() {
    let text = resource("aws_db_instance", "provisioner \"local-exec\" {\n  command = \"echo ${self.id}\"\n}");
    from_aws_2(ID, &text).rewrites(&[("self.id", "self.identifier")]);
}

#[test]
fn a_renamed_attribute_is_converted_back() {
    let recipe = "rename \"aws_eip\" {\n  names = { vpc = \"domain\" }\n  value = it ? \"vpc\" : null\n  read = it == \"vpc\"\n}";
    let text = |value| resource("aws_eip", "count = 1") + &output(value);
    from_aws_2(recipe, &text("!aws_eip.a[0].vpc")).gives(&text("!(aws_eip.a[0].domain == \"vpc\")"));
}

#[test]
fn a_set_becomes_a_list_only_where_it_is_indexed() {
    let recipe = "reference \"aws_acm_certificate\" {\n  attribute = \"domain_validation_options\"\n  read = tolist(new.domain_validation_options)\n  only = \"indexed\"\n}";
    let text = |value: &str| {
        resource("aws_acm_certificate", "domain_name = \"d\"")
            + &output(&value.replace('X', "aws_acm_certificate.a.domain_validation_options"))
    };
    from_aws_2(recipe, &text("length(X)")).stays();
    from_aws_2(recipe, &text("X[0].resource_record_name")).gives(&text("tolist(X)[0].resource_record_name"));
}

#[test]
fn code_from_an_unknown_release_is_reported_and_code_from_a_later_one_stays() {
    let text = zone_and(&output("aws_route53_zone.a.name"));
    trial(UPGRADE, &[("aws-3", DOT)], &text).reports("no pin or lock file shows which release this code ran with");
    trial(UPGRADE, &[("aws-3", DOT)], &zone_and(&output("\"${aws_route53_zone.a.name}.\""))).unchanged();
    trial(UPGRADE, &[("aws-3", DOT)], &(text + &versions("version = \"~> 3.0\"")))
        .noting("aws from 3 to 6")
        .rewrites("~> 3.0", "~> 6.0");
}

#[test]
fn an_attribute_that_only_gave_the_argument_back_becomes_that_argument() {
    let recipe = r#"
reference "aws_flow_log" {
  attribute = "log_group_name"
  read      = top.log_group_name
  message   = "Read the group."
}"#;
    let counted = resource("aws_flow_log", "count = 2\n\nlog_group_name = local.names[count.index]");
    from_aws_2(recipe, &(counted + &output("aws_flow_log.a[0].log_group_name"))).reporting("Read the group.").stays();
    let single = resource("aws_flow_log", "log_group_name = local.name");
    from_aws_2(recipe, &(single + &output("aws_flow_log.a.log_group_name")))
        .rewrites(&[("aws_flow_log.a.log_group_name", "local.name")]);
}

const COPY: &str = r#"
reference "aws_flow_log" {
  attribute = "log_group_name"
  read      = top.log_group_name
  message   = "Read the group."
}"#;

#[test]
fn an_argument_whose_changes_are_ignored_is_not_copied() {
    let lines = "log_group_name = local.name\n\nlifecycle {\n  ignore_changes = all\n}";
    from_aws_2(COPY, &(resource("aws_flow_log", lines) + &output("aws_flow_log.a.log_group_name")))
        .reporting("Read the group.")
        .stays();
}

#[test]
fn an_argument_that_another_file_overrides_is_not_copied() {
    let other = resource("aws_flow_log", "log_group_name = local.other");
    let text = resource("aws_flow_log", "log_group_name = local.name") + &output("aws_flow_log.a.log_group_name");
    from_aws_2(COPY, &format!("{text}--- override.tf\n{other}")).reporting("Read the group.").stays();
}

#[test]
fn a_set_is_not_copied() {
    let recipe = COPY.replace("aws_flow_log", "aws_cloudfront_distribution").replace("log_group_name", "aliases");
    let text = resource("aws_cloudfront_distribution", "aliases = toset(local.names)");
    from_aws_2(&recipe, &(text + &output("aws_cloudfront_distribution.a.aliases")))
        .reporting("Read the group.")
        .stays();
}

#[test]
fn a_name_that_a_template_loop_has_released_is_another_value() {
    let text = "[for db in var.others : \"%{ for db in aws_db_instance.a }${db.arn}%{ endfor }${db.id}\"]";
    from_aws_2(ID, &databases_and(&output(text))).stays();
}

#[test]
fn an_instance_is_followed_through_templates_and_functions() {
    for value in [
        "\"%{ for db in aws_db_instance.a }%{ for x in var.xs }${x}%{ endfor }${db.id}%{ endfor }\"",
        "{ for db in aws_db_instance.a : db.engine => db... }[\"mysql\"][0].id",
        "zipmap(var.names, values(aws_db_instance.a))[\"x\"].id",
        "chunklist(distinct(values(aws_db_instance.a)), 2)[0][1].id",
        "concat([for db in aws_db_instance.a : [db]]...)[0].id",
        "sensitive(aws_db_instance.a[\"x\"]).id",
    ] {
        from_aws_2(ID, &databases_and(&output(value))).rewrites(&[(".id", ".identifier")]);
    }
    from_aws_2(ID, &databases_and(&output("lookup(aws_db_instance.a[\"x\"], \"id\", \"\")")))
        .rewrites(&[("\"id\"", "\"identifier\"")]);
}

#[test]
fn an_instance_that_is_merged_with_other_attributes_is_reported() {
    let text = databases_and(&output("merge(aws_db_instance.a[\"x\"], var.more).id"));
    from_aws_2(ID, &text).reporting("where this reads one").stays();
}

#[test]
fn an_instance_is_followed_out_of_a_loop_over_modules() {
    let child = resource("aws_db_instance", "port = 1") + &output("aws_db_instance.a");
    let text = format!(
        "--- db/main.tf\n{child}--- db/versions.tf\n{}--- main.tf\nmodule \"db\" {{\n  source   = \"./db\"\n  for_each = var.names\n}}\n{}",
        versions("version = \">= 2.0\""),
        output("[for one in module.db : [one.o.id, one.other.id]]")
    );
    from_aws_2(ID, &text).rewrites(&[("o.id", "o.identifier"), (">= 2.0", ">= 6.0")]);
}

fn passed_as(ty: &str) -> String {
    let call = "module \"alarm\" {\n  source = \"./alarm\"\n  db     = aws_db_instance.a\n}\n";
    let child = format!("variable \"db\" {{\n  type = {ty}\n}}\n{}", output("var.db.id"));
    format!("--- alarm/main.tf\n{child}--- main.tf\n{}{call}", resource("aws_db_instance", "port = 1"))
}

#[test]
fn a_variable_whose_type_drops_the_new_attribute_is_reported() {
    from_aws_2(ID, &passed_as("object({ id = string })")).reporting("where this reads one").stays();
    for ty in ["any", "object({ id = string, identifier = string })"] {
        from_aws_2(ID, &passed_as(ty)).rewrites(&[("db.id", "db.identifier")]);
    }
}

const REGIONAL: &str = r#"
reference "aws_db_instance" {
  attribute = "id"
  unless    = provider.region != "us-east-1"
  read      = new.identifier
}"#;

/// A module that is called once for each of these `providers` arguments.
fn called_with(arguments: &[&str]) -> String {
    let child = resource("aws_db_instance", "port = 1") + &output("aws_db_instance.a.id");
    let call = |(at, argument)| format!("module \"db_{at}\" {{\n  source = \"./db\"\n\n  {argument}\n}}\n");
    let provider = |lines: &str| format!("provider \"aws\" {{\n  {lines}\n}}\n");
    [
        format!("--- db/main.tf\n{child}--- db/versions.tf\n{}--- main.tf\n", versions("version = \">= 2.0\"")),
        provider("region = \"eu-west-1\""),
        provider("alias  = \"south\"\n  region = \"sa-east-1\""),
        provider("alias  = \"east\"\n  region = \"us-east-1\""),
        arguments.iter().enumerate().map(call).collect(),
    ]
    .concat()
}

#[test]
fn a_condition_on_the_provider_is_decided_for_every_call() {
    let pin = (">= 2.0", ">= 6.0");
    from_aws_2(REGIONAL, &called_with(&["# inherits", "providers = { aws = aws.south }"])).rewrites(&[pin]);
    from_aws_2(REGIONAL, &called_with(&["# inherits", "providers = { aws = aws.east }"]))
        .rewrites(&[pin, ("a.id", "a.identifier")]);
}
