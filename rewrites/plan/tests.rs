use std::path::Path;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::PlanReport;
use crate::MemoryFiles;

const WEB: &str = r#"resource "aws_instance" "web" {
  count = 2
  ami   = "ami-1"
  tags = {
    Name = "web"
  }

  dynamic "disk" {
    for_each = [8]
    content {
      size = disk.value
    }
  }
}
"#;

fn change(address: &str, actions: &[&str], before: Value, after: Value) -> Value {
    json!({ "address": address, "mode": "managed", "change": { "actions": actions, "before": before, "after": after } })
}

fn update(address: &str, before: Value, after: Value) -> Value {
    change(address, &["update"], before, after)
}

fn plan(changes: &[Value]) -> Value {
    json!({ "format_version": "1.2", "resource_changes": changes })
}

fn try_to_explain(files: &[(&str, &str)], plan: &str) -> std::io::Result<PlanReport> {
    let files = MemoryFiles::from_iter(files.iter().map(|(name, text)| (format!("/app/{name}"), *text)));
    crate::explain_plan(&files, Path::new("/app"), plan)
}

fn lines(changes: &[super::PlannedChange]) -> Vec<String> {
    let line = |change: &super::PlannedChange| {
        let line = change.position.as_ref().map_or(0, |position| position.line);
        format!("{}:{line} {} {}", change.path.strip_prefix("/app").unwrap().display(), change.address, change.message)
    };
    changes.iter().map(line).collect()
}

#[track_caller]
fn explains(files: &[(&str, &str)], plan: &Value, expected: &[&str]) -> PlanReport {
    let report = try_to_explain(files, &plan.to_string()).unwrap();
    assert_eq!(lines(&report.changes), expected);
    report
}

#[test]
fn listed_defaults_timeouts_and_empty_updates_are_only_counted() {
    let before = json!({ "ami": "ami-1", "force_destroy": null, "timeouts": { "create": "5m" } });
    let after = json!({ "ami": "ami-1", "force_destroy": false, "timeouts": null });
    let changes =
        [update("aws_instance.web[0]", before.clone(), after), update("aws_instance.web[1]", before.clone(), before)];
    assert_eq!(explains(&[("main.tf", WEB)], &plan(&changes), &[]).harmless_updates, 2);
}

#[test]
fn a_default_that_nothing_shows_to_be_harmless_is_a_change() {
    let main = "resource \"azurerm_linux_web_app\" \"a\" {\n  site_config {}\n}\n";
    let app = |action: Value| json!({ "site_config": [{ "ip_restriction_default_action": action }] });
    explains(
        &[("main.tf", main)],
        &plan(&[update("azurerm_linux_web_app.a", app(json!("")), app(json!("Allow")))]),
        &["main.tf:2 azurerm_linux_web_app.a site_config[0].ip_restriction_default_action gets a value"],
    );
}

#[test]
fn labels_that_are_copied_within_the_state_are_no_change_and_those_that_are_sent_are() {
    let main = "resource \"google_compute_disk\" \"a\" {}\n";
    let copied =
        |name: &str| plan(&[update("google_compute_disk.a", json!({ name: {} }), json!({ name: { "a": "b" } }))]);
    explains(&[("main.tf", main)], &copied("terraform_labels"), &[]);
    explains(
        &[("main.tf", main)],
        &copied("effective_labels"),
        &["main.tf:1 google_compute_disk.a effective_labels[...] is added"],
    );
}

#[test]
fn a_value_that_becomes_unknown_may_be_lost_unless_no_code_can_set_it() {
    let main = "resource \"google_storage_bucket\" \"a\" {}\n";
    let before =
        json!({ "url": "gs://a", "rpo": null, "lifecycle_rule": [{ "condition": [{ "with_state": "ARCHIVED" }] }] });
    let mut change = update("google_storage_bucket.a", before, json!({ "lifecycle_rule": [{ "condition": [{}] }] }));
    change["change"]["after_unknown"] =
        json!({ "url": true, "rpo": true, "lifecycle_rule": [{ "condition": [{ "with_state": true }] }] });
    explains(
        &[("main.tf", main)],
        &plan(&[change]),
        &["main.tf:1 google_storage_bucket.a lifecycle_rule[0].condition[0].with_state is known only after the apply"],
    );
}

#[test]
fn an_output_is_harmless_only_if_it_is_new_or_keeps_its_text() {
    let output = |action, before: Value, after: Value| json!({ "actions": [action], "before": before, "after": after });
    let mut plan = plan(&[]);
    plan["output_changes"] = json!({
        "gone": output("delete", json!("a"), Value::Null),
        "new": output("create", Value::Null, json!("a")),
        "on": output("update", json!("1"), json!(true)),
        "port": output("update", json!("80"), json!(80)),
    });
    let report = explains(&[("main.tf", WEB)], &plan, &[]);
    assert_eq!(
        lines(&report.outputs),
        [":0 output.gone is removed", ":0 output.on changes only in how a bool is spelled"]
    );
    assert_eq!(lines(&report.harmless_outputs), [":0 output.new gets a value", ":0 output.port changes only its type"]);
}

