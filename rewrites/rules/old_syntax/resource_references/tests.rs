use super::PASS;
use crate::rules::testing::{newer, old};

/// An output of this expression, beside the counted `aws_vpc.many` and the uncounted `aws_vpc.one`.
fn output(expression: &str) -> String {
    format!(
        "resource \"aws_vpc\" \"many\" {{ count = 2 }}\nresource \"aws_vpc\" \"one\" {{}}\n\
         output \"a\" {{ value = \"${{{expression}}}\" }}\n"
    )
}

fn resource(lines: &str) -> String {
    format!("resource \"random_pet\" \"a\" {{\n  {lines}\n}}\n")
}

#[test]
fn keeps_references_that_every_release_reads() {
    for reference in ["aws_vpc.one.id", "aws_vpc.many.0.id", "aws_vpc.many.*.id", "aws_vpc.one.tags.Name"] {
        old(PASS, &output(reference)).unchanged();
    }
}

#[test]
fn keeps_a_reference_to_a_resource_that_is_not_declared() {
    old(PASS, &output("aws_vpc.other.count")).unchanged();
}

#[test]
fn keeps_a_reference_whose_failure_is_caught() {
    newer(PASS, &output("try(aws_vpc.many.id, null)")).unchanged();
}

#[test]
fn keeps_the_index_of_a_counted_resource() {
    old(PASS, &resource("count  = 2\n  prefix = \"n${count.index}\"")).unchanged();
}

#[test]
fn picks_the_first_instance_of_a_counted_resource() {
    old(PASS, &output("aws_vpc.many.id")).rewrites("many.id", "many[0].id");
}

#[test]
fn drops_the_index_of_an_uncounted_resource() {
    old(PASS, &output("aws_vpc.one.0.id")).rewrites("one.0.id", "one.id");
}

#[test]
fn counts_instances_with_length() {
    old(PASS, &output("aws_vpc.many.count")).rewrites("aws_vpc.many.count", "length(aws_vpc.many)");
    old(PASS, &output("aws_vpc.one.count + 1")).rewrites("aws_vpc.one.count", "1");
}

#[test]
fn writes_no_length_inside_the_resource_itself_where_it_would_be_a_cycle() {
    old(PASS, &resource("count  = 2\n  length = \"${random_pet.a.count}\"")).unchanged();
}

#[test]
fn writes_zero_for_the_index_of_an_uncounted_resource() {
    old(PASS, &resource("prefix = \"n${count.index}\"")).rewrites("${count.index}", "0");
}

#[test]
fn reads_all_that_follows_a_map_as_one_key() {
    old(PASS, &output("aws_vpc.one.tags.a.b")).rewrites(".a.b", r#"["a.b"]"#);
    old(PASS, &output("aws_vpc.one.tags.2nd")).rewrites(".2nd", r#"["2nd"]"#);
}

#[test]
fn reads_such_a_key_from_every_instance_of_a_splat() {
    old(PASS, &output("aws_vpc.many.*.tags.a.b")).rewrites(".*.tags.a.b", r#"[*].tags["a.b"]"#);
}
