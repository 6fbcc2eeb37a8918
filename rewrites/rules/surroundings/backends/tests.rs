use super::PASS;
use crate::Target;
use crate::rules::testing::{Trial, newer, old};

const RECONFIGURE: &str = "init -reconfigure";

fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("    {line}\n")).collect()
}

fn backend(name: &str, lines: &str) -> String {
    format!("terraform {{\n  backend \"{name}\" {{\n{}  }}\n}}", indented(lines))
}

fn reader(name: &str, lines: &str) -> String {
    let head = "data \"terraform_remote_state\" \"net\"";
    format!("{head} {{\n  backend = \"{name}\"\n\n  config = {{\n{}  }}\n}}", indented(lines))
}

fn requiring(constraint: &str) -> String {
    format!("\n--- versions.tf\nterraform {{\n  required_version = \"{constraint}\"\n}}")
}

fn on_1(text: &str) -> Trial {
    old(PASS, text).target(Target::V1)
}

#[test]
fn keeps_what_the_target_still_reads() {
    old(PASS, &backend("s3", "lock_table = \"locks\"")).unchanged();
    old(PASS, &backend("s3", "role_arn = \"arn\"")).target(Target::V0_13).unchanged();
    old(PASS, &backend("swift", "container = \"states\"")).target(Target::V0_13).unchanged();
}

#[test]
fn keeps_an_argument_that_only_another_backend_lost() {
    on_1(&backend("s3", "region = \"eu-west-1\"")).unchanged();
    on_1(&backend("consul", "path = \"a//b\"")).unchanged();
}

#[test]
fn keeps_a_role_in_a_module_that_is_held_below_the_release_that_dropped_it() {
    newer(PASS, &(backend("s3", "role_arn = \"arn\"") + &requiring("~> 1.5.0"))).target(Target::V1).unchanged();
}

#[test]
fn keeps_deprecated_arguments_and_odd_keys_in_code_for_1() {
    let settings = "key = \"./a\"\nendpoint = \"https://store\"\nskip_requesting_account_id = true";
    for target in [Target::V0_13, Target::V1] {
        newer(PASS, &(backend("s3", settings) + &requiring(">= 1.7"))).target(target).unchanged();
    }
}

#[test]
fn keeps_files_that_are_not_for_the_backend() {
    let root = backend("gcs", "") + "\nvariable \"bucket\" {}\nvariable \"project\" {}";
    on_1(&format!("{root}\n--- prod.tfvars\nbucket = \"a\"\nproject = \"b\"")).unchanged();
    on_1(&format!("{root}\n--- app.conf\nregion = \"a\"")).unchanged();
    on_1(&format!("{root}\n--- backend.conf\nproject = \"a\"\nworkers = 4")).unchanged();
    on_1(&format!("{root}\n--- other/main.tf\n# Another module.\n--- other/backend.conf\nregion = \"a\"")).unchanged();
}

#[test]
fn keeps_a_key_that_newer_code_for_0_13_still_has_cleaned_for_it() {
    newer(PASS, &backend("s3", "key = \"a//b\"")).target(Target::V0_13).unchanged();
}

#[test]
fn renames_arguments_and_the_azure_backend() {
    old(PASS, &reader("s3", "lock_table = \"locks\"")).target(Target::V0_13).rewrites("lock_table", "dynamodb_table");
    old(PASS, &backend("local", "environment_dir = \"a\"")).noting(RECONFIGURE).rewrites("environment", "workspace");
    on_1(&backend("azure", "arm_client_id = \"a\""))
        .noting(RECONFIGURE)
        .gives(&backend("azurerm", "client_id = \"a\""));
    on_1(&reader("azure", "environment = \"AzureChinaCloud\"")).gives(&reader("azurerm", "environment = \"china\""));
}

#[test]
fn keeps_the_lock_table_that_won() {
    let winner = reader("s3", "dynamodb_table = \"a\"");
    on_1(&reader("s3", "dynamodb_table = \"a\"\nlock_table = \"b\"")).gives(&winner);
    on_1(&reader("s3", "dynamodb_table = \"\"\nlock_table = \"a\"")).gives(&winner);
}

#[test]
fn removes_arguments_that_have_no_effect() {
    old(PASS, &reader("gcs", "bucket = \"a\"\nproject = \"b\"\nregion = \"c\""))
        .gives(&reader("gcs", "bucket = \"a\""));
    old(PASS, &reader("http", "address = \"a\"\ncolour = \"b\"")).gives(&reader("http", "address = \"a\""));
    old(PASS, &reader("s3", "key = \"a\"\nskip_requesting_account_id = true"))
        .target(Target::V0_13)
        .gives(&reader("s3", "key = \"a\""));
    on_1(&reader(
        "s3",
        "key = \"a\"\nkms_key_id = \"\"\nworkspace_key_prefix = \"\"\nrole_arn = \"\"\nexternal_id = \"b\"",
    ))
    .gives(&reader("s3", "key = \"a\""));
}

