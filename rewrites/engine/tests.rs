use std::path::PathBuf;

use super::*;
use crate::MemoryFiles;
use crate::analysis::Brackets;
use crate::pass::{Applies, Context, Fix, NoWrapper, Pass, Phase, Report, Scope, Stage};
use crate::syntax::Edit;
use crate::syntax::views::BlockKind;

/// Runs a pipeline of one pass, named `test`, on the group that holds the first of these files.
pub(super) fn run_pass(run: fn(&Context<'_, '_>), files: &[(&str, &str)]) -> Migration {
    let passes = Vec::leak(vec![Pass { name: "test", scope: Scope::Any, run, explanation: "", example: "" }]);
    let stages = Vec::leak(vec![Stage { name: "test", passes }]);
    let phases = Vec::leak(vec![Phase { brackets: Brackets::Nest, keeps_providers: true, stages }]);
    let mut folders: Vec<PathBuf> = files.iter().map(|(path, _)| PathBuf::from(path).with_file_name("")).collect();
    folders.dedup();
    let files = MemoryFiles::from_iter(files.iter().copied());
    migrate(
        &Pipeline { phases, wrapper: &NoWrapper },
        &files,
        &group(&NoWrapper, &files, &folders)[0],
        &Options::default(),
    )
}

const CALLER: (&str, &str) = ("/app/main.tf", "module \"faulty\" {\n  source = \"./faulty\"\n}\n");
const LOCK: (&str, &str) = ("/app/.terraform.lock.hcl", "");
const FAULTY: (&str, &str) = ("/app/faulty/main.tf", "locals {}\n");

/// Adds a block to every module, but panics in the one that starts with `locals`.
fn panic_at_locals(cx: &Context<'_, '_>) {
    let first = cx.module.top_level().next().unwrap();
    assert!(first.block_kind() != BlockKind::Locals, "on purpose");
    cx.propose(Fix::new(Applies::AnyDialect, first, [Edit::append_block(first.tree, "locals {}")]));
}

#[track_caller]
fn assert_only_the_caller_changed(migration: &Migration, cause: &str) {
    let changed: Vec<_> = migration.changes.iter().map(|change| change.path.to_str().unwrap()).collect();
    assert_eq!(changed, ["/app/main.tf"]);
    assert_eq!(migration.problems.len(), 1);
    assert!(migration.problems[0].path.starts_with("/app/faulty"));
    assert!(migration.problems[0].message.contains(cause), "{}", migration.problems[0].message);
}

#[test]
fn a_pass_that_panics_does_not_stop_a_newer_caller() {
    assert_only_the_caller_changed(&run_pass(panic_at_locals, &[CALLER, LOCK, FAULTY]), "bug");
}

#[test]
fn a_pass_that_panics_holds_back_a_caller_that_is_still_to_be_marked() {
    let migration = run_pass(panic_at_locals, &[CALLER, FAULTY]);
    assert!(migration.changes.is_empty());
    assert!(migration.problems[0].message.contains("together with app/faulty"), "{:?}", migration.problems);
}

#[test]
fn a_result_that_does_not_parse_is_never_handed_back() {
    let break_locals = |cx: &Context<'_, '_>| {
        let first = cx.module.top_level().next().unwrap();
        let block = if first.block_kind() == BlockKind::Locals { "locals {\na = b.2nd\n}" } else { "locals {}" };
        cx.propose(Fix::new(Applies::AnyDialect, first, [Edit::append_block(first.tree, block)]));
    };
    assert_only_the_caller_changed(&run_pass(break_locals, &[CALLER, LOCK, FAULTY]), "would not parse");
}

/// Reports each argument whose value is a string, with that string as the message.
fn report_strings(cx: &Context<'_, '_>) {
    for item in cx.module.top_level().flat_map(|block| block.items()) {
        if let Some(message) = item.value().literal() {
            cx.propose(Report::new(Applies::AnyDialect, item, message));
        }
    }
}

#[test]
fn a_block_gets_one_todo_for_a_rule_and_a_second_run_adds_none() {
    let first = run_pass(report_strings, &[("/main.tf", "x {\n  a = \"one\"\n  b = \"one\"\n  c = \"two\"\n}\n")]);
    let after = &first.changes[0].after;
    assert_eq!(
        after,
        "x {\n  # TODO(tflift): test: one (also at `b`) -- at `c`: two\n  a = \"one\"\n  b = \"one\"\n  c = \"two\"\n}\n"
    );
    assert_eq!(first.findings.len(), 3);
    let second = run_pass(report_strings, &[("/main.tf", after)]);
    assert_eq!((second.changes.len(), second.findings.len()), (0, 1));
}

#[test]
fn each_local_gets_a_todo_of_its_own() {
    let migration = run_pass(report_strings, &[("/main.tf", "locals {\n  a = \"one\"\n  b = \"one\"\n}\n")]);
    assert_eq!(migration.changes[0].after.matches("TODO").count(), 2);
}

#[test]
fn a_todo_is_wrapped_at_the_files_width_and_read_back_whole() {
    let report_at_length = |cx: &Context<'_, '_>| {
        cx.propose(Report::new(Applies::AnyDialect, cx.module.top_level().next().unwrap(), ["word"; 50].join(" ")))
    };
    for (comment, width) in [(String::new(), 80), ("#".repeat(101), 120)] {
        let after =
            run_pass(report_at_length, &[("/main.tf", &format!("x {{}}\n{comment}\n"))]).changes.remove(0).after;
        let longest = after.lines().filter(|line| line.contains("word")).map(str::len).max().unwrap();
        assert!((width - 5..=width).contains(&longest), "{after}");
        assert_eq!(run_pass(|_| {}, &[("/main.tf", &after)]).findings[0].message, ["word"; 50].join(" "));
    }
}

#[test]
fn a_one_line_todo_of_an_earlier_release_ends_before_the_authors_own_comment() {
    let main = "# TODO(tflift): test: check this\n# The main network.\nx {}\n";
    assert_eq!(run_pass(|_| {}, &[("/main.tf", main)]).findings[0].message, "check this");
}
