//! Removes the template provider's block and requirement once nothing uses it.

use crate::StateAction;
use crate::model::{Module, provider_name};
use crate::rules::prelude::*;
use crate::state::State;

pub(crate) const PASS: Pass = Pass {
    name: "template-provider",
    scope: Scope::Tidying,
    run,
    explanation: r#"Removes the template provider's block and requirement once nothing uses it.

The provider is archived, and has no build for newer platforms such as Apple silicon. A
`resource "template_file"` is in the state, so on targets 0.13 and 1 it gets a finding with the command
that takes it out. Run that with the release that last wrote the state, and then tflift again.

A state names the `provider` block that each data source was read with, and before 1.x Terraform cannot
plan once that block is gone. So a block in a called module, or one with an alias, stays until target 1,
or until `--state` shows that no state names it."#,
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
            let message =
                "this keeps the archived template provider in use; make it a data source, and before the next plan run";
            let steps =
                cx.state_steps(|instance| StateAction::Remove { addresses: vec![instance.state_address(address)] });
            cx.propose(Report::new(AnyDialect, resource, message).with_steps(steps));
        }
    }
    let blocks = cx.module.blocks(BlockKind::Provider).filter(|block| provider_name(*block) == Some("template"));
    let entries = cx.module.required_providers().filter_map(|required| required.item("template"));
    let mentions: Vec<Node<'_>> = blocks.map(Node::from).chain(entries).collect();
    // A `provider "template"` block in a linked file serves every module that links to it. If any mention of the
    // provider has to stay, all do, so that a block keeps its entry in `required_providers`.
    let has_to_stay = |mention: &Node<'a>| {
        let file = cx.model.file_of(*mention);
        file.is_json || file.owners.iter().any(|&owner| is_used(cx, &cx.model.modules[owner]))
    };
    let is_current = cx.dialect() == Dialect::New && cx.target == Target::V0_12 && !cx.progress.is_touched;
    if cx.is_fragment() || is_current || mentions.iter().any(has_to_stay) {
        return;
    }
    if mentions.iter().filter_map(|mention| mention.as_block()).any(|block| is_named_by_a_state(cx, block)) {
        return;
    }
    for mention in mentions {
        // An emptied `required_providers` goes with its last entry.
        let emptied = mention.owner().filter(|required| required.items().count() == 1);
        cx.propose(Fix::new(AnyDialect, mention, [Edit::remove(emptied.unwrap_or(mention))]));
    }
}

/// Whether a state may still tie a `template_file` that is gone to this block, as `module.web.provider.template`.
/// Terraform implies only a root's default block, and 1.x needs none to forget a data source.
pub(super) fn is_named_by_a_state(cx: &Context<'_, '_>, block: Block<'_>) -> bool {
    let is_implied = cx.module.may_be_root() && block.item("alias").is_none();
    let roots = cx.model.instances(cx.module).iter().map(|instance| &cx.model.modules[instance.root]);
    let mut stored = roots.flat_map(Module::states).flat_map(State::resources);
    cx.target < Target::V1
        && !is_implied
        && (!cx.model.has_all_states(cx.module) || stored.any(|resource| resource.provider.name == "template"))
}

fn is_used<'a>(cx: &Context<'_, 'a>, module: &Module<'a>) -> bool {
    cx.model.reachable([module]).iter().any(|module| {
        let mut passed =
            module.blocks(BlockKind::Module).filter_map(|call| call.item("providers")).flat_map(Node::items);
        module.resources_and_data().any(|block| provider_name(block) == Some("template"))
            || passed.any(|entry| entry.value().name().starts_with("template"))
    })
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{newer, old};

    const BLOCK: &str = "provider \"template\" {}\n";
    const DATA: &str = "data \"template_file\" \"a\" {}";

    #[test]
    fn keeps_the_block_while_a_data_source_uses_it() {
        old(PASS, &format!("{BLOCK}{DATA}")).unchanged();
    }

    #[test]
    fn keeps_the_block_while_a_called_module_uses_it() {
        old(PASS, &format!("{BLOCK}module \"a\" {{ source = \"./a\" }}\n--- a/main.tf\n{DATA}")).unchanged();
    }

    #[test]
    fn keeps_the_block_while_a_call_passes_it() {
        let call = "module \"a\" {\n  source    = \"acme/a/aws\"\n  providers = { template = template }\n}";
        old(PASS, &format!("{BLOCK}{call}")).unchanged();
    }

    #[test]
    fn keeps_the_block_of_a_fragment_whose_users_may_be_in_other_files() {
        old(PASS, BLOCK).options(|options| options.fragment = true).unchanged();
    }

    #[test]
    fn keeps_the_requirement_of_a_block_in_json() {
        let required = "terraform {\n  required_providers {\n    template = \"~> 2.1\"\n  }\n}";
        old(PASS, &format!("{required}\n--- a.tf.json\n{{\"provider\": {{\"template\": {{}}}}}}")).unchanged();
    }

    #[test]
    fn keeps_a_block_that_a_state_may_name_until_target_1() {
        let called = format!("module \"a\" {{ source = \"./a\" }}\n--- a/main.tf\n{BLOCK}provider \"null\" {{}}");
        newer(PASS, &called).target(Target::V0_13).unchanged();
        old(PASS, "provider \"template\" { alias = \"old\" }").unchanged();
        newer(PASS, &called).target(Target::V1).rewrites(BLOCK, "");
    }

    #[test]
    fn keeps_the_block_of_valid_0_12_code_for_target_0_12() {
        newer(PASS, BLOCK).unchanged();
    }

    #[test]
    fn removes_a_block_that_nothing_uses() {
        old(PASS, &format!("{BLOCK}provider \"null\" {{}}")).rewrites(BLOCK, "");
    }

    #[test]
    fn removes_the_requirement_and_a_block_that_it_leaves_empty() {
        let entry = "    template = \"~> 2.1\"\n";
        let settings = |entries: &str| {
            format!("terraform {{\n  required_version = \">= 0.12\"\n  required_providers {{\n{entries}  }}\n}}")
        };
        old(PASS, &settings(&format!("{entry}    external = \"~> 1.2\"\n"))).rewrites(entry, "");
        old(PASS, &settings(entry)).gives("terraform {\n  required_version = \">= 0.12\"\n}");
    }

    #[test]
    fn reports_a_template_resource_only_from_0_13_on() {
        let resource = "resource \"template_file\" \"a\" {}";
        newer(PASS, resource).unchanged();
        newer(PASS, resource).target(Target::V0_13).reports("terraform state rm template_file.a");
    }
}
