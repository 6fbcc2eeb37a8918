//! Keeps a root module's map the merge of its default and its tfvars files.

use rustc_hash::FxHashSet;

use crate::model::Role;
use crate::rules::prelude::*;
use crate::syntax::{self, Format, Grammar};

pub(crate) const PASS: Pass = Pass {
    name: "map-variables",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps a root module's map the merge of its default and its tfvars files.

Now the last value replaces the others, so the default's entries are copied into the tfvars file. No value
goes from one tfvars file into another, since one may be committed and the other secret. Instead, each
further automatic file sets a variable of its own, and a local merges them. A file for `-var-file` gets a
finding if another tfvars file has keys that it lacks. Where a script gives part of the map with `-var`, the default
moves into a local that merges the two.",
    example: r#"
variable "tags" {
  default = {
    team = "ops"
    tier = "dev"
  }
}
--- terraform.tfvars
tags = {
  tier = "prod"
}
"#,
};

fn run<'a>(cx: &Context<'_, 'a>) {
    for variable in cx.module.blocks(BlockKind::Variable) {
        let Some(address @ Address::Variable(name)) = Address::declared_by(variable) else { continue };
        let is_map = |item: &Node<'a>| cx.model.is_in_values_file(*item) && item.value().is_braces();
        let maps: Vec<Node<'_>> = cx.module.supplies(name).iter().copied().filter(is_map).collect();
        if cx.module.declaration(address) != Some(variable.node()) {
            continue;
        }
        keep_merge_of_options(cx, variable, name, &maps);
        if maps.is_empty() {
            continue;
        }
        let is_automatic = |map: &Node<'a>| cx.model.file_of(*map).role == Role::AutomaticValues;
        let (automatic, named): (Vec<Node<'_>>, Vec<Node<'_>>) = maps.iter().copied().partition(is_automatic);
        // Which files are named together, as in `-var-file common.tfvars -var-file prod.tfvars`, the tree does not show.
        let all_keys = keys(&maps);
        let loses_keys = |position: usize| match automatic.get(..position + 1) {
            Some(loaded) => keys(loaded).len() > keys(&maps[position..=position]).len(),
            None => all_keys.len() > keys(&maps[position..=position]).len(),
        };
        let is_merged =
            named.is_empty() && (0..maps.len()).any(loses_keys) && merge_in_a_local(cx, variable, name, &maps[1..]);
        for (position, &map) in maps.iter().enumerate().take(if is_merged { 1 } else { usize::MAX }) {
            if loses_keys(position) {
                let message = "0.11 merged this map with the one in another tfvars file, and now it replaces that one; \
                       if both files are loaded together, add the other's entries here, and then the default's";
                cx.propose(Report::new(OldMeaning, map, message));
            } else if let Some(default) = cx.module.argument(address, "default") {
                copy_default(cx, default, map);
            }
        }
    }
}

/// For a script's `-var 'tags={Stage="prod"}'`, reads `merge({ the default }, var.tags)` everywhere.
fn keep_merge_of_options<'a>(
    cx: &Context<'_, 'a>,
    variable: Block<'a>,
    name: &'a str,
    maps: &[Node<'a>],
) -> Option<()> {
    let mut given =
        cx.module.outline.tooling.values_of(name).filter(|(_, value)| value.trim_start().starts_with('{')).peekable();
    given.peek()?;
    let default = cx.module.argument(Address::Variable(name), "default").filter(|default| default.is_braces());
    let merged_keys = keys(&Vec::from_iter(maps.iter().copied().chain(default)));
    let is_partial = |(_, value): &(_, &str)| {
        let tree = syntax::read(format!("a = {value}"), Format::Values, Grammar::Legacy).ok();
        !merged_keys.iter().all(|key| {
            tree.as_ref().is_some_and(|tree| tree.root(0).item("a").is_some_and(|map| map.item(key).is_some()))
        })
    };
    let script = given.find(is_partial)?.0.file_name()?.display();
    match default.filter(|default| maps.is_empty() && cx.is_own(*default) && !cx.model.file_of(*default).is_json) {
        Some(default) => {
            let local = cx.module.free_local_name(name, |_| false);
            let reason = format!("# A `-var` for `{name}` no longer adds to these entries by itself.");
            let added =
                code![format!("\nlocals {{\n{reason}\n{local} = merge("), default, format!(", var.{name})\n}}")];
            let moved = [Edit::replace(default, "{}"), Edit::add_after(variable.node(), added)];
            cx.propose(Fix::new(OldMeaning, variable, reading_local(cx, variable, &local).into_iter().chain(moved)));
        }
        None => {
            let message =
                format!("{script} gives part of this map, which 0.11 merged with the rest; give the whole map there");
            cx.propose(Report::new(OldMeaning, variable, message).with_id("option"));
        }
    }
    Some(())
}