#[test]
fn a_value_that_the_code_sets_is_no_default() {
    let (before, after) =
        (json!({ "ami": null, "disk": [{ "size": null }] }), json!({ "ami": "ami-1", "disk": [{ "size": 8 }] }));
    explains(
        &[("main.tf", WEB)],
        &plan(&[update("aws_instance.web[0]", before, after)]),
        &["main.tf:3 aws_instance.web[0] ami gets a value", "main.tf:11 aws_instance.web[0] disk[0].size gets a value"],
    );
}

#[test]
fn a_default_that_takes_the_place_of_a_value_is_a_change() {
    let changes = [update("aws_instance.web[0]", json!({ "hibernate": false }), json!({ "hibernate": true }))];
    explains(&[("main.tf", WEB)], &plan(&changes), &["main.tf:1 aws_instance.web[0] hibernate changes"]);
}

#[test]
fn a_replacement_and_its_cause_come_first_and_what_follows_from_it_says_so() {
    let address = "resource \"aws_eip\" \"web\" {\n  instance = aws_instance.web[0].id\n}\n";
    let mut follower = update("aws_eip.web", json!({ "instance": "i-1" }), json!({}));
    follower["change"]["after_unknown"] = json!({ "instance": true });
    let (before, after) =
        (json!({ "tags": { "Name": "a" }, "ami": "1", "id": "i-1" }), json!({ "tags": { "Name": "b" }, "ami": "2" }));
    let mut replaced = change("aws_instance.web[0]", &["delete", "create"], before, after);
    replaced["change"]["after_unknown"] = json!({ "id": true });
    replaced["change"]["replace_paths"] = json!([["ami"]]);
    let mut gone = change("aws_instance.web[2]", &["delete"], json!({}), Value::Null);
    gone["action_reason"] = json!("delete_because_count_index");
    explains(
        &[("main.tf", WEB), ("address.tf", address)],
        &plan(&[follower, gone, replaced]),
        &[
            "main.tf:3 aws_instance.web[0] is replaced because ami changes",
            "main.tf:5 aws_instance.web[0] tags.Name changes",
            "main.tf:2 aws_instance.web[2] is destroyed: `count` is now lower",
            "address.tf:2 aws_eip.web instance is known only after the apply; it follows aws_instance.web",
        ],
    );
}

#[test]
fn a_plan_of_0_12_has_no_causes_and_its_data_sources_are_no_changes() {
    let mut data = change("data.template_file.a", &["delete"], json!({}), Value::Null);
    data["mode"] = json!("data");
    let replaced = change("aws_instance.web[0]", &["create", "delete"], json!({ "ami": "1" }), json!({ "ami": "2" }));
    explains(
        &[("main.tf", WEB)],
        &json!({ "format_version": "0.1", "resource_changes": [data, replaced] }),
        &["main.tf:1 aws_instance.web[0] is replaced", "main.tf:3 aws_instance.web[0] ami changes"],
    );
}

#[test]
fn an_output_that_0_12_plans_as_new_is_compared_with_the_state() {
    let new = json!({ "actions": ["create"], "before": null, "after": ["a"] });
    let plan = json!({
        "format_version": "0.1",
        "output_changes": { "same": new, "other": new },
        "prior_state": { "values": { "outputs": { "same": { "value": ["a"] }, "other": { "value": ["b"] } } } },
    });
    assert_eq!(lines(&explains(&[("main.tf", WEB)], &plan, &[]).outputs), [":0 output.other changes"]);
}

#[test]
fn a_change_is_followed_to_the_todo_of_its_own_call() {
    let main = r#"locals {
  # TODO(tflift): set-order: the order differs
  first = tolist(data.aws_subnet_ids.all.ids)[0]
  fixed = "subnet-1"
}

module "a" {
  source = "./node"
  subnet = local.fixed
}

module "b" {
  source = "./node"
  subnet = local.first
}
"#;
    let node = "variable \"subnet\" {}\n\nresource \"aws_instance\" \"this\" {\n  subnet_id = var.subnet\n}\n";
    let moved = |address| update(address, json!({ "subnet_id": "1" }), json!({ "subnet_id": "2" }));
    explains(
        &[("main.tf", main), ("node/main.tf", node)],
        &plan(&[moved("module.a.aws_instance.this"), moved("module.b[\"x.y\"].aws_instance.this")]),
        &[
            "node/main.tf:4 module.a.aws_instance.this subnet_id changes",
            "node/main.tf:4 module.b[\"x.y\"].aws_instance.this subnet_id changes; see the TODO at main.tf:3 (set-order): the order differs",
        ],
    );
}

