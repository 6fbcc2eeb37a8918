//! Reads the values of a `terraform_remote_state` through `.outputs`.

use crate::rules::prelude::*;
use crate::rules::shared::intent::may_be_invalid;

pub(crate) const PASS: Pass = Pass {
    name: "remote-state",
    scope: Scope::Any,
    run,
    explanation: "Reads the values of a `terraform_remote_state` through `.outputs`.

Its `environment` argument also becomes `workspace`. In 0.11 an output hid an argument of the same name, so
a read of such a name tries both, unless the root that writes the state is in the tree.",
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
    for reference in cx.resource_references() {
        let (Address::Data("terraform_remote_state", _), Some(attribute)) = (reference.address, reference.attribute())
        else {
            continue;
        };
        let is_set = cx.module.argument(reference.address, attribute.name()).is_some();
        match attribute.name() {
            "outputs" if cx.era(attribute) == Era::Old && has_output_named_outputs(cx, reference) => {
                cx.propose(Fix::replace(OldMeaning, attribute, ".outputs.outputs"))
            }
            "outputs" | "count" => {}
            _ if may_be_invalid(cx, attribute) => {}
            "backend" | "config" | "defaults" | "environment" | "workspace"
                if is_set && cx.era(attribute) == Era::Old =>
            {
                read_output_or_argument(cx, reference, attribute)
            }
            "environment" if is_set => cx.propose(Fix::replace(AnyDialect, attribute, ".workspace")),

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

/// Otherwise `.outputs` in 0.11's code is taken for the start of a migration by hand.
fn has_output_named_outputs<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>) -> bool {
    let mut roots = cx.model.declaration_of(reference).into_iter().flat_map(|data| cx.model.roots_read_by(data));
    roots.any(|root| root.declaration(Address::Output("outputs")).is_some())
}

/// `data.terraform_remote_state.net.environment` gave the output of that name, if the state had one.
fn read_output_or_argument<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>, attribute: Step<'a>) {
    let name = attribute.name();
    let (output, argument) = (format!(".outputs.{name}"), format!(".{}", name.replace("environment", "workspace")));
    let roots = cx.model.declaration_of(reference).into_iter().flat_map(|data| cx.model.roots_read_by(data));
    let has_output: Vec<bool> = roots.map(|root| root.declaration(Address::Output(name)).is_some()).collect();
    let edit = match (has_output.contains(&true), has_output.contains(&false)) {
        (true, false) => Edit::replace(attribute, output),
        (false, true) if argument == attribute.text() => return,
        (false, true) => Edit::replace(attribute, argument),
        _ => {
            let state = attribute.span_before();
            Edit::span(
                attribute.tree,
                attribute.span_through(),
                code!["try(", state, output, ", ", state, argument, ")"],
            )
        }
    };
    cx.propose(Fix::new(CannotWait, attribute, [edit]));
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
        newer(PASS, &reader("", "backend")).unchanged();
        old(PASS, &linked(r#"path = "net/terraform.tfstate""#, "backend", "")).unchanged();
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
        old(PASS, &reader(r#"environment = "live""#, "outputs.vpc")).rewrites("environment", "workspace");
    }

    /// A reader with these settings, and the root in `net` with this text.
    fn linked(settings: &str, steps: &str, root: &str) -> String {
        format!("{}--- net/main.tf\nlocals {{}}\n{root}", reader(&format!("config = {{ {settings} }}"), steps))
    }

    #[test]
    fn tries_an_output_before_the_argument_of_the_same_name() {
        let (state, read) = ("data.terraform_remote_state.net", "data.terraform_remote_state.net.backend");
        old(PASS, &reader("", "backend")).rewrites(read, &format!("try({state}.outputs.backend, {read})"));
    }

    #[test]
    fn reads_the_output_that_a_root_in_the_tree_has() {
        let root = "output \"backend\" { value = \"api\" }";
        for path in ["net/terraform.tfstate", "${path.module}/x/../net/terraform.tfstate.d/prod/terraform.tfstate"] {
            old(PASS, &linked(&format!("path = \"{path}\""), "backend", root))
                .rewrites("net.backend", "net.outputs.backend");
        }
    }

    #[test]
    fn reads_an_output_that_is_itself_named_outputs() {
        old(PASS, &linked(r#"path = "net/terraform.tfstate""#, "outputs", "output \"outputs\" { value = \"a\" }"))
            .rewrites("net.outputs", "net.outputs.outputs");
    }
}
