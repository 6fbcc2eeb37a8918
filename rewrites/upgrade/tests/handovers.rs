use super::*;

const ID: &str = "reference \"aws_db_instance\" {\n  attribute = \"id\"\n  read = new.identifier\n}";

fn database_and(code: &str) -> String {
    resource("aws_db_instance", "port = 1") + code
}

fn rendering(template: &str) -> String {
    database_and(&output("templatefile(\"app.tpl\", { db = aws_db_instance.a })")) + "--- app.tpl\n" + template
}

#[test]
fn naming_a_resource_reads_nothing() {
    let lines = "depends_on = [aws_db_instance.a]\n\nlifecycle {\n  replace_triggered_by = [aws_db_instance.a, aws_db_instance.a.id]\n}";
    from_aws_2(ID, &database_and(&resource("aws_instance", lines))).stays();
    from_aws_2(ID, &database_and("moved {\n  from = aws_db_instance.b\n  to   = aws_db_instance.a\n}\n")).stays();
    from_aws_2(ID, &database_and(&output("aws_db_instance.a != null && can(aws_db_instance.a)"))).stays();
}

#[test]
fn an_object_with_no_changed_attribute_may_go_anywhere() {
    let call = "module \"dns\" {\n  source = \"example/dns/aws\"\n  vpc    = aws_vpc.a\n}\n";
    from_aws_2(ID, &(resource("aws_vpc", "cidr_block = \"10.0.0.0/8\"") + call)).stays();
}

#[test]
fn a_template_that_reads_only_other_attributes_is_no_concern() {
    from_aws_2(ID, &rendering("id = ${db.arn} ${db.resource_id}\n")).stays();
}

#[test]
fn a_template_that_may_read_the_attribute_is_reported() {
    for template in ["name = ${db.id}\n", "%{ if db[\"id\"] != \"\" }x%{ endif }\n", "${jsonencode(db)}\n"] {
        from_aws_2(ID, &rendering(template)).reporting("the whole object is passed on here").stays();
    }
}

#[test]
fn a_module_from_elsewhere_and_a_computed_key_are_reported() {
    let call = "module \"alarms\" {\n  source = \"example/alarms/aws\"\n  dbs    = [aws_db_instance.a]\n}\n";
    for code in [call.into(), output("aws_db_instance.a[var.key]")] {
        from_aws_2(ID, &database_and(&code)).reporting("`aws_db_instance.a.identifier` keeps the old value").stays();
    }
}

#[test]
fn the_text_of_a_whole_resource_changes_with_any_attribute() {
    let text = resource("aws_vpc", "cidr_block = \"10.0.0.0/8\"") + &output("jsonencode(aws_vpc.a)");
    from_aws_2(ID, &text).reporting("this encodes a whole aws_vpc").stays();
}

#[test]
fn a_whole_resource_in_an_output_gets_a_note() {
    let FromAws2 { trial } = from_aws_2(ID, &database_and(&output("aws_db_instance.a")));
    FromAws2 { trial: trial.noting("output.o: this output holds a whole aws_db_instance") }.stays();
}

#[test]
fn a_read_through_a_remote_state_is_reported() {
    let reader = "data \"terraform_remote_state\" \"db\" {\n  backend = \"local\"\n  config  = { path = \"../terraform.tfstate\" }\n}\n";
    let text = format!(
        "--- app/main.tf\n{reader}{}--- main.tf\n{}",
        output("data.terraform_remote_state.db.outputs.o.id"),
        database_and(&output("aws_db_instance.a"))
    );
    let FromAws2 { trial } = from_aws_2(ID, &text).reporting("where this reads one");
    FromAws2 { trial: trial.noting("output.o: this output holds a whole") }.stays();
}

#[test]
fn a_resource_that_goes_to_too_many_places_is_reported() {
    let readers: String = (0..1100).map(|number| format!("  read_{number:04} = local.db.arn\n")).collect();
    let text = database_and(&format!(
        "locals {{\n  db = aws_db_instance.a\n}}\nlocals {{\n{readers}{}}}\n",
        readers.replace("read", "more")
    ));
    from_aws_2(ID, &text).reporting("too many places to follow").stays();
}
