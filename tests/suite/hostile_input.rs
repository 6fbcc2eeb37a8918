//! Input past the limits, and input that could keep an analysis going for ever.

use pretty_assertions::assert_eq;

use crate::memory::{assert_has, migrate, migrate_with};
use crate::sandbox::{NEW, OLD, Sandbox};

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let sandbox = Sandbox::with([("big/main.tf", OLD), ("small/main.tf", OLD)]);
    std::fs::File::options().write(true).open(sandbox.path("big/main.tf")).unwrap().set_len((8 << 20) + 1).unwrap();
    sandbox.run(&["--write"]).exits(2).says("larger than the limit of 8 MiB");
    assert_eq!(sandbox.read("small/main.tf"), NEW);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for opener in ["[", "{ a = ", "\"${", "f(", "!", "1 + ", "a ? b : "] {
        let sandbox = Sandbox::with([("main.tf", format!("locals {{\n  a = {}", opener.repeat(100_000)))]);
        sandbox.run(&[]).exits(2).says("deeper than the limit of 100 levels");
    }
}

#[test]
fn nesting_within_the_limit_is_migrated() {
    let nested = |inner: &str| format!("{}{inner}{}", "lower(".repeat(90), ")".repeat(90));
    let sandbox = Sandbox::with([("main.tf", format!("locals {{\n  a = \"${{{}}}\"\n}}\n", nested("7 / 2")))]);
    sandbox.run(&["--write"]).exits(0);
    assert_eq!(sandbox.read("main.tf"), format!("locals {{\n  a = {}\n}}\n", nested("floor(7 / 2)")));
}

#[test]
fn an_error_far_along_a_line_is_reported() {
    let sandbox = Sandbox::with([("main.tf", format!("locals {{ a = \"{}\" ) }}\n", "x".repeat(70_000)))]);
    sandbox.run(&[]).exits(2).says("main.tf:1:70017");
}

#[test]
fn a_map_with_very_many_keys_is_migrated() {
    let entries: String = (0..20_000).map(|number| format!("    k{number} = \"v\"\n")).collect();
    let outcome = migrate(&format!("variable \"wide\" {{\n  type = \"map\"\n\n  default {{\n{entries}  }}\n}}\n"));
    assert_has(outcome.main(), "type = map(string)\n\n  default = {\n    k0 = ");
}

#[test]
fn a_cycle_among_locals_ends() {
    let outcome = migrate("locals {\n  a = [\"${local.b}\"]\n  b = \"${concat(local.a, local.b)}\"\n}\n");
    assert_has(outcome.main(), "b = concat(local.a, local.b)");
}

#[test]
fn a_cycle_among_modules_ends() {
    let calling = |other: &str| {
        let call = format!("module \"next\" {{\n  source = \"../{other}\"\n  v      = \"${{module.next.v}}\"\n}}\n");
        format!("variable \"v\" {{}}\n\n{call}\noutput \"v\" {{\n  value = \"${{var.v == 1}}\"\n}}\n")
    };
    let (a, b) = (calling("b"), calling("a"));
    let outcome = migrate_with(&[("a/main.tf", &a), ("b/main.tf", &b)], &crate::memory::target(tflift::Target::V1));
    assert_has(outcome.file("a/main.tf"), "value = var.v == \"1\"");
}

#[test]
fn a_long_chain_of_locals_is_followed_to_its_end() {
    let chain: String = (0..5_000).map(|number| format!("  l{number} = \"${{local.l{}}}\"\n", number + 1)).collect();
    let outcome = migrate(&format!("locals {{\n  all = [\"${{local.l0}}\"]\n{chain}  l5000 = [\"a\"]\n}}\n"));
    assert_has(outcome.main(), "all = local.l0\n");
}

#[cfg(unix)]
#[test]
fn links_in_a_circle_end() {
    let sandbox = Sandbox::with([("app/main.tf", OLD), ("loop/main.tf", OLD)]);
    sandbox.link("app/again", "..");
    sandbox.link("loop/a.tf", "b.tf");
    sandbox.link("loop/b.tf", "a.tf");
    sandbox.run(&["--write"]).exits(2).says("loop/a.tf");
    assert_eq!([sandbox.read("app/main.tf"), sandbox.read("loop/main.tf")], [NEW, OLD]);
}

#[test]
fn chains_of_operators_inside_each_other_count_together() {
    let nested = (0..20).fold("1".to_owned(), |inner, _| format!("({inner}{})", " + 1".repeat(500)));
    Sandbox::with([("main.tf", format!("locals {{\n  a = {nested}\n}}\n"))])
        .run(&[])
        .exits(2)
        .says("deeper than the limit");
}

#[test]
fn keys_inside_keys_are_refused_before_they_take_for_ever() {
    let nested = (0..30).fold("1".to_owned(), |inner, _| format!("{{ \"${{{inner}}}\"[0] = 1 }}"));
    Sandbox::with([("main.tf", format!("locals {{\n  a = {nested}\n}}\n"))]).run(&[]).exits(2).says("nested in keys");
}

#[test]
fn a_chain_of_divisions_does_not_double_at_each_step() {
    let outcome =
        migrate(&format!("variable \"n\" {{}}\n\nlocals {{\n  a = \"${{var.n{}}}\"\n}}\n", " / 2".repeat(30)));
    assert_has(outcome.main(), "parseint(split(\".\", (var.n - var.n % 2) / 2 / 2)[0], 10)");
    assert_eq!(outcome.main().matches("var.n").count(), 2);
}

#[test]
fn locals_that_repeat_each_other_are_not_unfolded() {
    let level = |number: usize| {
        let entries: String = (0..16).map(|key| format!("    k{key} = \"${{local.m{}}}\"\n", number + 1)).collect();
        let text = format!("${{local.s{}}}", number + 1).repeat(20);
        format!("  s{number} = \"{text}\"\n  m{number} = {{\n{entries}  }}\n")
    };
    let levels: String = (0..7).map(level).collect();
    let uses = "  s7 = \"\"\n  m7 = \"x\"\n  a = \"${jsonencode(local.m0)}\"\n  b = \"${file(local.s0)}\"\n";
    assert_has(migrate(&format!("locals {{\n{levels}{uses}}}\n")).main(), "b = file(local.s0)");
}

#[test]
fn text_in_ignore_changes_never_becomes_code() {
    let entry = r#""triggers[\"a\"]]\n}\nprovisioner \"local-exec\" {\n}\nlifecycle {\nignore_changes = [id""#;
    let outcome = migrate(&format!(
        "resource \"null_resource\" \"a\" {{\n  lifecycle {{\n    ignore_changes = [{entry}]\n  }}\n}}\n"
    ));
    let code = outcome.main().lines().filter(|line| !line.trim_start().starts_with('#'));
    assert_eq!(code.count(), 5, "{}", outcome.main());
}

#[test]
fn a_json_key_never_becomes_code() {
    let sandbox = Sandbox::with([("main.tf", r#"{"locals {}\nresource \"null_resource\" \"x\"": {}}"#)]);
    sandbox.run(&[]).exits(2).says("not a type of block");
}