#[test]
fn writes_bools_as_bools() {
    old(PASS, &reader("consul", "gzip = 1\nlock = \"False\"")).gives(&reader("consul", "gzip = true\nlock = false"));
}

#[test]
fn gathers_the_role_and_asks_for_the_release_that_reads_it() {
    let before = "role_arn = \"arn\"\nsession_name = \"ci\" # for the audit\nassume_role_duration_seconds = 900";
    let after = "assume_role = {\n  role_arn     = \"arn\"\n  session_name = \"ci\" # for the audit\n  duration     = \"900s\"\n}";
    on_1(&backend("s3", before)).noting(RECONFIGURE).gives(&(backend("s3", after) + &requiring(">= 1.6")));
}

#[test]
fn assumes_no_role_when_a_variable_leaves_it_empty() {
    let variable = "\nvariable \"role\" {\n  default = \"\"\n}";
    let after = "assume_role = var.role == \"\" ? null : {\n  role_arn = var.role\n}";
    on_1(&(reader("s3", "role_arn = \"${var.role}\"") + variable))
        .with(&["strip-interpolation"])
        .gives(&(reader("s3", after) + variable));
}

#[test]
fn reports_a_session_whose_role_is_given_elsewhere() {
    on_1(&backend("s3", "session_name = \"ci\"")).reports("where `role_arn` is given");
}

#[test]
fn readies_a_store_that_only_imitates_s3() {
    let before = "endpoint = \"store.test\"\n\nforce_path_style            = true\nskip_credentials_validation = true";
    let after = "endpoints = {\n  s3 = \"https://store.test\"\n}\n\nuse_path_style              = true\n\
                 skip_credentials_validation = true\nskip_requesting_account_id  = true";
    let text = |lines| reader("s3", lines).replace("    \n", "\n");
    on_1(&text(before)).gives(&(text(after) + &requiring(">= 1.6.1")));
}

#[test]
fn gives_every_bare_endpoint_its_scheme() {
    let after = "endpoints = {\n  dynamodb = \"https://a.test\"\n  s3       = \"https://b.test\"\n}";
    on_1(&reader("s3", "dynamodb_endpoint = \"a.test\"\nendpoint = \"b.test\""))
        .gives(&(reader("s3", after) + &requiring(">= 1.6")));
}

#[test]
fn spells_the_key_that_the_state_really_has() {
    old(PASS, &reader("s3", "key = \"./a//b/./c\"")).rewrites("./a//b/./c", "a/b/c");
    old(PASS, &reader("s3", "key = \"./${var.a}//.${var.b}\"")).rewrites("./${var.a}//", "${var.a}/");
    old(PASS, &reader("s3", "workspace_key_prefix = \"/envs/\"")).rewrites("/envs/", "envs");
}

#[test]
fn reports_a_key_that_cannot_be_respelled() {
    on_1(&backend("s3", "key = \"a/\"")).reports("move the state");
    on_1(&backend("s3", "key = \"a/../b\"")).reports("resolved `.` and `..`");
    newer(PASS, &(backend("s3", "key = \"./a\"") + &requiring(">= 1.0"))).target(Target::V1).unchanged();
    newer(PASS, &(backend("s3", "key = \"./a\"") + &requiring(">= 0.12"))).target(Target::V1).reports("resolved `.`");
}

#[test]
fn drops_a_gcs_path_only_if_every_state_stays_where_it_is() {
    on_1(&backend("gcs", "path = \"a/terraform.tfstate\"")).reports("move the state there first");
    on_1(&backend("gcs", "path = \"a/default.tfstate\"")).reports("move the state there first");
    on_1(&reader("gcs", "path = \"a/mydefault.tfstate\"")).reports("move the state there first");
    on_1(&reader("gcs", "path = \"a/default.tfstate\"")).gives(&reader("gcs", "prefix = \"a\""));
    on_1(&backend("gcs", "prefix = \"a/\"\npath = \"a/default.tfstate\""))
        .noting(RECONFIGURE)
        .gives(&backend("gcs", "prefix = \"a/\""));
}

#[test]
fn reports_a_backend_that_is_gone() {
    on_1(&backend("etcd", "path = \"a\"")).reports("1.3 removed the etcd backend; move the state first");
    on_1(&reader("atlas", "name = \"a/b\"")).reports("0.15 removed the atlas backend");
}

#[test]
fn writes_the_remote_backend_for_later_releases_and_opentofu() {
    old(PASS, &backend("remote", "workspaces = [{ name = \"a\" }]"))
        .noting(RECONFIGURE)
        .gives(&backend("remote", "workspaces { name = \"a\" }"));
    old(PASS, &reader("remote", "workspaces = [{ name = \"a\" }]")).rewrites("[{ name = \"a\" }]", "{ name = \"a\" }");
    on_1(&reader("remote", "organization = \"a\""))
        .gives(&reader("remote", "organization = \"a\"\nhostname     = \"app.terraform.io\""));
}