#[test]
fn a_change_names_the_assumption_that_fits_it() {
    let main = r#"variable "nodes" {}
variable "tags" {
  default = { team = "ops" }
}
resource "aws_group" "a" {
  size  = floor(var.nodes / 2)
  half  = floor(7 / 2)
  tags  = var.tags
  notes = "debug=${var.nodes}"
}
"#;
    let before = json!({ "size": 0, "half": 2, "tags": { "team": "ops" }, "notes": "debug=1" });
    let after = json!({ "size": -1, "half": 3, "tags": {}, "notes": "debug=true" });
    let report =
        try_to_explain(&[("main.tf", main)], &plan(&[update("aws_group.a", before, after)]).to_string()).unwrap();
    let said = [
        "main.tf:6 rests on the assumption `not-negative`",
        "half changes",
        "main.tf:2 rests on the assumption `whole-maps`",
        "`plain-values`",
    ];
    assert_eq!(report.changes.len(), said.len());
    for (change, text) in report.changes.iter().zip(said) {
        assert!(change.message.contains(text), "{}", change.message);
    }
    assert_eq!(report.changes[1].message, "half changes");
}

#[test]
fn locals_that_refer_to_each_other_end_the_search() {
    let main = "locals {\n  a = local.b\n  b = local.a\n}\nresource \"x_y\" \"z\" {\n  v = local.a\n}\n";
    explains(
        &[("main.tf", main)],
        &plan(&[update("x_y.z", json!({ "v": 1 }), json!({ "v": 2 }))]),
        &["main.tf:6 x_y.z v changes"],
    );
}

#[test]
fn an_override_file_and_a_json_file_give_their_own_lines() {
    let json = "{\"resource\": {\"x_y\": {\"z\": {\n\"a\": 1,\n\"b\": 1\n}}}}";
    explains(
        &[("main.tf.json", json), ("override.tf", "\r\nresource \"x_y\" \"z\" {\r\n  a = 2\r\n}\r\n")],
        &plan(&[update("x_y.z", json!({ "a": 1, "b": 0 }), json!({ "a": 2, "b": 1 }))]),
        &["override.tf:3 x_y.z a changes", "main.tf.json:3 x_y.z b changes"],
    );
}

#[test]
fn in_a_remote_module_the_plan_itself_says_what_is_set() {
    let main = "module \"vpc\" {\n  source = \"acme/vpc/aws\"\n}\n";
    let mut plan = plan(&[update("module.vpc.aws_vpc.this", json!({ "arn": "a", "owner_id": "1" }), json!({}))]);
    plan["resource_changes"][0]["change"]["after_unknown"] = json!({ "arn": true, "owner_id": true });
    let resources = json!([{ "address": "aws_vpc.this", "expressions": { "arn": {} } }]);
    plan["configuration"] =
        json!({ "root_module": { "module_calls": { "vpc": { "module": { "resources": resources } } } } });
    explains(&[("main.tf", main)], &plan, &["main.tf:1 module.vpc.aws_vpc.this arn is known only after the apply"]);
}

#[test]
fn a_block_that_a_remote_module_gains_may_be_a_dynamic_one_which_the_plan_does_not_list() {
    let main = "module \"vpc\" {\n  source = \"acme/vpc/aws\"\n}\n";
    let (before, after) = (json!({ "rule": [] }), json!({ "rule": [{ "port": 22 }] }));
    let mut plan = plan(&[update("module.vpc.aws_acl.this", before, after)]);
    let resources = json!([{ "address": "aws_acl.this", "expressions": {} }]);
    plan["configuration"] =
        json!({ "root_module": { "module_calls": { "vpc": { "module": { "resources": resources } } } } });
    explains(&[("main.tf", main)], &plan, &["main.tf:1 module.vpc.aws_acl.this rule gets a value"]);
}

#[test]
fn an_update_that_cannot_be_compared_is_not_harmless() {
    let changes = [
        update("aws_instance.web[0]", Value::Null, json!({ "ami": "1" })),
        update("aws_instance.web[1]", Value::Null, Value::Null),
        change("aws_instance.web[2]", &["reboot"], json!({}), json!({})),
    ];
    let lines =
        [0, 1, 2].map(|index| format!("main.tf:1 aws_instance.web[{index}] changes in a way that tflift cannot read"));
    explains(&[("main.tf", WEB)], &plan(&changes), &lines.each_ref().map(String::as_str));
}

