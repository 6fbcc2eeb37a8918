//! Settles a call that passes a provider to a module which configures that provider itself, as 0.15 requires.

use crate::model::{Module, has_provider_settings, provider_name};
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "provider-overrides",
    scope: Scope::Any,
    run,
    explanation:
        "Settles a call that passes a provider to a module which configures that provider itself, as 0.15 requires.

For an alias, the module's own block won, so the entry is removed from `providers`. For a default provider,
the one that was passed won. That gets a finding, since other callers may count on the module's block.",
    example: r#"
provider "aws" {
  region = "eu-west-1"
}

module "copy" {
  source = "./copy"

  providers = {
    aws      = aws
    aws.west = aws
  }
}
--- copy/main.tf
provider "aws" {
  alias  = "west"
  region = "us-west-2"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for call in cx.module.blocks(BlockKind::Module).filter(|_| cx.target >= Target::V1) {
        let Some((callee, passed)) = cx.model.callee(call).zip(call.item("providers")) else { continue };
        for entry in passed.items().filter(|entry| configures(callee, entry.name())) {
            if entry.name().contains('.') {
                cx.propose(Fix::new(AnyDialect, entry, [Edit::remove(entry)]));
                continue;
            }
            let message = format!(
                "this replaced the module's own `provider \"{}\"` block, which is an error from 0.15 on; delete that \
                 block, and pass its settings from any caller that counted on it",
                entry.name()
            );
            cx.propose(Report::new(AnyDialect, entry, message));
        }
    }
}

/// Whether the module has a block with settings for `aws` or `aws.west`. A `version` moves to `required_providers`.
fn configures(module: &Module<'_>, name: &str) -> bool {
    let (provider, alias) = name.split_once('.').map_or((name, None), |(provider, alias)| (provider, Some(alias)));
    let is_it =
        |block: &Block<'_>| provider_name(*block) == Some(provider) && block.argument("alias").map(Node::name) == alias;
    module.blocks(BlockKind::Provider).filter(is_it).any(has_provider_settings)
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    const REGION: &str = "region = \"us-west-2\"";

    fn passing(entry: &str, settings: &str) -> Trial {
        let call =
            format!("module \"a\" {{\n  source = \"./a\"\n\n  providers = {{\n    dns = dns\n\n    {entry}\n  }}\n}}");
        newer(PASS, &format!("{call}\n--- a/main.tf\nprovider \"aws\" {{\n{settings}\n}}")).target(Target::V1)
    }

    #[test]
    fn keeps_an_entry_whose_block_only_makes_room_for_it() {
        passing("aws.west = aws", "alias = \"west\"").unchanged();
        passing("aws = aws", "version = \"~> 2.0\"").unchanged();
    }

    #[test]
    fn keeps_an_entry_for_another_configuration_of_the_provider() {
        passing("aws.west = aws", REGION).unchanged();
        passing("aws = aws", &format!("alias = \"west\"\n{REGION}")).unchanged();
    }

    #[test]
    fn keeps_what_0_13_accepts() {
        passing("aws = aws", REGION).target(Target::V0_13).unchanged();
    }

    #[test]
    fn removes_an_alias_that_had_no_effect() {
        passing("aws.west = aws", &format!("alias = \"west\"\n{REGION}")).rewrites("\n\n    aws.west = aws", "");
    }

    #[test]
    fn reports_a_default_provider_that_replaced_the_modules_own() {
        passing("aws = aws.east", REGION).reports("delete that block");
    }
}
