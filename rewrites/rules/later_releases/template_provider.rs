//! Removes the template provider's block and requirement once nothing uses it.

use crate::StateAction;
use crate::model::{Module, provider_name};
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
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
    for resource in cx.module.blocks(BlockKind::Resource).filter(|_| cx.target >= Target::V0_13) {
        if let Some(address @ Address::Resource("template_file" | "template_cloudinit_config", _)) =
            Address::declared_by(resource)
        {
            let message = "this resource keeps the archived template provider in use; make it a data source, run tflift again, \
                           and before the next plan run, with the release that last wrote the state";
            let steps =
                cx.state_steps(|instance| StateAction::Remove { addresses: vec![instance.state_address(address)] });
            cx.propose(Report::new(AnyDialect, resource, message).with_steps(steps));
        }
    }
    let blocks = cx.module.blocks(BlockKind::Provider).filter(|block| provider_name(*block) == Some("template"));
    let entries = cx.module.required_providers().filter_map(|required| required.item("template"));
    let mentions: Vec<Node<'_>> = blocks.map(Node::from).chain(entries).collect();
    // A linked file's block serves all its modules, and a block that stays needs its requirement.
    let has_to_stay = |mention: &Node<'a>| {
        let file = cx.model.file_of(*mention);
        file.is_json || file.owners.iter().any(|&owner| is_used(cx, &cx.model.modules[owner]))
    };
    if cx.is_fragment() || mentions.iter().any(has_to_stay) {
        return;
    }
    for mention in mentions {
        // An emptied `required_providers` goes with its last entry.
        let emptied = mention.owner().filter(|required| required.items().count() == 1);
        cx.propose(Fix::new(AnyDialect, mention, [Edit::remove(emptied.unwrap_or(mention))]));
    }
}

fn is_used<'a>(cx: &Context<'_, 'a>, module: &Module<'a>) -> bool {
    cx.model.reachable([module]).iter().any(|module| {
        let mut passed =
            module.blocks(BlockKind::Module).filter_map(|call| call.item("providers")).flat_map(Node::items);
        module.resources_and_data().any(|block| provider_name(block) == Some("template"))
            || passed.any(|entry| entry.value().name().starts_with("template"))
    })
}