#[test]
fn what_a_plan_of_0_12_does_not_mark_is_sensitive_by_the_schema_or_the_state() {
    let main = "resource \"kubernetes_secret\" \"a\" {\n  data = var.data\n}\n";
    let (before, after) = (json!({ "data": { "hunter2": "a", "b": "a" } }), json!({ "data": { "b": "A" } }));
    let plan = json!({
        "format_version": "0.1",
        "resource_changes": [update("kubernetes_secret.a", before, after)],
        "output_changes": { "key": { "actions": ["create"], "after": "a" } },
        "prior_state": { "values": { "outputs": { "key": { "sensitive": true, "value": "A" } } } },
    });
    let report =
        explains(&[("main.tf", main)], &plan, &["main.tf:2 kubernetes_secret.a data changes (it is sensitive)"]);
    assert_eq!(lines(&report.outputs), [":0 output.key changes (it is sensitive)"]);
}

#[test]
fn the_key_of_a_map_is_named_only_if_the_code_has_it_as_a_key() {
    let main = "variable \"key\" { default = \"hunter2\" }\nresource \"x_y\" \"z\" {\n  tags = var.tags\n}\n";
    let before =
        json!({ "tags": { "a:b": "1", "hunter2": "1", "hunter3": "1", "hunter4": "1" }, "rules": [{ "port": 1 }] });
    let after = json!({ "tags": { "a:b": "2", "hunter2": "2" }, "rules": [{ "port": 2, "hunter5": 1 }] });
    explains(
        &[("main.tf", main), ("terraform.tfvars", "tags = { \"a:b\" = \"hunter3\" }\n")],
        &plan(&[update("x_y.z", before, after)]),
        &[
            "main.tf:3 x_y.z tags[\"a:b\"] changes",
            "main.tf:3 x_y.z tags[...] changes",
            "main.tf:3 x_y.z tags[...] is removed",
            "main.tf:2 x_y.z rules[0].port changes",
            "main.tf:2 x_y.z rules[0][...] is added",
        ],
    );
}

#[test]
fn whole_numbers_beyond_64_bits_are_compared_by_every_digit() {
    let plan = plan(&[update("aws_instance.web[0]", json!({ "ami": 1, "a": "\"9" }), json!({ "ami": 2, "a": "\"9" }))])
        .to_string();
    let plan = plan.replace("\"ami\":", "\"ami\":-12345678901234567890123");
    let report = try_to_explain(&[("main.tf", WEB)], &plan).unwrap();
    assert_eq!(lines(&report.changes), ["main.tf:3 aws_instance.web[0] ami changes"]);
}

#[test]
fn moves_imports_and_outputs_change_no_resource() {
    let mut moved = change("aws_instance.web[0]", &["no-op"], json!({}), json!({}));
    moved["previous_address"] = json!("aws_instance.old");
    moved["change"]["importing"] = json!({ "id": "i-1" });
    let mut plan = plan(&[moved, change("aws_vpc.old", &["forget"], json!({}), Value::Null)]);
    plan["output_changes"] = json!({
        "same": { "actions": ["no-op"], "before": 1, "after": 1 },
        "users": { "actions": ["update"], "before": { "hunter2": 1 }, "after": {} },
        "zone": { "actions": ["update"], "before": "a.com.", "after": "a.com" },
    });
    let report = explains(&[("main.tf", WEB), ("outputs.tf", "output \"zone\" {\n  value = 1\n}\n")], &plan, &[]);
    assert_eq!((report.moves, report.imports, report.forgotten), (1, 1, 1));
    assert_eq!(
        lines(&report.outputs),
        [":0 output.users loses keys", "outputs.tf:2 output.zone changes only in a closing dot"]
    );
}

#[test]
fn what_is_not_a_whole_plan_of_this_root_is_refused_without_being_quoted() {
    let elsewhere = r#""configuration": {"root_module": {"resources": [{"address": "aws_vpc.main"}]}}"#;
    for (text, cause) in [
        (r#"{"version": 4, "resources": []}"#, "terraform show -json"),
        (r#"{"format_version": "1.0", "values": {}}"#, "terraform plan -out"),
        (r#"{"format_version": "1.2", "resource_changes": "hunter2"}"#, "line 1"),
        (r#"{"format_version": "2.0", "resource_changes": []}"#, "newer"),
        (r#"{"format_version": "1.2", "resource_changes": [], "errored": true}"#, "failed"),
        (&format!(r#"{{"format_version": "1.2", "planned_values": {{}}, {elsewhere}}}"#), "not a plan of /app"),
    ] {
        let error = try_to_explain(&[("main.tf", WEB)], text).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("hunter2"), "{error}");
    }
}
