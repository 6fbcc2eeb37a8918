use super::*;

const NO_PROFILE: &str = r#"
report "provider" {
  when    = old.profile == null
  message = "Name a profile."
}"#;

fn queue() -> String {
    resource("aws_sqs_queue", "name = \"a\"")
}

#[test]
fn a_provider_block_answers_for_itself() {
    from_aws_2(NO_PROFILE, &format!("provider \"aws\" {{\n  profile = \"a\"\n}}\n{}", queue())).stays();
}

#[test]
fn a_root_without_a_provider_block_has_no_settings() {
    from_aws_2(&NO_PROFILE.replace("==", "!="), &queue()).stays();
    from_aws_2(&NO_PROFILE.replace("when    = old.profile == null", "argument = \"profile\""), &queue()).stays();
    from_aws_2(&NO_PROFILE.replace("when ", "unless "), &queue()).stays();
}

#[test]
fn a_pin_alone_does_not_configure_the_provider() {
    from_aws_2(NO_PROFILE, &output("1")).stays();
}

#[test]
fn a_root_without_a_provider_block_gets_the_reports_of_an_empty_one() {
    from_aws_2(NO_PROFILE, &queue()).reporting("aws 5: Name a profile.").stays();
}

#[test]
fn a_report_is_held_back_by_a_reference_to_one_attribute() {
    let recipe = r#"
report "aws_sqs_queue" {
  argument = "name"
  unless   = is_set(attribute_of(old.name, "aws_vpc.id", "id"))
  message  = "Name a VPC."
}"#;
    from_aws_2(recipe, &resource("aws_sqs_queue", "name = aws_vpc.main.arn")).reporting("Name a VPC.").stays();
    from_aws_2(recipe, &resource("aws_sqs_queue", "name = aws_vpc.main.id")).stays();
}
