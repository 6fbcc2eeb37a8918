//! A module's tfvars files, when they come apart from it or cannot be read.

use pretty_assertions::assert_eq;

use crate::sandbox::{NEW, OLD, Sandbox, TFLIFT};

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
fn values_in_one_path_are_not_taken_for_a_module_in_another() {
    let unrelated = "variable \"other\" {}\n";
    let sandbox = Sandbox::with([("a/main.tf", MAIN), ("b/main.tf", unrelated), ("b/docs/sample.tfvars", OLD_VALUES)]);
    sandbox.run(&["--write", "a", "b"]).exits(0);
    assert_eq!(sandbox.read("b/docs/sample.tfvars"), OLD_VALUES);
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

#[test]
fn a_file_stands_for_its_module_while_that_is_not_migrated() {
    let sandbox = Sandbox::with([("main.tf", MAIN), ("terraform.tfvars", OLD_VALUES)]);
    sandbox.run(&["--write", "--from", "0.11", "terraform.tfvars"]).exits(0);
    assert!(sandbox.read("main.tf").contains("\"$$${a}\""));
}

#[test]
fn values_on_standard_input_are_read_as_values() {
    let run =
        Sandbox::with([("empty", "")]).pipe("sign = \"$${b}\"\n\ntags {\n  a = \"b\"\n}\n", TFLIFT, &["-"]).exits(0);
    assert_eq!(run.stdout, "sign = \"$$${b}\"\n\ntags = {\n  a = \"b\"\n}\n");
}

#[test]
fn a_broken_file_in_a_folder_of_its_own_holds_its_module_back() {
    let sandbox = Sandbox::with([("app/main.tf", MAIN), ("env/live.tfvars", "mode = 1\n<<<<<<< HEAD\n")]);
    sandbox.run(&["--write"]).exits(2).says("merge-conflict");
    assert_eq!(sandbox.read("app/main.tf"), MAIN);
}

#[test]
fn what_macos_and_editors_leave_beside_a_file_is_passed_over() {
    let junk = b"\0\x05\x16\x07 Mac OS X \xb0".as_slice();
    let sandbox = Sandbox::with([
        ("main.tf", OLD.as_bytes()),
        ("._terraform.tfvars", junk),
        ("._main.tf", junk),
        (".#a.tfvars", junk),
    ]);
    sandbox.run(&["--write"]).exits(0);
    assert_eq!(sandbox.read("main.tf"), NEW);
}

#[test]
fn json_that_only_0_11_accepted_is_refused_with_the_cause_and_without_its_values() {
    for (json, cause) in [
        ("{\"on\": \"hunter2\",}", "trailing comma"),
        ("{\"on\": 1 \"sign\": 2}", "missing comma"),
        ("", "empty"),
        ("\"hunter2\"", "not a JSON object"),
    ] {
        let run = Sandbox::with([("main.tf", MAIN), ("terraform.tfvars.json", json)]).run(&[]).exits(2).says(cause);
        assert!(!run.stderr.contains("hunter2"));
    }
}

#[test]
fn line_ends_that_were_converted_twice_are_named_as_the_cause() {
    Sandbox::with([("main.tf", OLD.replace('\n', "\r\r\n"))]).run(&[]).exits(2).says("carriage return");
}

#[test]
fn values_that_are_migrated_before_their_module_are_escaped_once() {
    let module = "variable \"format\" {}\n\noutput \"format\" {\n  value = \"${var.format}\"\n}\n";
    let sandbox = Sandbox::with([("main.tf", module), ("env/prod.tfvars", "format = [\"%{code}\", \"$${HOME}\"]\n")]);
    for path in ["env", "env", "."] {
        sandbox.run(&["--write", path]).exits(0);
        let values = sandbox.read("env/prod.tfvars");
        assert_eq!(values.lines().skip(1).collect::<Vec<_>>(), ["", "format = [\"%%{code}\", \"$$${HOME}\"]"]);
    }
}
