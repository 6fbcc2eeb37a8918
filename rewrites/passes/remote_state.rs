//! Reads the values of a `terraform_remote_state` through `.outputs`.

use super::prelude::*;
use super::shared::intent::may_be_invalid;

pub(super) const PASS: Pass = Pass {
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
    for reference in cx.nodes(Kind::Traversal).filter_map(Reference::new) {
        let (Address::Data("terraform_remote_state", _), Some(attribute)) = (reference.address, reference.attribute())
        else {
            continue;
        };
        let is_set = cx.module.argument(reference.address, attribute.name()).is_some();
        match attribute.name() {
            "outputs" | "count" => {}
            _ if may_be_invalid(cx, attribute) => {}
            "environment" if is_set => cx.replace(attribute, ".workspace"),
            // In 0.11 an output of the same name hid an argument.
            "backend" | "config" | "defaults" | "workspace" if is_set || cx.era(attribute) != Era::Old => {}
            _ => cx.fix(attribute, [Edit::insert(attribute.tree, attribute.start(), ".outputs")]),
        }
    }
    for state in cx.module.blocks("data").filter(|block| block.label(0) == Some("terraform_remote_state")) {
        if let Some(environment) = state.item("environment").filter(|_| state.item("workspace").is_none()) {
            cx.fix(environment, [Edit::replace(environment.key(), "workspace").laid_out()]);
        }
    }
}