/// The edits that make each reader of a variable read a local.
fn reading_local<'a>(cx: &Context<'_, 'a>, variable: Block<'a>, local: &str) -> Vec<Edit> {
    let readers = cx.model.readers(variable).into_iter();
    readers.map(|it| Edit::span(it.traversal.tree, it.name_step().span_through(), format!("local.{local}"))).collect()
}

fn keys<'a>(maps: &[Node<'a>]) -> FxHashSet<&'a str> {
    maps.iter().flat_map(|map| map.items()).map(Node::name).collect()
}

fn copy_default<'a>(cx: &Context<'_, 'a>, default: Node<'a>, map: Node<'a>) {
    let mut seen = keys(&[map]);
    // Of two entries with one key, the later counts.
    let mut missing: Vec<&str> =
        default.items().rev().filter(|entry| seen.insert(entry.name())).map(Node::text).collect();
    missing.reverse();
    if missing.is_empty() {
        return;
    }
    if cx.model.file_of(map).owners.len() > 1 {
        let message = "0.11 merged this map into the variable's default, and now it replaces it; several modules use this file, \
                   so add the entries that they need";
        return cx.propose(Report::new(OldMeaning, map, message));
    }
    // A heredoc that keeps the spaces before its marker ends in `${""~}`, which JSON would take for text.
    let is_template = |part: Node<'_>| part.is_string() && part.literal().is_none();
    if cx.model.file_of(map).is_json && default.descendants().any(is_template) {
        let message =
            "0.11 merged this map into the variable's default, and now it replaces it; add the default's entries";
        return cx.propose(Report::new(OldMeaning, map, message));
    }
    let fits_the_line =
        !map.is_multiline() && map.value().is(Kind::Object) && !missing.iter().any(|entry| entry.contains('\n'));
    let edit = match map.items().next_back().filter(|_| fits_the_line) {
        Some(last) => Edit::insert(map.tree, last.end(), format!(", {}", missing.join(", "))),
        None => Edit::append_item(map.value(), Code::join(missing, "\n")),
    };
    cx.propose(Fix::new(OldMeaning, map, [edit]));
}

/// Makes `tags` in `site.auto.tfvars` a variable `tags_site`, and reads `merge(var.tags, var.tags_site)` everywhere.
/// Says whether it could.
fn merge_in_a_local<'a>(cx: &Context<'_, 'a>, variable: Block<'a>, name: &str, later: &[Node<'a>]) -> bool {
    let is_editable = |node: Node<'a>| {
        let file = cx.model.file_of(node);
        !file.is_locked && file.owners.len() == 1
    };
    let part_name = |map: &Node<'a>| {
        let stem = cx.model.file_of(*map).path.file_prefix().unwrap_or_default().to_string_lossy();
        format!("{name}_{}", stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
    };
    let parts: Vec<String> = later.iter().map(part_name).collect();
    let is_free = |part: &String| {
        cx.module.declaration(Address::Variable(part)).is_none()
            && parts.iter().filter(|other| *other == part).count() == 1
    };
    if !cx.is_own(variable)
        || cx.model.file_of(variable).is_json
        || !later.iter().copied().all(is_editable)
        || !parts.iter().all(is_free)
    {
        return false;
    }
    let (local, ty) = (cx.module.free_local_name(name, |_| false), cx.analysis.inferred_type(variable.node()));
    let declarations = parts.iter().map(|part| format!("\nvariable \"{part}\" {{\ntype = {ty}\ndefault = {{}}\n}}\n"));
    let merged = format!("{local} = merge(var.{name}, var.{})", parts.join(", var."));
    let added = format!(
        "{}\nlocals {{\n# One tfvars file no longer adds to the map of another.\n{merged}\n}}",
        declarations.collect::<String>()
    );
    let renamed = later.iter().zip(&parts).map(|(map, part)| Edit::replace(map.key(), part.as_str()).laid_out());
    let readers = reading_local(cx, variable, &local);
    cx.propose(Fix::new(OldMeaning, variable, renamed.chain(readers).chain([Edit::add_after(variable.node(), added)])));
    true
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    const TAGS: &str = "variable \"tags\" {\n  default = {\n    team = \"ops\"\n  }\n}\n";

    #[test]
    fn keeps_a_map_that_sets_every_key() {
        old(PASS, &format!("{TAGS}--- terraform.tfvars\ntags = {{\n  team = \"web\"\n}}\n")).unchanged();
    }

    #[test]
    fn keeps_the_argument_of_a_module_which_was_never_merged() {
        let call = "module \"m\" {\n  source = \"./m\"\n  tags = {\n    tier = \"prod\"\n  }\n}\n";
        old(PASS, &format!("{call}--- m/main.tf\n{TAGS}")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &format!("{TAGS}--- terraform.tfvars\ntags = {{\n  tier = \"prod\"\n}}\n")).unchanged();
    }

    #[test]
    fn copies_the_entries_of_the_default() {
        old(PASS, &format!("{TAGS}--- terraform.tfvars\ntags = {{\n  tier = \"prod\"\n}}\n"))
            .rewrites("\"prod\"\n", "\"prod\"\n  team = \"ops\"\n");
    }

    #[test]
    fn copies_the_default_into_named_files_that_set_the_same_keys() {
        let files = "--- dev.tfvars\ntags = {\n  tier = \"a\"\n}\n--- prod.tfvars\ntags = {\n  tier = \"a\"\n}\n";
        old(PASS, &format!("{TAGS}{files}")).rewrites("\"a\"\n", "\"a\"\n  team = \"ops\"\n");
    }

    #[test]
    fn reports_named_files_that_may_each_hold_a_part_of_the_map() {
        let files = "--- common.tfvars\ntags = {\n  cost = \"7\"\n}\n--- prod.tfvars\ntags = {\n  tier = \"a\"\n}\n";
        old(PASS, &format!("{TAGS}{files}")).reporting("merged").reports("merged");
    }

    #[test]
    fn merges_automatic_files_in_a_local_and_copies_no_value_between_them() {
        let files = "--- terraform.tfvars\ntags = {\n  team = \"secret\"\n}\n--- site.auto.tfvars\ntags = {\n  site = \"a\"\n}\n";
        let added = r#"variable "tags_site" {
  type    = map(string)
  default = {}
}

