//! Counts, or reports, the places whose meaning depends on a value that the tree does not show.

use crate::analysis::Within;
use crate::model::Role;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "outside-values",
    scope: Scope::Meaning,
    run,
    explanation: r#"Counts the places whose meaning depends on a value that the tree does not show.

A caller elsewhere may pass a bare `true` whose text was `1`, `-var` may give part of a map, and text may
not be ASCII. No rewrite is right for all of them, so they are assumed not to occur, and the summary counts
the places. With `--assume-nothing` each gets a finding."#,
    example: r#"
variable "debug" {}

output "options" {
  value = "${format("--debug=%s", var.debug)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for variable in cx.module.blocks(BlockKind::Variable).map(Node::from).filter(|node| cx.era(*node) == Era::Old) {
        weigh_variable(cx, variable);
    }
    for data in cx.module.remote_states().filter(|data| cx.model.has_variable_location(*data)) {
        if cx.model.roots_read_by(data).next().is_some() {
            cx.count_assumption(Assumption::SameState, data);
        }
    }
    for call in cx.module.blocks(BlockKind::Module).filter(|call| cx.model.callee(*call).is_none()) {
        weigh_outputs(cx, call.node());
    }
    for call in cx.module.function_calls().filter(|call| measures_outside_text(cx, *call)) {
        let message = format!("`{}` now counts characters, not bytes; check any text that is not ASCII", call.name());
        cx.assume_or_report(Assumption::PlainText, Report::new(OldMeaning, call, message));
    }
}

/// With `--assume-nothing` a variable gets one finding, which names all that a value from outside must avoid.
fn weigh_variable<'a>(cx: &Context<'_, 'a>, variable: Node<'a>) {
    let declared = cx.analysis.declared_type(variable);
    let step = if declared.is_map() { Some(Within::Key(None)) } else { declared.element().map(|_| Within::Item) };
    let uses = scalar_uses(cx, variable, step);
    let keeps_types = || step.is_some() && cx.analysis.inferred_type(variable).has_any();
    let shows_type =
        uses.intersects(Uses::SCALAR | Uses::LEAVES_AS_TEXT) || (uses.contains(Uses::TYPED) && keeps_types());
    let is_merged = declared.is_map() && cx.module.may_be_root() && has_entries_to_merge(cx, variable);
    let demands = [
        (shows_type, Assumption::PlainValues, "be quoted as 0.11 read it (\"1\" for a bare `true`)"),
        (uses.contains(Uses::NUMBER), Assumption::PlainText, "have no leading zero, which made it octal"),
        (is_merged, Assumption::WholeMaps, "hold every entry, since `-var` now replaces the map"),
    ];
    let unassumed = demands.iter().filter(|(applies, assumption, _)| *applies && !cx.assumes(*assumption, variable));
    let demands = Vec::from_iter(unassumed.map(|(.., demand)| *demand));
    if !demands.is_empty() {
        let message = format!("a value from outside this tree must {}", demands.join(", and "));
        cx.propose(Report::new(OldMeaning, variable, message));
    }
    if step.is_some() && cx.analysis.has_assumed_shape(variable) {
        cx.count_assumption(Assumption::SameShape, variable);
    }
}

/// Whoever migrates a remote module may leave a bare `true` in an output, which its callers used to read as `"1"`.
fn weigh_outputs<'a>(cx: &Context<'_, 'a>, call: Node<'a>) {
    let readers = Address::declared_by(call).map_or(&[][..], |address| cx.module.references(address));
    let shows_type = |reader: &Reference<'a>| {
        let uses = |path: &[Within<'a>]| cx.uses(reader.traversal, path);
        [&[][..], &[Within::Item], &[Within::Key(None)]].iter().any(|path| uses(path).intersects(Uses::SCALAR))
    };
    if cx.era(call) == Era::Old && readers.iter().any(shows_type) {
        let message = "the outputs of this module must be quoted as 0.11 read them (\"1\" for a bare `true`)";
        cx.assume_or_report(Assumption::PlainValues, Report::new(OldMeaning, call, message));
    }
}

