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
        let (Some(first), Some(text)) = (facts::first_release_for_0_12(provider), pin.literal()) else { continue };
        // A provider with a source of its own may be another of the same name, with other numbers.
        let source = pin
            .parent()
            .and_then(Node::owner)
            .and_then(|entry| entry.argument("source"))
            .map(|source| source.name().to_lowercase());
        let is_known = source.is_none_or(|source| facts::provider_source(provider) == Some(&source));
        if is_known && Version::parse(first).is_some_and(|(first, _)| !Constraint::parse(&text).reaches(first)) {
            cx.propose(Report::new(AnyDialect, pin.top_level(), format!(
                "Terraform 0.12 and later need the {provider} provider {first} or newer, which its version constraint shuts out; \
                 raise it, following the provider's upgrade guide"
            )));
        }
    }
}
