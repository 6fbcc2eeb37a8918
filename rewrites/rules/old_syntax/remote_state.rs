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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    /// A remote state with one more argument, and an output that reads this from it.
    fn reader(argument: &str, steps: &str) -> String {
        format!(
            "data \"terraform_remote_state\" \"net\" {{\n  backend = \"local\"\n\n  {argument}\n}}\n\
             output \"a\" {{ value = \"${{data.terraform_remote_state.net.{steps}}}\" }}\n"
        )
    }

    #[test]
    fn keeps_a_read_that_goes_through_outputs() {
        old(PASS, &reader("", "outputs.vpc")).unchanged();
    }

    #[test]
    fn keeps_a_read_of_an_argument_that_is_set() {
        old(PASS, &reader("", "backend")).unchanged();
    }

    #[test]
    fn keeps_a_read_of_an_unset_argument_in_newer_code() {
        newer(PASS, &reader("", "workspace")).unchanged();
    }

    #[test]
    fn keeps_a_read_whose_failure_is_caught() {
        newer(PASS, "output \"a\" { value = try(data.terraform_remote_state.net.vpc, null) }").unchanged();
    }

    #[test]
    fn reads_an_output_through_outputs() {
        old(PASS, &reader("", "vpc")).rewrites("net.vpc", "net.outputs.vpc");
    }

    #[test]
    fn takes_an_unset_argument_for_an_output() {
        old(PASS, &reader("", "config")).rewrites("net.config", "net.outputs.config");
    }

    #[test]
    fn renames_the_environment_argument() {
        old(PASS, &reader(r#"environment = "live""#, "backend")).rewrites("environment", "workspace");
    }
}
