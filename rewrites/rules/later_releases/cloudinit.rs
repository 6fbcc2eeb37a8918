//! Moves `template_cloudinit_config` to the cloudinit provider, for targets 0.13 and 1.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "cloudinit",
    scope: Scope::Any,
    run,
    explanation: "Moves `template_cloudinit_config` to the cloudinit provider, for targets 0.13 and 1.

`cloudinit_config` takes the same arguments and renders the same text, and its provider has builds for
current platforms.",
    example: r#"
data "template_cloudinit_config" "boot" {
  part {
    content = "echo up"
  }
}

output "user_data" {
  value = "${data.template_cloudinit_config.boot.rendered}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for data in cx.module.blocks(BlockKind::Data).filter(|_| cx.target >= Target::V0_13) {
        let Some(address @ Address::Data("template_cloudinit_config", name)) = Address::declared_by(data) else {
            continue;
        };
        if cx.module.declaration(Address::Data("cloudinit_config", name)).is_some() {
            cx.propose(Report::new(
                AnyDialect,
                data,
                "a `cloudinit_config` has this name already; rename one, and run again",
            ));
        } else if cx.module.declaration(address) == Some(data.node()) {
            let labels =
                cx.module.declarations(address).iter().filter_map(|block| {
                    Some(Edit::replace(block.as_block()?.labels().next()?, "\"cloudinit_config\""))
                });
            let uses =
                cx.module.references(address).iter().filter_map(|reference| {
                    Some(Edit::replace(reference.traversal.first_step()?, ".cloudinit_config"))
                });
            cx.propose(Fix::new(AnyDialect, data, labels.chain(uses).chain(data.item("provider").map(Edit::remove))));
        }
    }
}
