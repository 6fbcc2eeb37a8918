//! Moves `template_cloudinit_config` to the cloudinit provider, for targets 0.13 and 1.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "cloudinit",
    scope: Scope::Tidying,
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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    const BOOT: &str = r#"
data "template_cloudinit_config" "boot" {
  gzip = false
}

output "user_data" {
  value = data.template_cloudinit_config.boot.rendered
}
"#;

    fn for_0_13(text: &str) -> Trial {
        newer(PASS, text).target(Target::V0_13)
    }

    #[test]
    fn keeps_it_for_target_0_12() {
        newer(PASS, BOOT).unchanged();
    }

    #[test]
    fn keeps_a_resource_since_the_state_holds_it() {
        for_0_13(r#"resource "template_cloudinit_config" "boot" {}"#).unchanged();
    }

    #[test]
    fn keeps_another_data_source_of_the_template_provider() {
        for_0_13(r#"data "template_file" "boot" {}"#).unchanged();
    }

    #[test]
    fn renames_the_block_and_its_readers() {
        for_0_13(BOOT).rewrites("template_cloudinit_config", "cloudinit_config");
    }

    #[test]
    fn renames_an_override_together_with_its_block() {
        for_0_13(&format!("{BOOT}--- override.tf\ndata \"template_cloudinit_config\" \"boot\" {{}}"))
            .rewrites("template_cloudinit_config", "cloudinit_config");
    }

    #[test]
    fn drops_the_choice_of_a_template_provider() {
        for_0_13("data \"template_cloudinit_config\" \"boot\" {\n  provider = template.old\n\n  gzip = false\n}")
            .gives("data \"cloudinit_config\" \"boot\" {\n  gzip = false\n}");
    }

    #[test]
    fn reports_a_name_that_is_taken() {
        for_0_13(&format!("{BOOT}data \"cloudinit_config\" \"boot\" {{}}")).reports("has this name already");
    }
}
