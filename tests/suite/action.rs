//! The script that the GitHub Action runs.

use std::path::Path;

use crate::sandbox::{OLD, Run, Sandbox, TFLIFT, project_file};

fn check(sandbox: &Sandbox, inputs: &[(&str, &str)]) -> Run {
    let path = format!("{}:{}", Path::new(TFLIFT).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut script = sandbox.command("bash");
    script.arg(project_file("tools/action/check.sh")).env("PATH", path);
    let defaults = [("PATHS", "."), ("TARGET", "1"), ("PROVIDERS", "keep"), ("ARGUMENTS", ""), ("SARIF_FILE", "")];
    script.envs(defaults.iter().chain(inputs).map(|(name, value)| (format!("INPUT_{name}"), value)));
    script.output().unwrap().into()
}

#[test]
fn an_input_never_becomes_code_and_a_path_never_an_option() {
    let sandbox = Sandbox::with([("a $(touch ran)/main.tf", OLD), ("--write/main.tf", OLD)]);
    let before = sandbox.tree();
    let run = check(&sandbox, &[("PATHS", "a $(touch ran)\r\n\n--write")]).exits(1);
    assert!(run.stdout.contains("::notice file=a $(touch ran)/main.tf"), "{}", run.stdout);
    check(&sandbox, &[("TARGET", "1; touch ran")]).exits(2);
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn it_writes_a_sarif_log_and_takes_further_arguments() {
    let sandbox = Sandbox::with([("old/main.tf", OLD)]);
    check(&sandbox, &[("SARIF_FILE", "log.sarif"), ("ARGUMENTS", "--exclude\nold")]).exits(0);
    assert!(sandbox.read("log.sarif").contains("\"version\": \"2.1.0\""));
}