/// The uses of a variable's scalars. `step` leads into its list or map, whose elements may be collections too.
fn scalar_uses<'a>(cx: &Context<'_, 'a>, variable: Node<'a>, step: Option<Within<'a>>) -> Uses {
    let uses = |path: &[Within<'a>]| cx.analysis.declaration_uses(variable, path);
    match step {
        Some(step) if cx.analysis.supplied(variable).member().is(Kinds::SCALAR) => uses(&[step]),
        Some(step) => uses(&[step]) | uses(&[Within::Item, step]) | uses(&[Within::Key(None), step]),
        None => uses(&[]),
    }
}

/// Whether 0.11 had something to merge into a map that `-var` gives: a default, or an automatic tfvars file.
fn has_entries_to_merge<'a>(cx: &Context<'_, 'a>, variable: Node<'a>) -> bool {
    let supplies = cx.module.supplies(variable.first_label().unwrap_or_default());
    variable.argument("default").is_some_and(|default| !default.is_childless())
        || supplies.iter().any(|item| cx.model.file_of(*item).role == Role::AutomaticValues)
}

fn measures_outside_text<'a>(cx: &Context<'_, 'a>, call: Call<'a>) -> bool {
    let is_outside_text = |text: Node<'a>| {
        let value = cx.value(text);
        value.may_be(Kinds::STRING) && value.has(Traits::OUTSIDE) && !value.has(Traits::NON_ASCII)
    };
    // `length(var.name) > 0` holds in bytes if it does in characters.
    let only_tests_for_empty = || {
        let comparison =
            call.wrapped().parent().and_then(Node::as_binary).filter(|binary| !binary.op().is_arithmetic());
        comparison.is_some_and(|binary| binary.operands().iter().any(|side| side.number() == Some(0.0)))
    };
    matches!(call.name(), "length" | "substr")
        && call.first_argument().is_some_and(is_outside_text)
        && !only_tests_for_empty()
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Assumption::{PlainText, PlainValues, SameShape, WholeMaps};
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(settings: &str, expression: &str) -> String {
        with_output(&format!("variable \"v\" {{ {settings} }}"), expression)
    }

    #[test]
    fn counts_no_variable_that_is_only_passed_on() {
        old(PASS, &module("", "var.v")).assuming(&[]).unchanged();
    }

    #[test]
    fn counts_no_text_that_is_only_tested_for_being_empty() {
        old(PASS, &module(r#"default = "web""#, "length(var.v) > 0")).assuming(&[PlainValues]).unchanged();
    }

    #[test]
    fn counts_no_shape_that_a_use_proves() {
        old(PASS, &module(r#"default = ["a"]"#, r#"join(",", var.v)"#)).assuming(&[PlainValues]).unchanged();
    }

    #[test]
    fn counts_nothing_in_newer_code() {
        newer(PASS, &module("", "upper(var.v)")).assuming_nothing().unchanged();
    }

    #[test]
    fn counts_each_kind_of_place() {
        old(PASS, &module("", "upper(var.v)")).assuming(&[PlainValues]).unchanged();
        old(PASS, &module("default = 3", "var.v + 1")).assuming(&[PlainValues, PlainText]).unchanged();
        old(PASS, &module(r#"default = "web""#, "substr(var.v, 0, 2)")).assuming(&[PlainValues, PlainText]).unchanged();
        old(PASS, &module(r#"default = { a = "b" }"#, "var.v"))
            .assuming(&[PlainValues, SameShape, WholeMaps])
            .unchanged();
    }

    #[test]
    fn reports_them_when_nothing_may_be_assumed() {
        old(PASS, &module("", "upper(var.v)")).assuming_nothing().reports("must be quoted");
        old(PASS, &module(r#"default = { a = "b" }"#, "var.v")).assuming_nothing().reports("replaces the map");
        old(PASS, &module("default = 3", "var.v + 1")).assuming_nothing().reports("octal");
    }

    #[test]
    fn counts_a_remote_module_whose_outputs_are_spelled_out() {
        let reading = |expression| with_output(r#"module "far" { source = "example/far/aws" }"#, expression);
        old(PASS, &reading("module.far.id")).assuming(&[]).unchanged();
        old(PASS, &reading(r#"join(",", module.far.ids)"#)).assuming(&[PlainValues]).unchanged();
        old(PASS, &reading("upper(module.far.id)")).assuming_nothing().reports("outputs of this module");
    }
}
