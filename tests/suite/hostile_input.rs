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
