use super::PASS;
use crate::Target;
use crate::rules::testing::{Trial, newer, old};

const ROOT: &str = "terraform {\n  backend \"s3\" {}\n}";
const LEFT: &str = "# What this file held is now in terragrunt.hcl.";

fn wrapped(settings: &str) -> String {
    let lines: String = settings.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect();
    format!("terragrunt = {{\n{lines}}}")
}

fn with_settings(settings: &str) -> Trial {
    old(PASS, &format!("{ROOT}\n--- terraform.tfvars\n{}", wrapped(settings)))
}

fn converted(settings: &str) -> String {
    format!("{ROOT}\n--- terraform.tfvars\n{LEFT}\n--- terragrunt.hcl\n{settings}")
}

fn arguments(line: &str) -> String {
    format!("terraform {{\n  extra_arguments \"a\" {{\n    commands = []\n\n    {line}\n  }}\n}}")
}

#[track_caller]
fn assert_argument(before: &str, after: &str) {
    with_settings(&arguments(before)).gives(&converted(&arguments(after)));
}

#[test]
fn keeps_a_variable_that_is_named_terragrunt() {
    old(PASS, &format!("{ROOT}\n--- terraform.tfvars\nterragrunt = \"0.18\"")).unchanged();
}

#[test]
fn leaves_the_file_alone_if_the_rule_is_skipped_or_ignored() {
    let settings = wrapped("iam_role = \"${get_env(\"A\", \"b\")}\"");
    old(PASS, &format!("{ROOT}\n--- terraform.tfvars\n# tflift-ignore: terragrunt\n{settings}")).unchanged();
    old(PASS, &format!("{ROOT}\n--- terraform.tfvars\n{settings}"))
        .options(|options| options.skip = vec!["terragrunt".into()])
        .reports("was not migrated");
}

#[test]
fn never_overwrites_a_terragrunt_hcl() {
    old(PASS, &format!("{ROOT}\n--- terraform.tfvars\n{}\n--- terragrunt.hcl\n# Mine.", wrapped("skip = false")))
        .reports("there is a terragrunt.hcl already");
}

#[test]
fn reports_settings_that_it_cannot_read() {
    with_settings("iam_role = \"${upper(\"a\")}\"").reports("does not know");
    with_settings("terraform {}\nterraform {}").reports("does not know");
}

#[test]
fn writes_blocks_as_blocks_and_maps_as_maps_with_their_comments() {
    let before = "# Shared.\nremote_state = { backend = \"s3\", config { key = \"${path_relative_to_include()}/a\" # Ours.\n\
                  s3_bucket_tags { \"a:b\" = \"%{c}\" } } }";
    let after = "# Shared.\nremote_state {\n  backend = \"s3\"\n  config = {\n    key = \"${path_relative_to_include()}/a\" # Ours.\n    \
                 s3_bucket_tags = {\n      \"a:b\" = \"%%{c}\"\n    }\n  }\n}";
    with_settings(before).gives(&converted(after));
}

#[test]
fn leaves_the_values_beside_the_code_and_migrates_them() {
    old(PASS, &format!("{ROOT}\n--- terraform.tfvars\n# Head.\n{}\n\nmode = 0644", wrapped("iam_role = \"a\"")))
        .gives(&format!("{ROOT}\n--- terraform.tfvars\nmode = 420\n--- terragrunt.hcl\n# Head.\niam_role = \"a\""));
    old(PASS, &format!("{ROOT}\n--- terraform.tfvars\nname = \"a\"\n\n{}", wrapped("iam_role = \"a\"")))
        .gives(&format!("{ROOT}\n--- terraform.tfvars\nname = \"a\"\n--- terragrunt.hcl\niam_role = \"a\""));
}

#[test]
fn keeps_crlf() {
    let crlf = |text: &str| text.replace('\n', "\r\n") + "\r";
    old(PASS, &format!("{ROOT}\n--- terraform.tfvars\n{}", crlf(&wrapped("iam_role = \"a\""))))
        .gives(&format!("{ROOT}\n--- terraform.tfvars\n{LEFT}\r\n--- terragrunt.hcl\niam_role = \"a\"\r"));
}

#[test]
fn renames_functions_and_splices_those_that_give_lists() {
    assert_argument(
        r#"arguments = ["${get_parent_tfvars_dir()}/a"]"#,
        r#"arguments = ["${get_parent_terragrunt_dir()}/a"]"#,
    );
    assert_argument(
        r#"arguments = ["${get_terraform_commands_that_need_input()}", "a", "b"]"#,
        r#"arguments = concat(get_terraform_commands_that_need_input(), ["a", "b"])"#,
    );
}

