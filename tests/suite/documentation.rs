//! Keeps the docs true. With `TFLIFT_UPDATE=1`, rewrites `docs/rules.md`.

use std::fs;

use pretty_assertions::assert_eq;

use crate::memory::assert_has;
use crate::sandbox::{Sandbox, project_file, read_tree};

const INTRODUCTION: &str = "\
# Rules
The rules, in the order that they run. `tflift --explain RULE` prints the same text. Each \"After\" is what
`--target 1` makes of its \"Before\". `TFLIFT_UPDATE=1 cargo test` writes this page from `rewrites/rules`.
";

#[test]
fn the_reference_of_rules_is_what_explain_prints() {
    let rows = tflift::rules().map(|rule| format!("| [`{0}`](#{0}) | {1} |\n", rule.name(), rule.summary()));
    let sections = tflift::rules().map(|rule| format!("\n## {}\n{}", rule.name(), rule.explanation()));
    let page =
        format!("{INTRODUCTION}\n| rule | what it does |\n| --- | --- |\n") + &rows.chain(sections).collect::<String>();
    if std::env::var_os("TFLIFT_UPDATE").is_some() {
        fs::write(project_file("docs/rules.md"), &page).unwrap();
    }
    assert_eq!(fs::read_to_string(project_file("docs/rules.md")).unwrap().replace("\r\n", "\n"), page);
}

#[test]
fn the_readme_shows_what_the_example_becomes() {
    let diff =
        Sandbox::with(read_tree(&project_file("testdata/example"))).run(&["--providers", "latest"]).exits(0).stdout;
    let readme = fs::read_to_string(project_file("README.md")).unwrap();
    let shown = readme.split("```diff").nth(1).unwrap().split("```").next().unwrap();
    shown.lines().filter(|line| line.starts_with(['-', '+'])).for_each(|line| assert_has(&diff, line));
}
