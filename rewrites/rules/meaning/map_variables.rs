//! Copies into a tfvars file the entries that 0.11 merged into its maps.

use crate::model::Role;
use crate::rules::prelude::*;
use rustc_hash::FxHashSet;

pub(crate) const PASS: Pass = Pass {
    name: "map-variables",
    scope: Scope::Meaning,
    run,
    explanation: "Copies into a tfvars file the entries that 0.11 merged into its maps.

A root module's map was its default merged with every tfvars file; now the last value replaces the rest.
One tfvars file may be committed and another not, so an entry gets a finding instead if it is named like a
secret, or would go from an automatic file into one that is named on the command line.",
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

fn run(cx: &Context<'_, '_>) {
    for name in cx.module.blocks(BlockKind::Variable).filter_map(|variable| variable.first_label()) {
        let default = cx.module.argument(Address::Variable(name), "default");
        // The entries that every later file adds to, oldest first.
        let mut inherited: Vec<Node<'_>> = default.into_iter().flat_map(Node::items).collect();
        for &item in cx
            .module
            .supplies(name)
            .iter()
            .filter(|item| cx.model.is_in_values_file(**item) && item.value().is_braces())
        {
            let is_automatic = cx.model.file_of(item).role == Role::AutomaticValues;
            let mut seen: FxHashSet<&str> = item.items().map(Node::name).collect();
            let mut missing: Vec<Node<'_>> =
                inherited.iter().rev().copied().filter(|entry| seen.insert(entry.name())).collect();
            missing.reverse();
            let is_private = |entry: &Node<'_>| !is_automatic || names_a_secret(name) || names_a_secret(entry.name());
            let may_be_secret = missing.iter().filter(|entry| cx.model.is_in_values_file(**entry)).any(is_private);
            if may_be_secret || (cx.model.file_of(item).owners.len() > 1 && !missing.is_empty()) {
                let message = "0.11 merged this map into the variable's other values, and now it replaces them; add their entries here";
                cx.propose(Report::new(OldMeaning, item, message));
            } else if !missing.is_empty() {
                cx.propose(Fix::new(
                    OldMeaning,
                    item,
                    [Edit::append_item(item.value(), Code::join(missing.iter().map(|entry| entry.text()), "\n"))],
                ));
            }
            inherited.extend(item.items().filter(|_| is_automatic));
        }
    }
}

fn names_a_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    ["pass", "secret", "token", "key", "cred", "auth", "private"].iter().any(|word| name.contains(word))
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
    fn reports_entries_that_would_go_from_an_automatic_file_into_a_named_one() {
        let automatic = "--- terraform.tfvars\ntags = {\n  team = \"web\"\n}\n";
        old(PASS, &format!("{TAGS}{automatic}--- prod.tfvars\ntags = {{\n  tier = \"prod\"\n}}\n")).reports("merged");
    }
}
