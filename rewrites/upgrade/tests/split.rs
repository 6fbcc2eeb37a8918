use super::*;

const STAGE: &str = r#"
split "aws_api_gateway_deployment" {
  take   = ["stage_name"]
  exists = is_set(old.stage_name)
  new_type = "aws_api_gateway_stage"
  write {
    deployment_id = new.id
    stage_name    = old.stage_name
  }
  attributes = ["invoke_url"]
  import_id  = "${old.rest_api_id}/${old.stage_name}"
  message    = "Write a stage."
}"#;

const API: &str = "rest_api_id = local.api";
const BACKEND: &str = "terraform {\n  backend \"local\" {}\n}\n";

fn deployment(lines: &str) -> String {
    resource("aws_api_gateway_deployment", lines)
}

fn named(name: &str) -> String {
    deployment(&format!("{API}\nstage_name  = {name}"))
}

fn stage(first: &str, selector: &str, name: &str) -> String {
    let lines = format!("{first}deployment_id = aws_api_gateway_deployment.a{selector}.id\nstage_name    = {name}");
    format!("\n{}", resource("aws_api_gateway_stage", &lines))
}

#[test]
fn a_resource_of_the_new_type_that_refers_to_the_old_one_is_not_written_again() {
    let own = stage("", "", "\"live\"").replace("\"a\"", "\"own\"");
    from_aws_2(STAGE, &(named("\"live\"") + &own)).reporting("Write a stage.").stays();
}

#[test]
fn a_reference_to_what_may_not_exist_holds_the_split_back() {
    let text = variable("stage", "\"\"") + &named("var.stage") + &output("aws_api_gateway_deployment.a.invoke_url");
    from_aws_2(STAGE, &text).reporting("Write a stage.").stays();
}

#[test]
fn an_empty_argument_made_nothing_and_only_goes() {
    from_aws_2(STAGE, &named("\"\"")).gives(&deployment(API));
}

#[test]
fn an_argument_that_may_be_empty_counts_the_new_resource() {
    let name = variable("stage", "\"\"");
    from_aws_2(STAGE, &(name.clone() + &named("var.stage")))
        .reporting("import it first by the value of `\"${local.api}/${var.stage}\"`")
        .gives(&(name + &deployment(API) + &stage("count = var.stage != \"\" ? 1 : 0\n\n", "", "var.stage")));
}

#[test]
fn the_new_resource_has_the_same_instances_and_takes_over_references() {
    let old = deployment(&format!("for_each = local.stages\n\n{API}\nstage_name  = each.key"));
    let new = deployment(&format!("for_each = local.stages\n\n{API}"))
        + &stage("for_each = local.stages\n\n", "[each.key]", "each.key");
    let url = |kind| output(&format!("aws_api_gateway_{kind}.a[\"live\"].invoke_url"));
    from_aws_2(STAGE, &(old + &url("deployment")))
        .reporting("has become the resource aws_api_gateway_stage.a below")
        .gives(&(new + &url("stage")));
}

#[test]
fn what_waited_for_the_old_resource_waits_for_both() {
    let waiting = |list| resource("aws_api_gateway_usage_plan", &format!("depends_on = [{list}]"));
    from_aws_2(STAGE, &(named("\"live\"") + &waiting("aws_api_gateway_deployment.a"))).reporting("import it").gives(
        &(deployment(API)
            + &stage("", "", "\"live\"")
            + &waiting("aws_api_gateway_deployment.a, aws_api_gateway_stage.a")),
    );
}

#[test]
fn a_root_gets_an_import_block() {
    let import = "\nimport {\n  to = aws_api_gateway_stage.a\n  id = \"${local.api}/live\"\n}\n";
    let expected = [BACKEND, &deployment(API), &stage("", "", "\"live\""), import].concat();
    from_aws_2(STAGE, &(BACKEND.to_owned() + &named("\"live\"")))
        .reporting("`import` block adopts")
        .gives_for("1.6", &expected);
}

#[test]
fn a_module_that_may_be_called_from_elsewhere_gets_no_import_block() {
    let head = "variable \"region\" {}\nprovider \"aws\" {\n  region = var.region\n}\n";
    from_aws_2(STAGE, &(head.to_owned() + &named("\"live\"")))
        .reporting("import it first")
        .gives(&[head, &deployment(API), &stage("", "", "\"live\"")].concat());
}
