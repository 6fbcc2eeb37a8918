//! Copies into a tfvars file the entries that 0.11 merged into its maps.

use super::prelude::*;
use crate::module::Role;
use rustc_hash::FxHashSet;

pub(super) const PASS: Pass = Pass {
    name: "map-variables",
    scope: Scope::Meaning,
    run,
    explanation: "Copies into a tfvars file the entries that 0.11 merged into its maps.

A root module's map was its default merged with every tfvars file; now the last value replaces the rest.
Entries are not copied from an automatic tfvars file into one that is named on the command line, since
the former often holds secrets; that gets a finding.",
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
    for name in cx.module.blocks("variable").filter_map(|variable| variable.label(0)) {
        let default = cx.module.argument(Address::Variable(name), "default");
        // The entries that every later file adds to, oldest first.
        let mut inherited: Vec<Node<'_>> = default.into_iter().flat_map(Node::items).collect();
        for &item in
            cx.module.supplies(name).iter().filter(|item| cx.is_in_values_file(**item) && item.value().is_braces())
        {
            let is_automatic = cx.file(item).role == Role::AutomaticValues;
            let mut seen: FxHashSet<&str> = item.items().map(Node::name).collect();
            let mut missing: Vec<Node<'_>> =
                inherited.iter().rev().copied().filter(|entry| seen.insert(entry.name())).collect();
            missing.reverse();
            let may_be_secret = !is_automatic && missing.iter().any(|entry| cx.is_in_values_file(*entry));
            if may_be_secret || (cx.file(item).owners.len() > 1 && !missing.is_empty()) {
                let message = "0.11 merged this map into the variable's other values, and now it replaces them; add their entries here";
                cx.report(item, message);
            } else if !missing.is_empty() {
                cx.fix(
                    item,
                    [Edit::append_item(item.value(), Code::join(missing.iter().map(|entry| entry.text()), "\n"))],
                );
            }
            inherited.extend(item.items().filter(|_| is_automatic));
        }
    }
}
