//! Leaves one of an argument that is set twice, with the value that 0.11 gave it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::prelude::*;
use crate::rules::shared::intent::is_in_use;

pub(crate) const PASS: Pass = Pass {
    name: "repeated-arguments",
    scope: Scope::Syntax,
    run,
    explanation: "Leaves one of an argument that is set twice, with the value that 0.11 gave it.

The last value won, except for `alias`, `count`, `depends_on`, `provider`, `source` and `version`, where
the first did. Lists were joined and maps were merged, except as entries of a variable's default.

`terraform 0.12upgrade` leaves such repeats in place. Later releases reject them in a block, but in a map they
keep the last entry. So a list or a map that stands twice in a map is joined only if the module also has a repeat
that no later release can have run; otherwise it gets a finding.",
    example: r#"
resource "random_id" "token" {
  byte_length = 3
  byte_length = 6

  keepers {
    team = "storage"
  }

  keepers {
    tier = "gold"
  }
}
"#,
};

fn run<'a>(cx: &Context<'_, 'a>) {
    let all = cx.nodes_with_values(|kind| matches!(kind, Kind::Body | Kind::Object));
    let holders = all.filter(|braces| {
        braces.children().len() > 1 && (braces.parent().is_some() || cx.model.is_in_values_file(*braces))
    });
    let repeats = holders.flat_map(repeats).filter(|items| !are_blocks(cx, items));
    // HCL2 allows a key twice in a map, and keeps the last.
    let is_in_newer_map =
        |item: Node<'a>| item.parent().is_some_and(|map| map.is(Kind::Object) && cx.era(map) != Era::Old);
    let (valid, rejected): (Vec<_>, Vec<_>) = repeats.partition(|items| is_in_newer_map(items[0]));
    for items in &rejected {
        match computed_join(cx, items) {
            Some(function) => join_computed(cx, items, function),
            None => cx.propose(Fix::new(AnyDialect, items[0], resolve(items))),
        }
    }
    // `terraform 0.12upgrade` always writes a `required_version`. Newer code without one was never 0.11's.
    let may_come_from_0_11 = || cx.dialect() != Dialect::New || cx.module.required_version().is_some();
    if valid.is_empty() || !may_come_from_0_11() || is_in_use(cx) {
        return;
    }
    // A tfvars file may be one that is never used, so only the configuration shows that the module cannot run.
    let has_never_run = rejected.iter().any(|items| !cx.model.is_in_values_file(items[0]));
    for items in valid.iter().filter(|items| were_joined(items)) {
        if has_never_run {
            cx.propose(Fix::new(AnyDialect, items[0], resolve(items)));
        } else {
            let name = items[0].name();
            let message =
                format!("`{name}` is set twice: 0.11 joined the values, and only the last counts now; write it once");
            cx.propose(Report::new(AnyDialect, items[0], message));
        }
    }
}

/// `terraform 0.12upgrade` turns `ids = ["${var.a}"]` into `ids = var.a`. Where newer code repeats an argument with
/// such values, this gives the function that joins them.
fn computed_join<'a>(cx: &Context<'_, 'a>, items: &[Node<'a>]) -> Option<&'static str> {
    let values = || items.iter().map(|item| item.value());
    let is_computed = |value: Node<'a>| !value.is(Kind::Tuple) && !value.is_braces() && !value.is_string();
    if cx.dialect().is_old() || is_setting(items[0]) || !values().any(is_computed) {
        return None;
    }
    let expected = cx.analysis.expected(items[0].value());
    let are_all =
        |kinds| values().all(|value| cx.value(value).may_be(kinds)) && values().any(|value| cx.value(value).is(kinds));
    if expected.is_some_and(|ty| ty.element().is_some()) || are_all(Kinds::SEQUENCE) {
        Some("concat")
    } else {
        (expected.is_some_and(|ty| ty.is_map()) || are_all(Kinds::MAP)).then_some("merge")
    }
}

/// 0.11 joined `["${var.a}"]` and `["${var.b}"]`, but kept only the last of `"${var.a}"` and `"${var.b}"`. A literal
/// among the values shows that they had brackets, since 0.11 rejected a mix of both.
fn join_computed<'a>(cx: &Context<'_, 'a>, items: &[Node<'a>], function: &str) {
    let (first, values) = (items[0], items.iter().map(|item| item.value()));
    let joined = Edit::replace(first.value(), Code::call(function, Code::join(values.clone(), ", ")));
    cx.propose(Fix::new(AnyDialect, first, items[1..].iter().map(|item| Edit::remove(*item)).chain([joined])));
    if !values.clone().any(|value| value.is(Kind::Tuple) || value.is_braces()) {
        let name = first.name();
        let message = format!(
            "`{name}` was set twice, and has both values now; if 0.11 had them without brackets, keep only the last"
        );
        cx.propose(Report::new(AnyDialect, first, message));
    }
}

