//! A module's tfvars files, when a PATH names only the module or only the file.

use pretty_assertions::assert_eq;

use crate::sandbox::Sandbox;

const MAIN: &str = "variable \"mode\" {}\nvariable \"sign\" {\n  default = \"$${a}\"\n}\n\nprovider \"aws\" {\n  region = \"${var.mode}\"\n}\n";
const OLD_VALUES: &str = "mode = 0644\n";
const NEW_VALUES: &str = "mode = 420\n";

#[test]
fn a_file_stands_for_the_values_below_its_module_but_not_for_those_of_a_module_below() {
    let sandbox = Sandbox::with([
        ("app/main.tf", MAIN),
        ("app/env/eu/live.tfvars", OLD_VALUES),
        ("app/other/main.tf", MAIN),
        ("app/other/env/live.tfvars", OLD_VALUES),
    ]);
    sandbox.run(&["--write", "app/main.tf"]).exits(0);
    assert_eq!(
        ["app/env/eu/live.tfvars", "app/other/env/live.tfvars"].map(|name| sandbox.read(name)),
        [NEW_VALUES, OLD_VALUES]
    );
}

#[test]
fn values_beside_the_path_hold_its_module_back_until_they_are_named_too_or_excluded() {
    let sandbox = || Sandbox::with([("app/main.tf", MAIN), ("env/live.tfvars", OLD_VALUES)]);
    for path in ["app", "app/main.tf"] {
        let sandbox = sandbox();
        let before = sandbox.tree();
        sandbox.run(&["--write", path]).exits(2).says("env/live.tfvars").says("outside the paths given");
        assert_eq!(sandbox.tree(), before);
        sandbox.run(&["--write", path, "env/live.tfvars"]).exits(0);
        assert_eq!(sandbox.read("env/live.tfvars"), NEW_VALUES);
    }
    sandbox().run(&["--write", "--exclude", "env", "app"]).exits(0);
}

#[test]
fn values_that_need_no_change_or_belong_elsewhere_hold_nothing_back() {
    let sandbox = Sandbox::with([
        ("app/main.tf", MAIN),
        ("env/live.tfvars", "mode = \"fast\"\n"),
        ("theirs/main.tf", MAIN),
        ("theirs/env/live.tfvars", OLD_VALUES),
        ("clone/.git/HEAD", ""),
        ("clone/live.tfvars", OLD_VALUES),
    ]);
    sandbox.run(&["--write", "app"]).exits(0);
    assert_eq!(sandbox.read("theirs/main.tf"), MAIN);
}

#[test]
fn another_copy_of_a_values_file_is_migrated_alone_wherever_it_lies() {
    for file in ["app/terraform.tfvars", "app/env/live.tfvars", "env/live.tfvars"] {
        let sandbox = Sandbox::with([("app/main.tf", MAIN), ("app/own.tfvars", OLD_VALUES), (file, OLD_VALUES)]);
        sandbox.run(&["--write"]).exits(0);
        let migrated = sandbox.tree();
        std::fs::write(sandbox.path(file), OLD_VALUES).unwrap();
        sandbox.run(&["--write", "--from", "0.11", file]).exits(0).says("1 file changed");
        assert_eq!(sandbox.tree(), migrated, "{file}");
    }
}

#[test]
fn a_values_file_that_git_ignores_gets_a_note_whether_or_not_it_is_there() {
    let sandbox = Sandbox::with([
        (".git/HEAD", ""),
        (".gitignore", "*.tfvars\n!shared.tfvars\n"),
        ("here/main.tf", MAIN),
        ("here/terraform.tfvars", OLD_VALUES),
        ("here/shared.tfvars", OLD_VALUES),
        ("elsewhere/main.tf", MAIN),
    ]);
    let run = sandbox.run(&["--write"]).exits(0);
    let run = run.says("--from 0.11 here/terraform.tfvars`").says("--from 0.11 elsewhere/terraform.tfvars`");
    assert_eq!(run.stderr.matches("git ignores").count(), 2);
    assert!(!sandbox.run(&["--write", "--target", "1"]).stderr.contains("git ignores"));
}
