//! Reports a provider that is pinned to releases which Terraform 0.12 cannot run.

use crate::model::version::{Constraint, Version};
use crate::rules::prelude::*;
use crate::schema::facts;

pub(crate) const PASS: Pass = Pass {
    name: "provider-versions",
    scope: Scope::Any,
    run,
    explanation: "Reports a provider that is pinned to releases which Terraform 0.12 cannot run.

Raising the pin may cross a major release with changes of its own, so it is left to a person. Do it on
0.11 first, and apply there.",
    example: r#"
provider "aws" {
  version = "~> 1.60"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for (provider, pin) in cx.module.provider_pins() {
        if let Some(first) = release_shut_out(provider, pin) {
            let message =
                format!("Terraform 0.12 and later cannot run this release of {provider}; allow {first} or newer");
            cx.propose(Report::new(AnyDialect, pin.top_level(), message).with_id(provider));
        }
    }
    // A TODO of an earlier run goes once `--providers` has raised every pin that it names.
    let is_raised = |provider: &str| {
        let mut pins = cx.module.provider_pins().filter(|(name, _)| *name == provider);
        cx.upgrade_target(provider).is_some() && pins.all(|(_, pin)| release_shut_out(provider, pin).is_none())
    };
    if let Some(origin) = cx.module.top_level().find(|block| cx.upgrades_providers() && cx.is_own(*block)) {
        let settled = cx.todos(PASS.name).filter(|todo| todo.holds_only(is_raised));
        cx.propose(Fix::new(AnyDialect, origin, settled.filter_map(|todo| todo.removal())));
    }
}

/// The provider's first release for Terraform 0.12, if a constraint such as `"~> 1.60"` ends before it.
pub(super) fn release_shut_out(provider: &str, pin: Node<'_>) -> Option<&'static str> {
    let first = facts::first_release_for_0_12(provider)?;
    // With `source = "example/docker"` it is another provider of the same name, whose releases are unknown.
    let source = pin.parent().and_then(Node::owner).and_then(|entry| entry.argument("source"));
    let is_known = source.is_none_or(|source| facts::provider_source(provider) == Some(&source.name().to_lowercase()));
    (is_known && !Constraint::parse(&pin.literal()?).reaches(Version::parse(first)?.0)).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer, old};

    fn pinned(provider: &str, constraint: &str) -> String {
        format!("provider \"{provider}\" {{\n  version = \"{constraint}\"\n}}")
    }

    fn required(source: &str) -> String {
        format!(
            "terraform {{\n  required_providers {{\n    docker = {{\n      source  = \"{source}\"\n      \
             version = \"~> 1.1\"\n    }}\n  }}\n}}"
        )
    }

    #[test]
    fn accepts_a_pin_that_reaches_the_first_release_for_0_12() {
        old(PASS, &pinned("aws", "~> 2.0")).unchanged();
        old(PASS, &pinned("aws", ">= 1.60")).unchanged();
        old(PASS, &pinned("aws", "2.7.0")).unchanged();
    }

    #[test]
    fn accepts_a_provider_whose_first_release_for_0_12_is_unknown() {
        old(PASS, &pinned("homemade", "0.0.1")).unchanged();
    }

    #[test]
    fn accepts_a_namesake_from_another_source() {
        newer(PASS, &required("example/docker")).unchanged();
    }

    #[test]
    fn reports_a_pin_that_ends_before_that_release() {
        old(PASS, &pinned("aws", "~> 1.60")).reports("2.7.0");
        old(PASS, &pinned("aws", "< 2.7.0")).reports("2.7.0");
    }

    const TODO: &str = "# TODO(tflift): provider-versions: Terraform 0.12 and later cannot run this\n\
                        #   release of aws; allow 2.7.0 or newer\n";

    fn upgrading(providers: &str, text: &str) -> Trial {
        newer(PASS, text).target(Target::V1).options(|options| options.providers = providers.parse().unwrap())
    }

    #[test]
    fn keeps_the_todo_of_a_provider_that_is_not_upgraded() {
        let text = format!("{TODO}{}", pinned("aws", "~> 6.0"));
        upgrading("keep", &text).reports("2.7.0");
        upgrading("tls=4", &text).reports("2.7.0");
    }

    #[test]
    fn keeps_a_todo_that_a_person_has_added_to() {
        upgrading("latest", &format!("{TODO}#   Ask the network team first.\n{}", pinned("aws", "~> 6.0")))
            .reports("team");
    }

    #[test]
    fn removes_the_todo_that_an_upgrade_has_settled() {
        upgrading("latest", &format!("# Ours.\n{TODO}{}", pinned("aws", "~> 6.0"))).rewrites(TODO, "");
    }

    #[test]
    fn reports_a_pin_in_required_providers() {
        newer(PASS, &required("Kreuzwerker/docker")).reports("2.0.0");
    }
}