#[test]
fn reports_settings_that_come_from_a_variable() {
    let head = "data \"terraform_remote_state\" \"net\"";
    let variable = "variable \"state\" {\n  default = {\n    lock_table = \"a\"\n  }\n}";
    on_1(&format!("{head} {{\n  backend = \"s3\"\n  config  = \"${{var.state}}\"\n}}\n{variable}"))
        .reports("dynamodb_table");
    let variable = "variable \"kind\" {\n  default = \"swift\"\n}";
    on_1(&format!("{head} {{\n  backend = \"${{var.kind}}\"\n}}\n{variable}")).reports("removed the swift backend");
}

#[test]
fn rewrites_backend_config_files_in_and_below_the_module() {
    for name in ["prod.backend", "env/prod/state.conf", "backend.tfvars", "backends/prod"] {
        on_1(&format!("{}\n--- {name}\nlock_table = \"locks\"\r", backend("s3", "")))
            .noting(RECONFIGURE)
            .rewrites("lock_table", "dynamodb_table");
    }
}

#[test]
fn reports_a_backend_config_file_that_other_modules_may_share() {
    let module = format!("# The top.\n--- app/main.tf\n{}", backend("s3", ""));
    on_1(&format!("{module}\n--- backend.hcl\nbucket = \"a\"\nlock_table = \"b\""))
        .reports("in ../backend.hcl, the s3 backend has no `lock_table`");
}

#[test]
fn rewrites_the_remote_state_of_terragrunt() {
    let state = "remote_state {\n  backend = \"gcs\"\n  config = {\n    bucket = \"a\"\n    project = \"b\"\n  }\n}";
    // Terragrunt reads `project` itself, to create the bucket.
    newer(PASS, &format!("{}\n--- terragrunt.hcl\n{state}", backend("gcs", ""))).unchanged();
    let state = "remote_state {\n  backend = \"s3\"\n  config = {\n    lock_table = \"a\"\n  }\n}";
    newer(PASS, &format!("{}\n--- terragrunt.hcl\n{state}", backend("s3", "")))
        .target(Target::V1)
        .rewrites("lock_table", "dynamodb_table");
}

#[test]
fn reports_the_german_cloud_which_has_no_new_name() {
    on_1(&backend("azurerm", "environment = \"AzureGermanCloud\"")).reports("German cloud");
}

#[test]
fn reports_a_role_that_is_given_in_both_forms() {
    on_1(&backend("s3", "role_arn = \"a\"\nassume_role = { role_arn = \"b\" }")).reports("keep one of the two");
}

#[test]
fn drops_an_empty_gcs_path_which_named_no_object() {
    on_1(&reader("gcs", "bucket = \"b\"\npath   = \"\"")).gives(&reader("gcs", "bucket = \"b\""));
}

#[test]
fn keeps_a_module_s_argument_named_backend_in_json() {
    on_1("--- main.tf.json\n{\"module\": {\"a\": {\"source\": \"./a\", \"backend\": {\"s3\": {\"lock_table\": \"l\"}}}}}").unchanged();
}

#[test]
fn rewrites_a_backend_in_json() {
    let file = |backend: &str| format!("--- main.tf.json\n{{\"terraform\": {{\"backend\": {backend}}}}}");
    on_1(&file(r#"{"s3": {"bucket": "b", "lock_table": "l"}}"#))
        .noting(RECONFIGURE)
        .rewrites("lock_table", "dynamodb_table");
    on_1(&file(r#"{"azure": {"key": "k"}}"#)).noting(RECONFIGURE).rewrites("azure", "azurerm");
    on_1(&file(r#"{"swift": {"container": "c"}}"#)).reports("swift");
}

#[test]
fn reports_a_key_that_a_variable_makes_unclean() {
    let with = |team: &str| format!("variable \"team\" {{ {team} }}\n{}", reader("s3", "key = \"${var.team}/net\""));
    on_1(&with("")).unchanged();
    on_1(&with("default = \"web\"")).unchanged();
    old(PASS, &with("default = \"\"")).unchanged();
    on_1(&with("default = \"\"")).reports("spare `/`");
    on_1(&with("default = \"./web\"")).reports("spare `/`");
}

#[test]
fn reports_settings_that_are_picked_from_a_map_of_them() {
    let picking = |name: &str| {
        let all = "locals {\n  all = {\n    net = { lock_table = \"l\" }\n    dns = { bucket = \"b\" }\n  }\n}";
        format!(
            "{all}\ndata \"terraform_remote_state\" \"a\" {{\n  backend = \"s3\"\n  config  = \"${{local.all[\"{name}\"]}}\"\n}}"
        )
    };
    on_1(&picking("dns")).unchanged();
    on_1(&picking("net")).reports("lock_table");
}
