//! Reports the chef, habitat, puppet and salt-masterless provisioners, which 0.15 removed.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "removed-provisioners",
    scope: Scope::Any,
    run,
    explanation: "Reports the chef, habitat, puppet and salt-masterless provisioners, which 0.15 removed.

A provisioner is not in the state, so replacing one changes no plan and touches no machine that exists.",
    example: r#"
resource "aws_instance" "web" {
  provisioner "salt-masterless" {
    local_state_tree = "salt"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let resources = cx.module.blocks(BlockKind::Resource).filter(|_| cx.target >= Target::V1);
    for provisioner in resources.flat_map(|resource| resource.items_of(BlockKind::Provisioner)) {
        if let Some(name) = provisioner.first_label().filter(|name| is_removed(name)) {
            let message = format!(
                "Terraform 0.15 removed the {name} provisioner; install and run that tool with `remote-exec`, or from \
                 the machine's image or user data"
            );
            cx.propose(Report::new(AnyDialect, provisioner, message));
        }
    }
}

fn is_removed(provisioner: &str) -> bool {
    matches!(provisioner, "chef" | "habitat" | "puppet" | "salt-masterless")
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, old};

    fn using(provisioner: &str) -> Trial {
        old(PASS, &format!("resource \"null_resource\" \"a\" {{\n  provisioner \"{provisioner}\" {{}}\n}}"))
    }

    #[test]
    fn keeps_quiet_while_the_target_has_the_provisioner() {
        using("chef").target(Target::V0_13).unchanged();
        using("remote-exec").target(Target::V1).unchanged();
    }

    #[test]
    fn reports_each_that_is_gone() {
        for name in ["chef", "habitat", "puppet", "salt-masterless"] {
            using(name).target(Target::V1).reports(&format!("removed the {name} provisioner"));
        }
    }
}
