use super::PASS;
use crate::Target;
use crate::rules::testing::{Trial, newer};

/// A resource with these arguments, whose provisioner runs this command when it is destroyed.
fn module(kind: &str, arguments: &str, command: &str) -> String {
    format!(
        "variable \"pool\" {{\n  type = string\n}}\nvariable \"size\" {{\n  type = number\n}}\n\
         resource \"{kind}\" \"member\" {{\n  {arguments}\n\n  provisioner \"local-exec\" {{\n    \
         when    = destroy\n    command = \"{command}\"\n  }}\n}}"
    )
}

const CONNECTION: &str = "connection {\n    host = var.pool\n  }";
const STORES_POOL: &str = "triggers = { pool = var.pool }";

#[test]
fn keeps_a_provisioner_that_runs_on_creation() {
    let text = module("null_resource", STORES_POOL, "join ${var.pool}").replace("when    = destroy\n    ", "");
    newer(PASS, &text).target(Target::V1).unchanged();
}

#[test]
fn keeps_what_later_releases_still_allow() {
    let text = module("null_resource", "count = 2", "${path.module}/leave ${self.id} ${count.index}");
    newer(PASS, &text).target(Target::V1).unchanged();
}

#[test]
fn keeps_a_number_whose_type_matters_since_triggers_hold_strings() {
    newer(PASS, &module("null_resource", "triggers = { size = var.size }", "${jsonencode(var.size)}")).unchanged();
}

#[test]
fn keeps_user_data_since_the_state_holds_only_its_hash() {
    newer(PASS, &module("aws_instance", "user_data = var.pool", "leave ${var.pool}")).unchanged();
}

#[test]
fn keeps_a_sensitive_argument() {
    newer(PASS, &module("aws_db_instance", "password = var.pool", "leave ${var.pool}")).unchanged();
}

#[test]
fn keeps_the_connection_of_a_resource_with_no_provisioner_for_its_destruction() {
    let arguments = format!("{STORES_POOL}\n  connection {{ host = var.pool }}");
    let text = module("null_resource", &arguments, "join").replace("when    = destroy\n    ", "");
    newer(PASS, &text).target(Target::V1).unchanged();
}

#[test]
fn keeps_a_literal_that_the_resource_happens_to_store_too() {
    newer(PASS, &module("null_resource", "triggers = { step = \"leave\" }", "leave")).unchanged();
}

#[test]
fn reads_a_trigger_through_self() {
    newer(PASS, &module("null_resource", STORES_POOL, "leave ${var.pool}"))
        .rewrites("${var.pool}", "${self.triggers.pool}");
}

#[test]
fn reads_an_argument_through_self() {
    newer(PASS, &module("aws_instance", "key_name = var.pool", "leave ${var.pool}"))
        .rewrites("${var.pool}", "${self.key_name}");
}

#[test]
fn writes_self_for_the_resource_s_own_name() {
    newer(PASS, &module("null_resource", STORES_POOL, "leave ${null_resource.member.id}"))
        .rewrites("null_resource.member.id", "self.id");
}

#[test]
fn rewrites_the_connection_that_the_provisioner_uses() {
    let arguments = format!("{STORES_POOL}\n\n  connection {{\n    host = var.pool\n  }}");
    newer(PASS, &module("null_resource", &arguments, "leave")).rewrites("host = var.pool", "host = self.triggers.pool");
}

#[test]
fn reports_a_value_that_is_not_stored_only_from_0_13_on() {
    let text = module("null_resource", STORES_POOL, "shrink ${var.size}");
    newer(PASS, &text).unchanged();
    newer(PASS, &text).target(Target::V0_13).reports("`var.size`");
}

#[test]
fn reports_each_line_that_is_rejected() {
    let text = module("null_resource", CONNECTION, "shrink ${var.size}").replace("local-exec", "remote-exec");
    newer(PASS, &text).target(Target::V0_13).reporting("rejects `var.pool` in").reports("rejects `var.size` in");
}

/// A trial for 0.13 on a `null_resource` with these arguments, beside this local.
fn with_local(local: &str, arguments: &str, command: &str) -> Trial {
    let text = format!("{}\nlocals {{\n  {local}\n}}", module("null_resource", arguments, command));
    newer(PASS, &text).target(Target::V0_13)
}

fn for_0_13(kind: &str, arguments: &str, command: &str) -> Trial {
    newer(PASS, &module(kind, arguments, command)).target(Target::V0_13)
}

#[test]
fn reports_a_value_of_which_the_state_may_hold_an_older_one() {
    let ignoring = |list: &str| format!("{STORES_POOL}\n  lifecycle {{ ignore_changes = {list} }}");
    for list in ["all", "[triggers]", "[triggers.pool]", "[triggers[\"pool\"]]"] {
        for_0_13("null_resource", &ignoring(list), "leave ${var.pool}").reports("`var.pool`");
    }
    for_0_13("null_resource", &ignoring("[triggers.other]"), "leave ${var.pool}")
        .rewrites("${var.pool}", "${self.triggers.pool}");
}

