//! Terragrunt layouts and downloaded modules, across several runs and on a real disk.

use pretty_assertions::assert_eq;

use crate::sandbox::Sandbox;

const VALUES: &str = "live/eu/prod/shop/app/terraform.tfvars";

/// The folder is too far from its module for anything but its `source` to tie them.
fn layout() -> Sandbox {
    let settings = "terragrunt = {\n  terraform {\n    source = \"../../../../..//app\"\n  }\n}\n\n";
    let module = "variable \"on\" {}\nvariable \"mode\" {}\nvariable \"sign\" {}\n\n\
                  output \"text\" {\n  value = \"${var.on} ${var.mode} ${var.sign}\"\n}\n\n\
                  output \"mode\" {\n  value = \"${var.mode}\"\n}\n";
    Sandbox::with([
        (VALUES, format!("{settings}on = true\nmode = 0644\nsign = \"$${{a}}\"\n")),
        ("app/main.tf", module.into()),
    ])
}

#[test]
fn terragrunts_values_are_converted_once_if_their_module_comes_later() {
    let sandbox = layout();
    sandbox.run(&["--write", "live"]).exits(0);
    // The file no longer shows who moved its settings, so the string is left alone and reported.
    sandbox.run(&["--write", "--no-todos", "."]).exits(1).says("string-escapes");
    assert_eq!(sandbox.read(VALUES), "on = \"1\" # 0.11 read true as \"1\"\nmode = 420\nsign = \"$$${a}\"\n");
}

#[test]
fn each_of_terragrunts_values_that_differs_gets_a_finding_if_its_module_came_first() {
    let sandbox = layout();
    sandbox.run(&["--write", "app"]).exits(0);
    sandbox.run(&["--write", "."]).exits(1).says("a bare `true`").says("octal").says("add a sign");
    assert!(sandbox.read(VALUES).contains("mode = 0644"));
}

#[cfg(unix)]
#[test]
fn a_vendored_copy_keeps_binary_files_and_programs() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let manifest =
        r#"{"Modules": [{"Key": "a", "Source": "git::https://git.test/a.git", "Dir": ".terraform/modules/a"}]}"#;
    let sandbox = Sandbox::with([
        ("main.tf", &b"module \"a\" {\n  source = \"git::https://git.test/a.git\"\n}\n"[..]),
        (".terraform/modules/modules.json", manifest.as_bytes()),
        (".terraform/modules/a/main.tf", b"locals {}\n"),
        (".terraform/modules/a/code.zip", b"PK\xff\0"),
        (".terraform/modules/a/run.sh", b"true\n"),
    ]);
    fs::set_permissions(sandbox.path(".terraform/modules/a/run.sh"), Permissions::from_mode(0o755)).unwrap();
    sandbox.run(&["--vendor", "vendor"]).exits(0).says("vendor with --write");
    assert!(!sandbox.path("vendor").exists());

    sandbox.run(&["--write", "--vendor", "vendor"]).exits(0);
    assert_eq!(fs::read(sandbox.path("vendor/a/code.zip")).unwrap(), b"PK\xff\0");
    assert_eq!(fs::metadata(sandbox.path("vendor/a/run.sh")).unwrap().permissions().mode() & 0o777, 0o755);
    sandbox.run(&["--check", "--vendor", "vendor"]).exits(0);
}

#[test]
fn the_folder_for_copies_has_to_lie_inside_a_path() {
    Sandbox::with([("app/main.tf", "locals {}\n")]).run(&["--vendor", "vendor", "app"]).exits(2).says("inside a PATH");
}
