//! Reads the values of a `terraform_remote_state` through `.outputs`.

use crate::rules::prelude::*;
use crate::rules::shared::intent::may_be_invalid;

pub(crate) const PASS: Pass = Pass {
    name: "remote-state",
    scope: Scope::Any,
    run,
    explanation: "Reads the values of a `terraform_remote_state` through `.outputs`.

Its `environment` argument also becomes `workspace`.",
    example: r#"
data "terraform_remote_state" "net" {
  backend = "local"
}

output "network" {
  value = "${data.terraform_remote_state.net.network_id}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for reference in cx.all::<Traversal>().filter_map(Reference::new) {
        let (Address::Data("terraform_remote_state", _), Some(attribute)) = (reference.address, reference.attribute())
        else {
            continue;
        };
        let is_set = cx.module.argument(reference.address, attribute.name()).is_some();
        match attribute.name() {
            "outputs" | "count" => {}
            _ if may_be_invalid(cx, attribute) => {}
            "environment" if is_set => cx.propose(Fix::replace(AnyDialect, attribute, ".workspace")),
            // In 0.11 an output of the same name hid an argument.
            "backend" | "config" | "defaults" | "workspace" if is_set || cx.era(attribute) != Era::Old => {}
            _ => cx.propose(Fix::new(
                AnyDialect,
                attribute,
                [Edit::insert(attribute.tree, attribute.start(), ".outputs")],
            )),
        }
    }
    for state in cx.module.blocks(BlockKind::Data).filter(|block| block.first_label() == Some("terraform_remote_state"))
    {
        if let Some(environment) = state.item("environment").filter(|_| state.item("workspace").is_none()) {
            cx.propose(Fix::new(AnyDialect, environment, [Edit::replace(environment.key(), "workspace").laid_out()]));
        }
    }
}