fn repeats(braces: Node<'_>) -> Vec<Vec<Node<'_>>> {
    let mut names: Vec<&str> = braces.items().map(Node::name).collect();
    names.sort_unstable();
    if names.windows(2).all(|pair| pair[0] != pair[1]) {
        return Vec::new();
    }
    let mut by_name: FxHashMap<&str, Vec<Node<'_>>> = FxHashMap::default();
    for item in braces.items() {
        by_name.entry(item.name()).or_default().push(item);
    }
    let mut groups: Vec<_> = by_name.into_values().filter(|items| items.len() > 1).collect();
    groups.sort_by_key(|items| items[0].start());
    groups
}

/// Blocks may repeat, however they are spelled. Without a schema, repeated braces are taken for blocks, unless newer
/// code gives each an `=` and other keys, as `terraform 0.12upgrade` does for the parts of one map.
fn are_blocks<'a>(cx: &Context<'_, 'a>, items: &[Node<'a>]) -> bool {
    let first = items[0];
    let in_map = first
        .ancestors()
        .filter(|item| item.is_item())
        .find_map(|item| cx.analysis.member(item))
        .is_some_and(|member| !member.takes_blocks());
    let holds_values =
        cx.model.is_in_values_file(first) || matches!(first.top_level_kind(), BlockKind::Locals | BlockKind::Module);
    let are_parts_of_a_map = || {
        let mut keys = FxHashSet::default();
        cx.dialect() == Dialect::New
            && items.iter().all(|item| item.is(Kind::Attribute))
            && items.iter().flat_map(|item| item.items()).all(|entry| keys.insert(entry.name()))
    };
    match cx.analysis.member(first) {
        Some(member) => member.is_block || member.holds_objects(),
        None => !in_map && !holds_values && items.iter().all(|item| item.value().is_braces()) && !are_parts_of_a_map(),
    }
}

/// Whether this is one of Terraform's own arguments, of which 0.11 took the first.
fn is_setting(item: Node<'_>) -> bool {
    match item.owner_kind() {
        Some(BlockKind::Resource | BlockKind::Data) => matches!(item.name(), "count" | "depends_on" | "provider"),
        Some(BlockKind::Module) => matches!(item.name(), "source" | "version"),
        Some(BlockKind::Provider) => matches!(item.name(), "alias" | "version"),
        _ => false,
    }
}

/// Whether 0.11 made one list or one map of these values.
fn were_joined(items: &[Node<'_>]) -> bool {
    let (first, values) = (items[0], || items.iter().map(|item| item.value()));
    let is_in_default =
        first.top_level_kind() == BlockKind::Variable && first.owner().is_some() && first.owner() == first.section();
    !is_setting(first)
        && !is_in_default
        && (values().all(|value| value.is(Kind::Tuple)) || values().all(Node::is_braces))
}

fn resolve(items: &[Node<'_>]) -> Vec<Edit> {
    let (first, last) = (items[0], items[items.len() - 1]);
    let values = || items.iter().map(|item| item.value());
    let joined = if !were_joined(items) {
        None
    } else if first.value().is(Kind::Tuple) {
        Some(join(values().flat_map(Node::children).collect(), items, ("[", ",", "]")))
    } else {
        let mut seen = FxHashSet::default();
        let mut entries: Vec<Node<'_>> =
            values().flat_map(Node::items).rev().filter(|entry| seen.insert(entry.name())).collect();
        entries.reverse();
        Some(join(entries, items, ("{", "", "}")))
    };
    let kept = if is_setting(first) || joined.is_some() { first } else { last };
    let mut edits: Vec<Edit> = items.iter().filter(|item| **item != kept).map(|item| Edit::remove(*item)).collect();
    edits.extend(joined.map(|code| Edit::replace(first.value(), code)));
    edits
}

/// One collection of all the parts, each with the comments above it and beside it.
fn join(parts: Vec<Node<'_>>, items: &[Node<'_>], (open, comma, close): (&str, &str, &str)) -> Code {
    if !comma.is_empty() && !items.iter().any(|item| item.is_multiline()) {
        return code![open, Code::join(parts, ", "), close];
    }
    let lines = parts.into_iter().map(|part| {
        let (above, beside) = part.comments();
        let above = above.iter().map(|comment| code![*comment, "\n"]);
        code![
            Code::join(above, ""),
            part,
            comma,
            Code::join(beside.iter().map(|comment| code![" ", *comment]), ""),
            "\n"
        ]
    });
    code![open, "\n", Code::join(lines, ""), close]
}

#[cfg(test)]
mod tests;
