//! Repositories that call each other by a git ref, and the scripts around the code.

use serde_json::json;

use crate::sandbox::Sandbox;

const PRINTS: &str =
    "variable \"on\" {\n  type = \"string\"\n}\n\noutput \"flag\" {\n  value = \"--on=${var.on}\"\n}\n";
const SOURCE: &str = "git::https://example.com/team/library.git";

fn calling(source: &str) -> String {
    format!("module \"site\" {{\n  source = \"{source}\"\n  on     = true\n}}\n")
}

fn git(sandbox: &Sandbox, repository: &str, arguments: &[&str]) {
    let mut git = sandbox.command("git");
    git.args(["-C", repository, "-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"]);
    assert!(git.args(arguments).output().unwrap().status.success(), "{arguments:?}");
}

fn release(sandbox: &Sandbox, repository: &str, tag: &str) {
    git(sandbox, repository, &["add", "--all"]);
    git(sandbox, repository, &["commit", "--message", tag]);
    git(sandbox, repository, &["tag", tag]);
}

/// Each top folder becomes a clone of `example.com/team/FOLDER`, with the tag `v1`.
fn organisation(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files.iter().copied());
    let mut names = Vec::from_iter(files.iter().map(|(path, _)| path.split('/').next().unwrap()));
    names.dedup();
    for name in names {
        git(&sandbox, name, &["init"]);
        git(&sandbox, name, &["remote", "add", "origin", &format!("git@example.com:team/{name}.git")]);
        release(&sandbox, name, "v1");
    }
    sandbox
}

fn shop_and_library() -> Sandbox {
    organisation(&[("shop/main.tf", &calling(&format!("{SOURCE}//app?ref=v1"))), ("library/app/main.tf", PRINTS)])
}

#[test]
fn a_clone_of_another_repository_is_not_read() {
    let sandbox = shop_and_library();
    git(&sandbox, "library", &["remote", "set-url", "origin", "git@example.com:other/library.git"]);
    sandbox.run(&["--write", "shop", "library"]).exits(1).says("tflift cannot read it").says("bare bool in `on`");
    assert!(sandbox.read("shop/main.tf").contains("= true"));
}

#[test]
fn a_ref_that_the_clone_lacks_is_not_taken_from_its_working_tree() {
    let sandbox = organisation(&[("shop/main.tf", &calling(&format!("{SOURCE}?ref=v9"))), ("library/main.tf", PRINTS)]);
    sandbox.run(&["--write", "shop", "library"]).exits(1).says("has no `v9`");
    assert!(sandbox.read("shop/main.tf").contains("= true"));
}

#[test]
fn a_value_is_migrated_for_the_module_as_the_called_ref_has_it() {
    let sandbox = shop_and_library();
    std::fs::write(sandbox.path("library/app/main.tf"), "variable \"on\" {}\n").unwrap();
    release(&sandbox, "library", "v2");
    sandbox.run(&["--write", "shop", "library"]).exits(0);
    assert!(sandbox.read("shop/main.tf").contains("= \"1\""));
}

#[test]
fn each_repository_gets_its_own_patch_and_its_wave() {
    let calls_shop = "module \"shop\" {\n  source = \"git@example.com:team/shop.git?ref=v1\"\n}\n";
    let sandbox = organisation(&[
        ("live/main.tf", calls_shop),
        ("shop/main.tf", &calling(&format!("{SOURCE}//app?ref=v1"))),
        ("library/app/main.tf", PRINTS),
        ("alone/main.tf", PRINTS),
    ]);
    let paths = ["--target", "1", "live", "shop", "library", "alone"];
    let run = sandbox.run(&[&["--patch-dir", "patches", "--format", "json"], &paths[..]].concat()).exits(1);
    let records = run.says("wave 1: library\nwave 2: shop\n  module.site in shop/main.tf waits for library").records();
    assert_eq!(json!(Vec::from_iter(records.iter().map(|record| &record["wave"]))), json!([3, 2, 1, null]));
    assert_eq!((&records[1]["waits"][0]["ref"], &records[1]["waits"][0]["source"]), (&json!("v1"), &json!(SOURCE)));
    let of_live = records[0]["findings"][0]["message"].as_str().unwrap();
    assert!(
        of_live.contains("in main.tf:1, it calls a module that is not ready") && !of_live.contains("../"),
        "{of_live}"
    );
    assert!(sandbox.read("patches/library.patch").contains("a/app/main.tf"));
    assert!(!sandbox.read("patches/shop.patch").contains("app/main.tf\n"));
    let markdown = sandbox.run(&[&["--format", "markdown"], &paths[..]].concat()).stdout;
    assert!(markdown.contains("waits for a new tag of `library`") && markdown.contains("in wave 3"), "{markdown}");
    sandbox.run(&["--target", "1", "."]).says("wave 2: shop\n");
}

#[test]
fn the_finding_goes_once_the_call_names_a_tag_of_the_migrated_code() {
    let sandbox = shop_and_library();
    sandbox.run(&["--write", "--target", "1", "shop", "library"]).exits(1).says("in main.tf:2, `type` is in quotes");
    let repoint = ["--write", "--target", "1", "--module-ref", "example.com/team/library=v2", "shop", "library"];
    release(&sandbox, "library", "v2");
    sandbox.run(&repoint).exits(0);
    let expected = calling(&format!("{SOURCE}//app?ref=v2")).replace("true", "\"1\" # 0.11 read true as \"1\"");
    assert_eq!(sandbox.read("shop/main.tf"), expected);
    sandbox.run(&["--module-ref", "example.com/team/libary=v2", "shop"]).says("no call in any PATH names");
}

