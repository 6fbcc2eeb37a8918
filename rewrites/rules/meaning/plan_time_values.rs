//! Reports `uuid()`, `timestamp()` and `bcrypt()` where the plan needs their value.

use crate::analysis::Passage;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "plan-time-values",
    scope: Scope::Meaning,
    run,
    explanation: "Reports `uuid()`, `timestamp()` and `bcrypt()` where the plan needs their value.

They had a value during 0.11's plan, and are now unknown until apply. A data source that is given one is
read only then, so every plan shows changes to whatever uses it. A `count` that depends on one fails. A part of the time, such as
`substr(timestamp(), 0, 4)`, used to plan no change until the year ended, and now plans one every time.",
    example: r#"
data "archive_file" "code" {
  type        = "zip"
  source_dir  = "src"
  output_path = "build/${uuid()}.zip"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for call in cx.module.function_calls().filter(|call| matches!(call.name(), "uuid" | "timestamp" | "bcrypt")) {
        // One unknown input of a `null_data_source` makes all its outputs unknown.
        let defers_all = |node: Node<'_>| node.is_item() && node.top_level().first_label() == Some("null_data_source");
        let through = |node| if defers_all(node) { Passage::Marks } else { Passage::Passes };
        let is_count = |item: Node<'_>| item.is_named("count") && item.owner_kind().is_some();
        let matters =
            |item: Node<'_>, is_deferred| is_deferred || is_count(item) || item.top_level_kind() == BlockKind::Data;
        let stable = || call.is_named("timestamp").then(|| stored_part(cx, call.node())).flatten();
        let Some(item) = cx.analysis.trace(call.node(), through, matters).or_else(stable) else { continue };
        let address = Address::around(item).map(|address| address.to_string()).unwrap_or_default();
        let effect = if is_count(item) { "cannot be counted" } else { "is unknown in every plan" };
        let message =
            format!("`{}()` now has no value until apply, so {address} {effect}; use a fixed value", call.name());
        cx.propose(Report::new(OldMeaning, call, message));
    }
}

/// An argument that keeps a part of the time, such as the year in `substr(timestamp(), 0, 4)`. It planned no change for
/// as long as that part stayed the same.
fn stored_part<'a>(cx: &Context<'_, 'a>, time: Node<'a>) -> Option<Node<'a>> {
    let cuts = |call: Call<'_>| {
        matches!(call.name(), "substr" | "split" | "formatdate" | "regex" | "regexall")
            || (call.is_named("replace")
                && call.arguments().nth(1).is_some_and(|pattern| pattern.name().starts_with('/')))
    };
    let through = |node: Node<'a>| match node.place() {
        Place::Argument(call, _) if cuts(call) => Passage::Marks,
        _ => Passage::Passes,
    };
    let is_compared = |item: Node<'a>| {
        let section = item.section().unwrap_or(item);
        let ignored = item.top_level().item("lifecycle").and_then(|lifecycle| lifecycle.argument("ignore_changes"));
        let covers = |entry: Node<'_>| {
            [section.name(), "*", "all"].contains(&entry.name().split(['.', '[']).next().unwrap_or_default())
        };
        !matches!(section.block_kind(), BlockKind::Provisioner | BlockKind::Connection)
            && item.top_level_kind() != BlockKind::Provider
            && !ignored.is_some_and(|list| covers(list) || list.children().any(covers))
    };
    cx.analysis.trace(time, through, |item, is_cut| is_cut && is_compared(item))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    const ARCHIVE: &str =
        "locals { name = \"${uuid()}\" }\ndata \"archive_file\" \"a\" { output_path = \"${local.name}\" }";

    #[test]
    fn keeps_an_argument_of_a_resource_which_changed_in_every_plan_before() {
        old(PASS, r#"resource "random_pet" "a" { prefix = "${timestamp()}" }"#).unchanged();
    }

    #[test]
    fn keeps_a_template_that_only_passes_the_value_on() {
        let template = "data \"template_file\" \"t\" { vars = { at = \"${timestamp()}\" } }\n";
        old(PASS, &format!("{template}output \"a\" {{ value = \"${{data.template_file.t.rendered}}\" }}")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, ARCHIVE).unchanged();
    }

    #[test]
    fn reports_a_data_source_that_now_waits() {
        old(PASS, ARCHIVE).reports("`uuid()` now has no value until apply, so data.archive_file.a is unknown");
    }

    #[test]
    fn reports_what_reads_another_output_of_a_null_data_source() {
        let data = "data \"null_data_source\" \"d\" { inputs = { at = \"${timestamp()}\", name = \"web\" } }\n";
        let reader = r#"resource "random_pet" "a" { prefix = "${data.null_data_source.d.outputs["name"]}" }"#;
        old(PASS, &format!("{data}{reader}")).reports("random_pet.a is unknown");
    }

    #[test]
    fn reports_a_count() {
        old(PASS, r#"resource "random_pet" "a" { count = "${length(uuid())}" }"#).reports("cannot be counted");
    }

    #[test]
    fn reports_a_part_of_the_time_unless_its_changes_are_ignored() {
        let yearly = |more: &str| {
            format!("resource \"random_pet\" \"a\" {{\n  prefix = \"${{substr(timestamp(), 0, 4)}}\"\n{more}}}")
        };
        old(PASS, &yearly("  lifecycle { ignore_changes = [\"prefix\"] }\n")).unchanged();
        old(PASS, &yearly("")).reports("random_pet.a is unknown in every plan");
    }
}
