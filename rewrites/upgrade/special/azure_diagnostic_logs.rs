//! Leaves out the `log` blocks of a diagnostic setting that are off. azurerm 4 has only `enabled_log`, to which a
//! recipe then renames the others. `--modernize` does the same to `metric`.

use super::super::sites::{Site, Upgraded, items_named};
use super::super::structure::with_edits_inside;
use super::super::terms::Term;
use crate::analysis::member_name;
use crate::pass::prelude::*;

pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>) {
    if upgraded.key != "resource.azurerm_monitor_diagnostic_setting" || upgraded.upgrade.target.major < 4 {
        return;
    }
    let metrics = items_named(upgraded.block.value(), "metric").filter(|_| cx.options.modernize);
    for log in items_named(upgraded.block.value(), "log").chain(metrics).filter(|log| log.is(Kind::Block)) {
        if let Some(edits) = without_switch(log) {
            cx.propose(Fix::new(AnyDialect, log, edits));
        }
    }
}

fn without_switch(log: Node<'_>) -> Option<Vec<Edit>> {
    let braces = Site::inside(log).first()?.braces;
    let switch = items_named(braces, "enabled").next()?;
    match Term::Source(switch.value()).as_bool() {
        Some(true) => None,
        Some(false) => Some(vec![Edit::remove(log)]),
        None if log.block_kind() == BlockKind::Dynamic => {
            let all = log.argument("for_each")?;
            Some(vec![Edit::replace(all, filtered(log, all, switch.value())?), Edit::remove(switch)])
        }
        None => {
            let content = with_edits_inside(braces.span().into(), &[Edit::remove(switch)]);
            let for_each = code!["for_each = ", switch.value().operand(Precedence::Or), " ? [1] : []"];
            Some(vec![Edit::replace(
                log,
                code!["dynamic \"", log.name(), "\" {\n", for_each, "\n\ncontent ", content, "\n}"],
            )])
        }
    }
}

/// `[for entry in ALL : entry if CONDITION]`. `None` if the block reads its keys, which a filter would renumber.
fn filtered<'a>(log: Node<'a>, all: Node<'a>, condition: Node<'a>) -> Option<Code> {
    let iterator = log.argument("iterator").map_or(member_name(log), Node::text);
    let reads = |node: Node<'a>| node.descendants().filter_map(Node::as_traversal);
    let is_in_the_way = |read: Traversal<'a>| {
        read.root_name() == Some("entry")
            || (read.root_name() == Some(iterator) && !read.starts_with(iterator, "value"))
    };
    if reads(log.item("content")?).any(is_in_the_way) {
        return None;
    }
    let values =
        reads(condition).filter(|read| read.starts_with(iterator, "value")).filter_map(|read| read.steps().next());
    let edits: Vec<Edit> = values.map(|step| Edit::span(step.tree, step.span_through(), "entry")).collect();
    let test = match &edits[..] {
        [whole] if whole.span == condition.span() => "entry".into(),
        _ => with_edits_inside(condition.span().into(), &edits),
    };
    Some(code!["[for entry in ", all, " : entry if ", test, "]"])
}

#[cfg(test)]
mod tests {
    use super::super::testing::Upgrading;

    fn setting(logs: &str) -> String {
        format!("resource \"azurerm_monitor_diagnostic_setting\" \"a\" {{\n  name = \"a\"\n{logs}}}\n")
    }

    fn plain(switch: &str) -> String {
        format!("  log {{\n    category = \"Audit\"\n    enabled  = {switch}\n  }}\n")
    }

    fn dynamic(all: &str, content: &str) -> String {
        format!("  dynamic \"log\" {{\n    for_each = {all}\n\n    content {{\n      {content}\n    }}\n  }}\n")
    }

    #[track_caller]
    fn becomes(before: &str, after: &str) {
        Upgrading::new("azurerm", 3, 4, &setting(before)).gives(&setting(after));
    }

    #[test]
    fn a_log_that_is_on_or_that_reads_its_key_is_left_to_the_recipes() {
        becomes(&plain("true"), &plain("true"));
        let keyed = dynamic("local.logs", "category = log.key\n      enabled  = log.value");
        becomes(&keyed, &keyed);
    }

    #[test]
    fn a_log_that_is_off_goes() {
        becomes(&plain("false"), "");
    }

    #[test]
    fn a_log_that_may_be_off_is_made_only_where_it_is_on() {
        becomes(&plain("local.on"), &dynamic("local.on ? [1] : []", "category = \"Audit\""));
        becomes(
            &dynamic("local.logs", "category = log.value.name\n      enabled  = log.value.on"),
            &dynamic("[for entry in local.logs : entry if entry.on]", "category = log.value.name"),
        );
    }
}
