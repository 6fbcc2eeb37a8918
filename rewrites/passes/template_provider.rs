//! Removes the template provider's block and requirement once nothing uses it.

use super::prelude::*;
use crate::module::{Module, provider_name};

pub(super) const PASS: Pass = Pass {
    name: "template-provider",
    scope: Scope::Any,
    run,
    explanation: r#"Removes the template provider's block and requirement once nothing uses it.

The provider is archived, and has no build for newer platforms such as Apple silicon. A
`resource "template_file"` is in the state, so on targets 0.13 and 1 it gets a finding with the command
that takes it out."#,
    example: r#"
provider "template" {
  version = "~> 2.1"
}

data "template_file" "greeting" {
  template = "hello"
}
"#,
};

fn run<'a>(cx: &Context<'_, 'a>) {
    for resource in cx.module.blocks("resource").filter(|_| cx.target >= Target::V0_13) {
        if let Some(address @ Address::Resource("template_file" | "template_cloudinit_config", _)) =
            Address::declared_by(resource)
        {
            cx.report(resource, format!(
                "this resource keeps the archived template provider in use; make it a data source, run tflift again, and before \
                 the next plan run, with the release that last wrote the state: terraform state rm {}",
                cx.state_address(address)
            ));
        }
    }
    let blocks = cx.module.blocks("provider").filter(|block| provider_name(*block) == Some("template"));
    let entries = cx.module.required_providers().filter_map(|required| required.item("template"));
    let mentions: Vec<Node<'_>> = blocks.chain(entries).collect();
    // A linked file's block serves all its modules, and a block that stays needs its requirement.
    let has_to_stay = |mention: &Node<'a>| {
        let file = cx.file(*mention);
        file.is_json || file.owners.iter().any(|&owner| is_used(cx, &cx.modules[owner]))
    };
    if cx.is_fragment() || mentions.iter().any(has_to_stay) {
        return;
    }
    for mention in mentions {
        // An emptied `required_providers` goes with its last entry.
        let emptied = mention.owner().filter(|required| required.items().count() == 1);
        cx.fix(mention, [Edit::remove(emptied.unwrap_or(mention))]);
    }
}

fn is_used<'a>(cx: &Context<'_, 'a>, module: &Module<'a>) -> bool {
    cx.reachable([module]).iter().any(|module| {
        let mut passed = module.blocks("module").filter_map(|call| call.item("providers")).flat_map(Node::items);
        module.resources_and_data().any(|block| provider_name(block) == Some("template"))
            || passed.any(|entry| entry.value().name().starts_with("template"))
    })
}