#[test]
fn reports_a_value_that_an_override_file_replaces() {
    let other = "\n--- override.tf\nresource \"null_resource\" \"member\" {\n  triggers = { pool = \"spare\" }\n}";
    newer(PASS, &(module("null_resource", STORES_POOL, "leave ${var.pool}") + other))
        .target(Target::V0_13)
        .reports("`var.pool`");
}

#[test]
fn reads_a_merged_entry_only_if_nothing_after_it_can_replace_it() {
    let trial = |tags: &str| for_0_13("aws_instance", &format!("tags = {tags}"), "leave ${var.pool}");
    trial("merge({ Pool = var.pool }, jsondecode(\"{}\"))").reports("`var.pool`");
    trial("merge({ Pool = var.pool }, { Pool = \"spare\" })").reports("`var.pool`");
    trial("{ Pool = var.pool, (path.cwd) = \"spare\" }").reports("`var.pool`");
    trial("merge(jsondecode(\"{}\"), { Pool = var.pool }, { A = \"b\" })").rewrites("${var.pool}", "${self.tags.Pool}");
}

#[test]
fn knows_a_stored_value_behind_a_local_or_with_other_spaces() {
    with_local("name = \"${var.pool} a\"", "triggers = { n = \"${var.pool}  a\" }", "leave ${local.name}")
        .reports("`local.name`");
    with_local("name = lower( var.pool )", "triggers = { n = lower(var.pool) }", "leave ${local.name}")
        .rewrites("${local.name}", "${self.triggers.n}");
    with_local("name = var.pool", "triggers = { n = local.name }", "leave ${var.pool}")
        .rewrites("${var.pool}", "${self.triggers.n}");
}

#[test]
fn reports_another_instance_of_the_same_resource() {
    for read in [
        "null_resource.member[0].id",
        "element(null_resource.member.*.id, count.index + 1)",
        "length(null_resource.member)",
    ] {
        for_0_13("null_resource", "count = 2", &format!("leave ${{{read}}}")).reports("`null_resource.member`");
    }
}

#[test]
fn writes_self_for_the_instance_that_is_destroyed() {
    for (instances, read) in [
        ("count = 2", "null_resource.member[count.index].id"),
        ("count = 2", "element(null_resource.member.*.id, count.index)"),
        ("count = var.size > 0 ? 1 : 0", "null_resource.member[0].id"),
        ("for_each = { a = 1 }", "null_resource.member[each.key].id"),
    ] {
        for_0_13("null_resource", instances, &format!("leave ${{{read}}}")).rewrites(read, "self.id");
    }
}

#[test]
fn reports_a_key_that_is_left_after_self() {
    for_0_13("null_resource", "", "leave ${null_resource.member.triggers[var.pool]}")
        .reporting("`var.pool`")
        .rewrites("null_resource.member", "self");
}

#[test]
fn each_value_is_each_key_only_for_a_set() {
    for_0_13("null_resource", "for_each = { a = \"b\" }", "leave ${each.value}").reports("`each.value`");
    for_0_13("null_resource", "for_each = toset([\"a\"])", "leave ${each.value}").rewrites("each.value", "each.key");
}

#[test]
fn reports_a_local_that_cannot_be_written_out() {
    for local in ["step = \"${var.size}\"", "step = uuid()", "step = \"a${local.step}\""] {
        with_local(local, STORES_POOL, "leave ${local.step}").reports("`local.step`");
    }
}

#[test]
fn writes_out_a_local_that_is_made_of_what_is_allowed() {
    let trial = |local: &str| with_local(local, STORES_POOL, "run ${local.step}");
    trial("step = \"${path.module}/leave\"").options(|options| options.target = Target::V0_12).unchanged();
    trial("step = \"${path.module}/leave\"").rewrites("${local.step}", "${path.module}/leave");
    trial("step = \"leave-${var.pool}\"").rewrites("${local.step}", "leave-${self.triggers.pool}");
    trial("step = \"5$\"").rewrites("local.step", "\"5$\"");
    with_local("step = 1 + 2", "", "run ${local.step * 2}").rewrites("local.step", "(1 + 2)");
}

#[test]
fn moves_a_connection_that_only_the_other_provisioners_use() {
    let setup = |inside: &str| format!("provisioner \"remote-exec\" {{\n    inline = [\"join\"]{inside}\n  }}");
    let before = |inside: &str| format!("{CONNECTION}\n\n  {}", setup(inside));
    let moved = setup("\n\n    connection {\n      host = var.pool\n    }");
    newer(PASS, &module("null_resource", &before(""), "leave")).unchanged();
    for_0_13("null_resource", &before(""), "leave").gives(&module("null_resource", &moved, "leave"));
}

#[test]
fn a_provisioner_s_own_connection_gains_only_what_it_lacks() {
    let setup = |inside: &str| {
        format!("provisioner \"file\" {{\n    connection {{\n      host = \"own\"{inside}\n    }}\n  }}")
    };
    let before = format!("connection {{\n    host = var.pool\n    port = var.size\n  }}\n\n  {}", setup(""));
    for_0_13("null_resource", &before, "leave").gives(&module(
        "null_resource",
        &setup("\n      port = var.size"),
        "leave",
    ));
}
