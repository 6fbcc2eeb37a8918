//! Leaves one of an argument that is set twice, with the value that 0.11 gave it.

use crate::rules::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) const PASS: Pass = Pass {
    name: "repeated-arguments",
    scope: Scope::Syntax,
    run,
    explanation: "Leaves one of an argument that is set twice, with the value that 0.11 gave it.

The last value won, except for `alias`, `count`, `depends_on`, `provider`, `source` and `version`, where
the first did. Lists were joined and maps were merged, except as entries of a variable's default.",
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

fn run(cx: &Context<'_, '_>) {
    for braces in cx
        .nodes_with_values(|kind| matches!(kind, Kind::Body | Kind::Object))
        .filter(|braces| braces.children().len() > 1)
    {
        if braces.parent().is_none() && !cx.model.is_in_values_file(braces) {
            continue;
        }
        for items in repeats(braces) {
            // HCL2 allows a key twice in a map, and keeps the last.
            let is_valid = braces.is(Kind::Object) && cx.era(braces) != Era::Old;
            if !is_valid && !are_blocks(cx, &items) {
                cx.propose(Fix::new(AnyDialect, items[0], resolve(&items)));
            }
        }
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

/// Blocks may repeat, however they are spelled. Without a schema, repeated braces are taken for blocks.
fn are_blocks<'a>(cx: &Context<'_, 'a>, items: &[Node<'a>]) -> bool {
    let first = items[0];
    let in_map = first
        .ancestors()
        .filter(|item| item.is_item())
        .find_map(|item| cx.analysis.member(item))
        .is_some_and(|member| !member.takes_blocks());
    let holds_values =
        cx.model.is_in_values_file(first) || matches!(first.top_level_kind(), BlockKind::Locals | BlockKind::Module);
    match cx.analysis.member(first) {
        Some(member) => member.is_block || member.holds_objects(),
        None => !in_map && !holds_values && items.iter().all(|item| item.value().is_braces()),
    }
}

fn resolve(items: &[Node<'_>]) -> Vec<Edit> {
    let (first, last) = (items[0], items[items.len() - 1]);
    let is_setting = first.owner().is_some_and(|owner| match owner.block_kind() {
        _ if !owner.is_top_level() || owner.first_label().is_none() => false,
        BlockKind::Resource | BlockKind::Data => matches!(first.name(), "count" | "depends_on" | "provider"),
        BlockKind::Module => matches!(first.name(), "source" | "version"),
        BlockKind::Provider => matches!(first.name(), "alias" | "version"),
        _ => false,
    });
    let is_in_default =
        first.top_level_kind() == BlockKind::Variable && first.owner().is_some() && first.owner() == first.section();
    let values = || items.iter().map(|item| item.value());
    let joined = if is_setting || is_in_default {
        None
    } else if values().all(|value| value.is(Kind::Tuple)) {
        Some(join(values().flat_map(Node::children).collect(), items, ("[", ",", "]")))
    } else if values().all(Node::is_braces) {
        let mut seen = FxHashSet::default();
        let mut entries: Vec<Node<'_>> =
            values().flat_map(Node::items).rev().filter(|entry| seen.insert(entry.name())).collect();
        entries.reverse();
        Some(join(entries, items, ("{", "", "}")))
    } else {
        None
    };
    let kept = if is_setting || joined.is_some() { first } else { last };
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
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    /// A resource with these lines, which the tests separate with `;`.
    fn resource(kind: &str, lines: &str) -> String {
        format!("resource \"{kind}\" \"a\" {{\n  {}\n}}\n", lines.replace("; ", "\n  "))
    }

    #[test]
    fn keeps_repeated_blocks() {
        old(PASS, &resource("aws_security_group", "ingress {}; ingress {}")).unchanged();
    }

    #[test]
    fn keeps_repeated_braces_that_no_schema_describes() {
        old(PASS, &resource("acme_box", "disk {}; disk {}")).unchanged();
    }

    #[test]
    fn keeps_a_key_twice_in_a_map_of_newer_code() {
        newer(PASS, "locals { sizes = { a = 1, a = 2 } }").unchanged();
    }

    #[test]
    fn keeps_the_last_value() {
        old(PASS, &resource("random_id", "byte_length = 3; byte_length = 6")).rewrites("  byte_length = 3\n", "");
    }

    #[test]
    fn keeps_the_first_value_of_a_meta_argument() {
        old(PASS, &resource("null_resource", "count = 3; count = 6")).rewrites("  count = 6\n", "");
    }

    #[test]
    fn joins_lists() {
        old(PASS, &resource("random_shuffle", r#"input = ["a"]; input = ["b"]"#))
            .gives(&resource("random_shuffle", r#"input = ["a", "b"]"#));
    }

    #[test]
    fn merges_maps_and_lets_the_later_key_win() {
        old(PASS, &resource("random_id", "keepers = { a = 1, b = 2 }; keepers = { a = 3 }"))
            .gives(&resource("random_id", "keepers = {;   b = 2;   a = 3; }"));
    }

    #[test]
    fn does_not_join_the_entries_of_a_default() {
        old(PASS, "variable \"a\" {\n  default = {\n    k = [1]\n    k = [2]\n  }\n}\n").rewrites("    k = [1]\n", "");
    }
}