#[test]
fn a_terragrunt_unit_s_values_and_ref_follow_its_code_in_a_clone() {
    let values =
        format!("terragrunt = {{\n  terraform {{\n    source = \"{SOURCE}//app?ref=v1\"\n  }}\n}}\n\non = true\n");
    let sandbox = organisation(&[("live/app/terraform.tfvars", &values), ("library/app/main.tf", PRINTS)]);
    sandbox
        .run(&["--write", "--target", "1", "live", "library"])
        .exits(1)
        .says("live/app/terragrunt.hcl waits for library");
    assert!(sandbox.read("live/app/terraform.tfvars").starts_with("on = \"1\""));
    release(&sandbox, "library", "v2");
    sandbox.run(&["--write", "--target", "1", "--module-ref", &format!("{SOURCE}=v2"), "live", "library"]).exits(0);
    assert!(sandbox.read("live/app/terragrunt.hcl").contains("//app?ref=v2"));
}

#[test]
fn vendoring_copies_from_the_clone_with_no_download() {
    let sandbox = shop_and_library();
    sandbox.run(&["--write", "--target", "1", "--vendor", "shop/vendor", "shop", "library"]).exits(0);
    assert!(sandbox.read("shop/main.tf").contains("\"./vendor/library-v1/app\""));
    assert!(sandbox.read("shop/vendor/library-v1/app/main.tf").contains("type = string"));
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_out_of_a_clone_is_not_vendored() {
    let sandbox = shop_and_library();
    std::fs::write(sandbox.path("secret"), "swordfish").unwrap();
    sandbox.link("library/app/notes.txt", sandbox.path("secret").to_str().unwrap());
    git(&sandbox, "library", &["tag", "--delete", "v1"]);
    release(&sandbox, "library", "v1");
    sandbox.run(&["--write", "--vendor", "shop/vendor", "shop", "library"]).exits(0);
    assert!(!sandbox.path("shop/vendor/library-v1/app/notes.txt").exists());
}

#[test]
fn a_raised_pin_names_the_module_that_has_to_support_it() {
    let root = "terraform {\n  required_version = \">= 1.1\"\n  required_providers {\n    aws = { version = \"~> 3.0\" }\n  }\n}\n\
                module \"net\" {\n  source  = \"acme/net/aws\"\n  version = \"3.1.0\"\n}\n";
    let sandbox = Sandbox::with([("main.tf", root)]);
    sandbox.run(&["--target", "1"]).exits(0);
    sandbox.run(&["--providers", "latest"]).exits(1).says("acme/net/aws 3.1.0 has to support aws 6,");
}

#[test]
fn only_a_file_that_a_script_passes_as_values_is_migrated_whatever_its_ending() {
    let sandbox = Sandbox::with([
        ("main.tf", PRINTS),
        ("Makefile", "plan:\n\tterraform plan -var-file=env/$(STAGE).vars\n"),
        ("env/prod.vars", "on = true\n"),
        ("env/make.vars", "JOBS = true\n"),
        ("other.vars", "on = true\n"),
    ]);
    sandbox.run(&["--write"]).exits(0);
    assert!(sandbox.read("env/prod.vars").starts_with("on = \"1\""));
    assert_eq!([sandbox.read("env/make.vars"), sandbox.read("other.vars")], ["JOBS = true\n", "on = true\n"]);
}

#[test]
fn only_a_map_that_a_script_gives_in_part_is_merged_in_a_local() {
    let module = "variable \"tags\" {\n  default = {\n    Team = \"a\"\n    Tier = \"b\"\n  }\n}\n\noutput \"all\" {\n  value = \"${var.tags}\"\n}\n";
    for (given, is_merged) in [("{Team=\"x\", Tier=\"y\"}", false), ("{Tier=\"y\"}", true)] {
        let sandbox =
            Sandbox::with([("main.tf", module), ("go.sh", &format!("terraform apply -var 'tags={given}'\n"))]);
        sandbox.run(&["--write"]).exits(0);
        let result = sandbox.read("main.tf");
        assert_eq!(result.contains("}, var.tags)") && result.contains("value = local.tags"), is_merged, "{result}");
    }
}

#[test]
fn tofu_files_and_tests_are_upgraded_with_their_module() {
    let root = "terraform {\n  required_version = \">= 1.6\"\n  required_providers {\n    aws = { version = \"~> 4.0\" }\n  }\n}\n\
                resource \"aws_db_instance\" \"a\" {\n  name           = \"shop\"\n  instance_class = \"x\"\n}\n";
    let test = "run \"a\" {\n  assert {\n    condition = aws_db_instance.a.name == \"shop\"\n  }\n}\n";
    let sandbox = Sandbox::with([
        ("main.tf", root),
        ("main.tofu", root),
        ("id.tofu", "output \"id\" {\n  value = aws_db_instance.a.id\n}\n"),
        ("tests/a.tftest.hcl", test),
    ]);
    sandbox.run(&["--write", "--providers", "latest"]).exits(1).says("OpenTofu reads this file in place");
    assert!(
        sandbox.read("id.tofu").contains("a.identifier") && sandbox.read("tests/a.tftest.hcl").contains("a.db_name")
    );
}

#[test]
fn backend_settings_in_json_are_reported() {
    let settings = r#"{"bucket": "states", "key": "app", "lock_table": "locks"}"#;
    let sandbox = Sandbox::with([("main.tf", "terraform {\n  backend \"s3\" {}\n}\n"), ("prod.json", settings)]);
    sandbox.run(&["--write", "--target", "1"]).exits(1).says("in prod.json, the s3 backend has no `lock_table`");
    assert_eq!(sandbox.read("prod.json"), settings);
}
