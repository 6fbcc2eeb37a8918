use super::PASS;
use crate::rules::testing::{newer, old};

const IDS: &str = "data.aws_subnet_ids.all.ids";
const BLOCK: &str = "data \"aws_subnet_ids\" \"all\" {}";
/// As text the hashes sort `1838615123`, `2702105171`, `892711354`.
const MIXED: [(u64, &str); 3] = [(1838615123, "subnet-a"), (2702105171, "subnet-b"), (892711354, "subnet-c")];

/// Each with its hash.
type Elements<'a> = &'a [(u64, &'a str)];

fn module(set: &str) -> String {
    format!("{BLOCK}\n\noutput \"first\" {{\n  value = element({set}, 0)\n}}")
}

/// A version 3 state, in which the data source has this set in each of these modules.
fn state(name: &str, attribute: &str, modules: &[(&[&str], Elements<'_>)]) -> String {
    let module = |(path, elements): &(&[&str], Elements<'_>)| {
        let mut flat = serde_json::json!({ format!("{attribute}.#"): elements.len().to_string() });
        elements.iter().for_each(|(hash, element)| flat[format!("{attribute}.{hash}")] = (*element).into());
        let key = if attribute == "ids" { "data.aws_subnet_ids.all" } else { "data.archive_file.all" };
        serde_json::json!({ "path": path, "resources": { key: { "primary": { "attributes": flat } } } })
    };
    let modules: Vec<_> = modules.iter().map(module).collect();
    format!("\n--- {name}.tfstate\n{}", serde_json::json!({ "version": 3, "modules": modules }))
}

fn subnets(name: &str, elements: &[(u64, &str)]) -> String {
    state(name, "ids", &[(&["root"], elements)])
}

fn keeping(ids: &[&str]) -> String {
    let lines: String = ids.iter().map(|id| format!("      \"subnet-{id}\",\n")).collect();
    let local = format!(
        "locals {{\n  # In the order that Terraform 0.11 gave this set.\n  all_ids = distinct(concat(\n    \
         [for id in [\n{lines}    ] : id if contains({IDS}, id)],\n    sort({IDS}),\n  ))\n}}"
    );
    module("local.all_ids").replace(BLOCK, &format!("{BLOCK}\n\n{local}"))
}

fn archive() -> String {
    "data \"archive_file\" \"all\" {}\n\noutput \"first\" {\n  value = element(data.archive_file.all.excludes, 0)\n}"
        .into()
}

#[test]
fn keeps_a_set_whose_old_order_is_the_sorted_one() {
    old(PASS, &(module(IDS) + &subnets("a", &[(9, "subnet-a"), (10, "subnet-b")]))).unchanged();
}

#[test]
fn keeps_newer_code_once_a_later_release_has_written_the_state() {
    let later = r#"{"version": 4, "resources": [{"mode": "data", "type": "aws_subnet_ids", "name": "all",
        "instances": [{"attributes": {"ids": ["subnet-a", "subnet-b"]}}]}]}"#;
    let text = format!("{}\n--- a.tfstate\n{later}", module(IDS));
    newer(PASS, &text).unchanged();
    old(PASS, &text).reports("cannot show the old one");
}

#[test]
fn a_state_that_has_lost_the_set_does_not_show_it_to_be_sorted() {
    let stored = subnets("a", &MIXED);
    let without_source = stored.replace("aws_subnet_ids.all", "aws_subnet_ids.other");
    old(PASS, &(module(IDS) + &state("a", "ids", &[]))).unchanged();
    old(PASS, &(module(IDS).replace("{}", "{ count = 0 }") + &without_source)).unchanged();
    old(PASS, &(module(IDS) + &without_source)).reports("cannot show the old one");
    old(PASS, &(module(IDS) + &stored.replace("\"ids.", "\"other."))).reports("cannot show the old one");
}

#[test]
fn reports_a_module_that_another_root_calls_without_a_state() {
    let call = |folder| format!("--- {folder}/main.tf\nmodule \"m\" {{ source = \"../\" }}");
    let stored = state("a/a", "ids", &[(&["root", "m"], &MIXED)]);
    let set = format!("{BLOCK}\nresource \"random_pet\" \"a\" {{ prefix = element({IDS}, 0) }}");
    old(PASS, &format!("{set}\n{}\n{}{stored}", call("a"), call("b"))).reports("for every root that calls");
}

#[test]
fn orders_ids_by_their_hashes_as_numbers() {
    let stored = subnets("a", &MIXED);
    old(PASS, &(module(IDS) + &stored)).gives(&(keeping(&["c", "a", "b"]) + &stored));
}

#[test]
fn settles_the_todo_of_an_earlier_run() {
    let (stored, todo) =
        (subnets("a", &MIXED), "  # TODO(tflift): set-order: `ids` is a\n  #   set, whose order has changed\n");
    let earlier = module(&format!("tolist({IDS})")).replace("  value", &format!("{todo}  value"));
    newer(PASS, &(earlier + &stored)).gives(&(keeping(&["c", "a", "b"]) + &stored));
}

#[test]
fn one_list_serves_workspaces_with_other_ids_in_the_same_order() {
    let stored = subnets("a", &[(1, "subnet-b"), (5, "subnet-a")]) + &subnets("b", &[(2, "subnet-y"), (3, "subnet-x")]);
    old(PASS, &(module(IDS) + &stored)).gives(&(keeping(&["b", "y", "x", "a"]) + &stored));
}

#[test]
fn reports_workspaces_that_disagree_and_keeps_the_ids_of_both() {
    let stored = subnets("a", &[(1, "subnet-b"), (5, "subnet-a")]) + &subnets("b", &[(2, "subnet-x"), (3, "subnet-y")]);
    old(PASS, &(module(IDS) + &stored))
        .reporting("a.tfstate and b.tfstate order")
        .gives(&(keeping(&["b", "x", "y", "a"]) + &stored));
}

#[test]
fn writes_positions_for_values_that_are_no_identifiers() {
    let stored = state("a", "excludes", &[(&["root"], &[(1, "secret-c"), (2, "secret-a"), (3, "secret-b")])]);
    let set = "data.archive_file.all.excludes";
    let local = format!(
        "locals {{\n  # In the order that Terraform 0.11 gave this set.\n  all_excludes = distinct(concat(\n    \
         [for position in [2, 0, 1] : sort({set})[position] if position < length({set})],\n    sort({set}),\n  ))\n}}"
    );
    old(PASS, &(archive() + &stored))
        .rewrites_each(&[(set, "local.all_excludes"), ("\noutput", &format!("\n{local}\n\noutput"))]);
}

#[test]
fn reports_workspaces_whose_positions_disagree() {
    let one = |name, elements| state(name, "excludes", &[(&["root"], elements)]);
    old(PASS, &(archive() + &one("a", &[(1, "b"), (2, "a")]) + &one("b", &[(1, "x"), (2, "y")])))
        .reports("no one order keeps both");
}

#[test]
fn orders_the_set_of_each_instance_in_a_splat() {
    let (splat, stored) = ("data.aws_subnet_ids.all.*.ids", subnets("a", &MIXED[1..]));
    let local = format!(
        "locals {{\n  # In the order that Terraform 0.11 gave this set.\n  all_ids = [for elements in {splat} : distinct(concat(\n    \
         [for id in [\n      \"subnet-c\",\n      \"subnet-b\",\n    ] : id if contains(elements, id)],\n    sort(elements),\n  ))]\n}}"
    );
    old(PASS, &(module(&format!("flatten({splat})")) + &stored))
        .rewrites_each(&[(splat, "local.all_ids"), ("\noutput", &format!("\n{local}\n\noutput"))]);
}

fn disks(flat: serde_json::Value) -> String {
    let resources = serde_json::json!({ "aws_instance.web": { "primary": { "attributes": flat } } });
    let stored = serde_json::json!({ "version": 3, "modules": [{ "path": ["root"], "resources": resources }] });
    let output = "output \"first\" {\n  value = element(aws_instance.web.ebs_block_device, 0)\n}";
    format!("resource \"aws_instance\" \"web\" {{}}\n\n{output}\n--- a.tfstate\n{stored}")
}

#[test]
fn reports_blocks_that_no_argument_tells_apart() {
    let flat = serde_json::json!({
        "ebs_block_device.#": "2", "ebs_block_device.9.volume_type": "gp2", "ebs_block_device.10.volume_type": "gp2",
    });
    old(PASS, &disks(flat)).reports("cannot show the old one");
}

#[test]
fn orders_blocks_by_an_argument_that_tells_them_apart() {
    let flat = serde_json::json!({
        "ebs_block_device.#": "2", "ebs_block_device.9.device_name": "/dev/sdg", "ebs_block_device.10.device_name": "/dev/sdf",
    });
    let set = "aws_instance.web.ebs_block_device";
    let local = format!(
        "locals {{\n  # In the order that Terraform 0.11 gave this set.\n  web_ebs_block_device = distinct(concat(\n    \
         [for position in [1, 0] : values({{ for block in {set} : block.device_name => block }})[position] \
         if position < length({set})],\n    tolist({set}),\n  ))\n}}"
    );
    old(PASS, &disks(flat))
        .rewrites_each(&[(set, "local.web_ebs_block_device"), ("\noutput", &format!("\n{local}\n\noutput"))]);
}

#[test]
fn keeps_the_order_of_a_root_s_output_for_readers_elsewhere() {
    let (whole, stored) = (|text: String| text.replace("element(", "").replace(", 0)", ""), subnets("a", &MIXED));
    old(PASS, &whole(module(IDS))).unchanged();
    old(PASS, &(whole(module(IDS)) + &stored)).gives(&(whole(keeping(&["c", "a", "b"])) + &stored));
}

#[test]
fn reports_a_set_that_another_root_picks_from() {
    let reader = "data \"terraform_remote_state\" \"net\" {\n  backend = \"local\"\n  \
                  config = { path = \"../terraform.tfstate\" }\n}\n\
                  output \"one\" { value = element(data.terraform_remote_state.net.outputs.ids, 0) }";
    old(PASS, &format!("{BLOCK}\noutput \"ids\" {{ value = {IDS} }}\n--- app/main.tf\n{reader}")).reports("is a set");
}

#[test]
fn keeps_the_order_for_a_module_or_a_provider_that_may_pick_from_it_unseen() {
    let stored = subnets("a", &MIXED);
    for block in ["module \"m\" {\n  source = \"acme/m/aws\"\n", "resource \"homemade_pool\" \"a\" {\n  source = 1\n"] {
        let reader =
            |text: String| text.replace("output \"first\" {\n  value = element(", &format!("{block}  places = "));
        let reader = |text| reader(text).replace(", 0)", "");
        let without_state = old(PASS, &reader(module(IDS)));
        if block.starts_with("module") {
            without_state.reports("run with --state")
        } else {
            without_state.unchanged()
        }
        old(PASS, &(reader(module(IDS)) + &stored)).gives(&(reader(keeping(&["c", "a", "b"])) + &stored));
    }
}

fn cluster(set: &str, block: &str) -> String {
    let key = |rest| format!("vpc_config.{block}.subnet_ids.{rest}");
    let flat = serde_json::json!({ "vpc_config.#": "1", key("#"): "2", key("9"): "subnet-b", key("10"): "subnet-a" });
    let resources = serde_json::json!({ "aws_eks_cluster.k": { "primary": { "attributes": flat } } });
    let stored = serde_json::json!({ "version": 3, "modules": [{ "path": ["root"], "resources": resources }] });
    let output = format!("output \"first\" {{\n  value = element({set}, 0)\n}}");
    format!("resource \"aws_eks_cluster\" \"k\" {{}}\n\n{output}\n--- a.tfstate\n{stored}")
}

#[test]
fn reports_a_set_in_a_block_that_the_code_works_out() {
    old(PASS, &cluster("aws_eks_cluster.k.vpc_config[var.n].subnet_ids", "0")).reports("cannot show the old one");
}

#[test]
fn orders_a_set_in_a_nested_block_also_if_that_is_stored_under_a_hash() {
    let set = "aws_eks_cluster.k.vpc_config.0.subnet_ids";
    let local = format!(
        "locals {{\n  # In the order that Terraform 0.11 gave this set.\n  k_subnet_ids = distinct(concat(\n    \
         [for id in [\n      \"subnet-b\",\n      \"subnet-a\",\n    ] : id if contains({set}, id)],\n    sort({set}),\n  ))\n}}"
    );
    for block in ["0", "2702105171"] {
        old(PASS, &cluster(set, block))
            .rewrites_each(&[(set, "local.k_subnet_ids"), ("\noutput", &format!("\n{local}\n\noutput"))]);
    }
}