locals {
  # One tfvars file no longer adds to the map of another.
  tags = merge(var.tags, var.tags_site)
}

output"#;
        old(PASS, &format!("{TAGS}\noutput \"a\" {{\n  value = \"${{var.tags}}\"\n}}\n{files}")).rewrites_each(&[
            ("${var.tags}", "${local.tags}"),
            ("output", added),
            ("tags = {\n  site", "tags_site = {\n  site"),
        ]);
    }

    #[test]
    fn reports_entries_that_would_go_from_an_automatic_file_into_a_named_one() {
        let automatic = "--- terraform.tfvars\ntags = {\n  team = \"web\"\n}\n";
        old(PASS, &format!("{TAGS}{automatic}--- prod.tfvars\ntags = {{\n  tier = \"prod\"\n}}\n")).reports("merged");
    }

    #[test]
    fn reports_automatic_files_when_the_name_for_a_part_is_taken() {
        let files =
            "--- terraform.tfvars\ntags = {\n  team = \"a\"\n}\n--- site.auto.tfvars\ntags = {\n  site = \"a\"\n}\n";
        old(PASS, &format!("{TAGS}variable \"tags_site\" {{}}\n{files}")).reports("merged");
    }

    #[test]
    fn copies_the_default_once_for_a_variable_that_an_override_declares_again() {
        let files = "--- override.tf\nvariable \"tags\" {}\n--- terraform.tfvars\ntags = {\n  tier = \"prod\"\n}\n";
        old(PASS, &format!("{TAGS}{files}")).rewrites("\"prod\"\n", "\"prod\"\n  team = \"ops\"\n");
    }

    #[test]
    fn a_map_on_one_line_stays_on_it() {
        old(PASS, &format!("{TAGS}--- terraform.tfvars\ntags = {{ tier = \"prod\" }}\n"))
            .rewrites("\"prod\" }", "\"prod\", team = \"ops\" }");
    }

    #[test]
    fn copies_a_heredoc_into_json_as_its_text() {
        let module = |heredoc: &str| {
            format!(
                "variable \"tags\" {{\n  default = {{\n    note = {heredoc}\n  }}\n}}\n--- terraform.tfvars.json\n{{\"tags\": {{\"a\": \"b\"}}}}"
            )
        };
        old(PASS, &module("<<EOF\nx \\n\nEOF")).rewrites("\"b\"}", r#""b", "note": "x \\n\n"}"#);
        old(PASS, &module("<<-EOF\n    x\n    EOF")).rewrites("\"b\"}", r#""b", "note": "x\n"}"#);
        old(PASS, &module("<<-EOF\n      x\n    EOF"))
            .rewrites_each(&[("\"b\"}", r#""b", "note": "  x\n"}"#), ("<<-EOF\n      x\n    EOF", "<<EOF\n  x\nEOF")]);
    }
}