#[test]
fn takes_the_folder_off_a_search_that_is_now_absolute() {
    assert_argument(
        r#"arguments = ["${get_tfvars_dir()}/${find_in_parent_folders("a", "none")}"]"#,
        r#"arguments = [find_in_parent_folders("a", "${get_terragrunt_dir()}/none")]"#,
    );
    assert_argument(
        r#"arguments = ["-x=${get_parent_tfvars_dir()}/${path_relative_to_include()}/${find_in_parent_folders("a")}"]"#,
        r#"arguments = ["-x=${find_in_parent_folders("a")}"]"#,
    );
    let elsewhere = arguments(r#"arguments = ["a/${find_in_parent_folders("b")}"]"#);
    with_settings(&elsewhere).reporting("now gives an absolute one").gives(&converted(&elsewhere));
}

#[test]
fn includes_the_new_file() {
    for (before, after) in [
        (r#""../terraform.tfvars""#, r#""../terragrunt.hcl""#),
        (r#""${find_in_parent_folders("base.tfvars")}""#, r#"find_in_parent_folders("base.hcl")"#),
    ] {
        with_settings(&format!("include = {{\n  path = {before}\n}}"))
            .gives(&converted(&format!("include {{\n  path = {after}\n}}")));
    }
}

#[test]
fn replaces_what_terragrunt_dropped() {
    let exclusion = "exclude {\n  if      = true\n  no_run  = true\n  actions = [\"all\"]\n}";
    with_settings("skip = true\nlock {\n  backend = \"dynamodb\"\n}")
        .gives(&converted(&format!("# lock {{\n# backend = \"dynamodb\"\n# }}\n\n{exclusion}")));
}

#[test]
fn migrates_the_backend_settings() {
    let state = |line: &str, equals: &str| {
        format!("remote_state {{\n  backend = \"s3\"\n  config {equals}{{\n    {line}\n  }}\n}}")
    };
    with_settings(&state("lock_table = \"a\"", ""))
        .target(Target::V1)
        .gives(&converted(&state("dynamodb_table = \"a\"", "= ")));
}

#[test]
fn gives_a_source_to_a_module_that_calls_one_outside_its_folder() {
    let code = format!("locals {{}}\n--- live/app/main.tf\n{ROOT}\nmodule \"a\" {{\n  source = \"../..\"\n}}");
    let comment = "# Terragrunt runs Terraform in a copy, which has to hold the modules that this folder calls.";
    old(PASS, &format!("{code}\n--- live/app/terraform.tfvars\nterragrunt = {{}}")).gives(&format!(
        "{code}\n--- live/app/terraform.tfvars\n{LEFT}\n--- live/app/terragrunt.hcl\n\
         terraform {{\n  {comment}\n  source = \"../..//live/app\"\n}}"
    ));
}

#[test]
fn reports_a_file_that_the_copy_lacks() {
    let code = format!("{ROOT}\nlocals {{\n  key = \"../id.pub\"\n}}");
    old(PASS, &format!("{code}\n--- terraform.tfvars\n{}", wrapped("iam_role = \"a\"")))
        .reporting("`../id.pub` of main.tf")
        .gives(&format!("{code}\n--- terraform.tfvars\n{LEFT}\n--- terragrunt.hcl\niam_role = \"a\""));
}

#[test]
fn keeps_a_local_state_beside_the_code() {
    let settings = super::conversion::checked(super::local_state::IN_PLACE.into(), "  ").unwrap();
    assert!(settings.contains("= \"${get_terragrunt_dir()}/terraform.tfstate\""));
    old(PASS, "locals {}\n--- terraform.tfvars\nterragrunt = {}")
        .gives(&format!("locals {{}}\n--- terraform.tfvars\n{LEFT}\n--- terragrunt.hcl\n{settings}"));
}

#[test]
fn reports_a_local_state_with_a_relative_path() {
    let state =
        |path: &str| format!("remote_state {{\n  backend = \"local\"\n  config = {{\n    path = \"{path}\"\n  }}\n}}");
    with_settings(&state("/states/a")).gives(&converted(&state("/states/a")));
    assert_doubt(&state("a.tfstate"), "into .terragrunt-cache");
    let code = "terraform {\n  backend \"local\" {}\n}";
    old(PASS, &format!("{code}\n--- terraform.tfvars\n{}", wrapped("iam_role = \"a\"")))
        .reporting("into .terragrunt-cache")
        .gives(&converted("iam_role = \"a\"").replace(ROOT, code));
}

#[test]
fn migrates_values_against_the_module_that_the_source_names() {
    let module = format!("{ROOT}\nvariable \"tags\" {{\n  default = {{\n    a = \"1\"\n  }}\n}}");
    let settings = "terraform {\n  source = \"${get_tfvars_dir()}/../..//web\"\n}";
    let tree = format!("locals {{}}\n--- web/main.tf\n{module}\n--- live/a/terraform.tfvars\n");
    old(PASS, &format!("{tree}{}\ntags = {{\n  b = \"2\"\n}}", wrapped(settings))).with(&["map-variables"]).gives(
        &format!(
            "{tree}tags = {{\n  b = \"2\"\n  a = \"1\"\n}}\n--- live/a/terragrunt.hcl\n{}",
            settings.replace("tfvars", "terragrunt")
        ),
    );
}

#[test]
fn names_a_remote_source_without_its_password() {
    let settings = "terraform {\n  source = \"git::https://me:secret@git.test/a.git?ref=v1\"\n}";
    let tree = "locals {}\n--- live/terraform.tfvars\n";
    old(PASS, &format!("{tree}{}\nmode = 0644\ntags = {{}}", wrapped(settings)))
        .reporting("git::https://git.test/a.git?ref=v1, has to support Terraform 0.12")
        .gives(&format!("{tree}mode = 420\ntags = {{}}\n--- live/terragrunt.hcl\n{settings}"));
}

#[test]
fn reports_a_bare_bool_whose_module_is_already_migrated() {
    newer(PASS, &format!("{ROOT}\n--- terraform.tfvars\n{}\non = true", wrapped("iam_role = \"a\"")))
        .reporting("already migrated")
        .gives(&format!("{ROOT}\n--- terraform.tfvars\non = true\n--- terragrunt.hcl\niam_role = \"a\""));
}

fn extra(commands: &str, words: &str) -> String {
    format!(
        "terraform {{\n  extra_arguments \"a\" {{\n    commands  = [{commands}]\n    arguments = [{words}]\n  }}\n}}"
    )
}

fn hook(words: &str) -> String {
    format!("terraform {{\n  after_hook \"save\" {{\n    commands = []\n    execute  = [{words}]\n  }}\n}}")
}

#[track_caller]
fn assert_doubt(settings: &str, message: &str) {
    with_settings(settings).reporting(message).gives(&converted(settings));
}

#[test]
fn keeps_commands_that_work_as_they_did() {
    let unchanged = [
        extra(r#""force-unlock""#, r#""-force""#),
        extra("", r#""-var-file=prod.tfvars", "-var-file=${get_env("A", "")}/../b""#),
        hook(r#""sh", "-c", "terraform output -json a > b; terraform output | tee c""#),
    ];
    unchanged.iter().for_each(|settings| with_settings(settings).gives(&converted(settings)));
}

#[test]
fn rewrites_or_reports_an_option_that_terraform_lost() {
    with_settings(&extra(r#""destroy""#, r#""-force""#))
        .gives(&converted(&extra(r#""destroy""#, r#""-auto-approve""#)));
    assert_doubt(&extra(r#""destroy", "force-unlock""#, r#""-force""#), "rejects `destroy -force`");
    assert_doubt(&extra(r#""init""#, r#""-get-plugins=false""#), "0.15 rejects the option `-get-plugins`");
}

#[test]
fn reports_a_hook_that_reads_an_output_as_text() {
    assert_doubt(&hook(r#""sh", "-c", "terraform output config > config.yaml""#), "add `-raw`");
    assert_doubt(&hook(r#""terraform", "output", "-no-color", "config""#), "add `-raw`");
}

#[test]
fn reports_a_var_option_for_a_variable_that_the_module_lacks() {
    assert_doubt(&extra("", r#""-var", "bucket=a""#), "`bucket`, which the module does not declare");
    let (code, settings) = (format!("{ROOT}\nvariable \"bucket\" {{}}"), extra("", r#""-var=bucket=a""#));
    old(PASS, &format!("{code}\n--- terraform.tfvars\n{}", wrapped(&settings)))
        .gives(&converted(&settings).replace(ROOT, &code));
}

#[test]
fn anchors_a_path_that_left_a_folder_which_ran_in_place() {
    assert_argument(
        r#"arguments = ["-var-file=../a", "${path_relative_from_include()}/b"]"#,
        r#"arguments = ["-var-file=${get_terragrunt_dir()}/../a", "${get_terragrunt_dir()}/${path_relative_from_include()}/b"]"#,
    );
    assert_doubt(&hook(r#""sh", "-c", "cp ../a .""#), "now starts in a copy");
}

#[test]
fn keeps_a_path_that_always_started_in_a_copy() {
    let settings = extra("", r#""-var-file=../a""#).replacen("{\n", "{\n  source = \"git::https://git.test/a\"\n\n", 1);
    old(PASS, &format!("{ROOT}\n--- live/terraform.tfvars\n{}", wrapped(&settings)))
        .reporting("tflift cannot read it")
        .gives(&format!("{ROOT}\n--- live/terraform.tfvars\n{LEFT}\n--- live/terragrunt.hcl\n{settings}"));
}

#[test]
fn reports_settings_in_a_hidden_file() {
    old(PASS, &format!("{ROOT}\n--- .terragrunt\nremote_state {{}}")).reports("no longer reads the .terragrunt file");
}
