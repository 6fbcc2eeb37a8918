//! Passes a module the aliased providers that it used to inherit.

use std::collections::BTreeSet;

use crate::model::{Module, provider_name};
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "provider-aliases",
    scope: Scope::Tidying,
    run,
    explanation: "Passes a module the aliased providers that it used to inherit.

0.11 let a module use any alias of its callers. The module now has to declare the alias, and each call has
to name it in `providers`. A new `providers` also names the default providers that the caller configures.",
    example: r#"
provider "aws" {
  alias  = "west"
  region = "us-west-2"
}

module "copy" {
  source = "./copy"
}
--- copy/main.tf
resource "aws_s3_bucket" "copy" {
  provider = "aws.west"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    if cx.module.may_be_root() {
        return;
    }
    let aliases = inherited_aliases(cx);
    let Some(origin) = cx.module.top_level().next().filter(|_| !aliases.is_empty()) else { return };
    let Some(file) = cx.module.configuration().find(|file| cx.is_own(file.root) && !file.is_json) else { return };
    let blocks = aliases
        .iter()
        .filter_map(|name| name.split_once('.'))
        .map(|(provider, alias)| format!("provider \"{provider}\" {{\nalias = \"{alias}\"\n}}"));
    let mut edits = vec![Edit::append_block(file.root.tree, Code::join(blocks, "\n\n"))];
    for &call in &cx.module.callers {
        let entries =
            |names: &mut dyn Iterator<Item = &str>| Code::join(names.map(|name| format!("{name} = {name}")), "\n");
        edits.extend(match call.argument("providers") {
            None => {
                let mut names = aliases.clone();
                names.extend(defaults_to_pass(cx.model.module_of(call), cx.module));
                Some(Edit::append_item(
                    call.value(),
                    code!["\nproviders = {\n", entries(&mut names.into_iter()), "\n}"],
                ))
            }
            Some(passed) => {
                let mut missing = aliases.iter().copied().filter(|name| passed.item(name).is_none()).peekable();
                (passed.is_braces() && missing.peek().is_some())
                    .then(|| Edit::append_item(passed, entries(&mut missing)))
            }
        });
    }
    cx.propose(Fix::new(AnyDialect, origin, edits));
}

/// The aliases, such as `aws.west`, that 0.11 looked for in this module's callers: it or a module below it uses one,
/// and nothing on the way there declares or passes it.
fn inherited_aliases<'a>(cx: &Context<'_, 'a>) -> BTreeSet<&'a str> {
    let is_inherited = |name: &&str| {
        let Some((provider, alias)) = name.split_once('.') else { return false };
        let (mut pending, mut seen) = (vec![cx.module], BTreeSet::new());
        while let Some(module) = pending.pop() {
            if seen.insert(module.id) && !declares_alias(module, provider, alias) {
                if used(module).any(|used| used == *name) {
                    return true;
                }
                let calls = module.blocks(BlockKind::Module).filter(|call| !passes(*call, name));
                pending.extend(calls.filter_map(|call| cx.model.callee(call)));
            }
        }
        false
    };
    // An alias that every call names in `providers = { ... }` is not inherited, and later releases accept it.
    let is_unpassed = |name: &&str| !cx.module.callers.iter().all(|call| passes(*call, name));
    let names = BTreeSet::from_iter(cx.model.reachable([cx.module]).into_iter().flat_map(used));
    names.into_iter().filter(is_unpassed).filter(is_inherited).collect()
}

/// The default providers to name in a new `providers`, as `aws = aws`. Terraform's manual says that this argument
/// ends all inheritance, so readers expect them there. But Terraform refuses `aws = aws` if the caller has no
/// `provider "aws"` block, and in fact still lets the module inherit a provider that is left out.
fn defaults_to_pass<'a>(caller: &Module<'_>, module: &Module<'a>) -> impl Iterator<Item = &'a str> {
    used(module).filter(move |name| configures(caller, name) && !configures(module, name))
}

fn passes(call: Block<'_>, name: &str) -> bool {
    call.item("providers").is_some_and(|passed| passed.item(name).is_some())
}

/// The provider configurations that a module uses, such as `aws` and `aws.west`. Each comes once, since the callers
/// of this function scan the whole module for every name.
fn used<'a>(module: &Module<'a>) -> impl Iterator<Item = &'a str> {
    let chosen = |block: Block<'a>| block.argument("provider").map(Node::name).or(provider_name(block));
    let passed = module.blocks(BlockKind::Module).filter_map(|call| call.item("providers")).flat_map(Node::items);
    let names = module.resources_and_data().filter_map(chosen).chain(passed.map(|entry| entry.value().name()));
    BTreeSet::from_iter(names).into_iter().filter(|name| {
        *name != "terraform" && name.split('.').count() <= 2 && name.split('.').all(strings::is_identifier)
    })
}

fn blocks_for<'a>(module: &Module<'a>, provider: &str, alias: Option<&str>) -> impl Iterator<Item = Block<'a>> {
    let is_it = move |block: &Block<'a>| {
        provider_name(*block) == Some(provider) && block.argument("alias").map(Node::name) == alias
    };
    module.blocks(BlockKind::Provider).filter(is_it)
}

fn declares_alias(module: &Module<'_>, provider: &str, alias: &str) -> bool {
    let lists =
        module.required_providers().filter_map(|required| required.item(provider)?.argument("configuration_aliases"));
    blocks_for(module, provider, Some(alias)).next().is_some()
        || lists.flat_map(Node::children).any(|entry| entry.name().split_once('.') == Some((provider, alias)))
}

fn configures(module: &Module<'_>, provider: &str) -> bool {
    blocks_for(module, provider, None).flat_map(|block| block.items()).any(|item| item.name() != "version")
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::newer;

    const WEST: &str = "provider \"aws\" {\n  alias = \"west\"\n}";
    const COPY: &str = "resource \"aws_s3_bucket\" \"copy\" {\n  provider = aws.west\n}";

    /// A root that has `aws.west`, and calls a module with these extra arguments.
    fn tree(arguments: &str, child: &str) -> String {
        format!("{WEST}\n\nmodule \"copy\" {{\n  source = \"./copy\"{arguments}\n}}\n--- copy/main.tf\n{child}")
    }

    fn passing(entries: &str) -> String {
        format!("\n\n  providers = {{\n    {entries}\n  }}")
    }

    #[test]
    fn keeps_a_module_that_nothing_calls() {
        newer(PASS, COPY).unchanged();
    }

    #[test]
    fn keeps_a_module_that_uses_only_default_providers() {
        newer(PASS, &tree("", r#"resource "aws_s3_bucket" "copy" {}"#)).unchanged();
    }

    #[test]
    fn keeps_a_module_that_has_its_own_block_for_the_alias() {
        newer(PASS, &tree("", &format!("{COPY}\n{WEST}"))).unchanged();
    }

    #[test]
    fn keeps_a_module_that_lists_the_alias_in_its_requirements() {
        let settings = "terraform {\n  required_providers {\n    aws = { configuration_aliases = [aws.west] }\n  }\n}";
        newer(PASS, &tree("", &format!("{COPY}\n{settings}"))).unchanged();
    }

    #[test]
    fn keeps_an_alias_that_every_call_passes() {
        newer(PASS, &tree(&passing("aws.west = aws.west"), COPY)).unchanged();
    }

    #[test]
    fn declares_an_inherited_alias_and_passes_it() {
        newer(PASS, &tree("", COPY)).gives(&tree(&passing("aws.west = aws.west"), &format!("{COPY}\n\n{WEST}")));
    }

    #[test]
    fn adds_to_the_providers_that_a_call_passes_already() {
        newer(PASS, &tree(&passing("aws = aws"), COPY))
            .gives(&tree(&passing("aws      = aws\n    aws.west = aws.west"), &format!("{COPY}\n\n{WEST}")));
    }

    #[test]
    fn also_passes_a_default_provider_only_if_the_caller_configures_it() {
        let default = "provider \"aws\" {\n  region = \"eu-west-1\"\n}\n";
        let child = format!("resource \"aws_vpc\" \"main\" {{}}\nresource \"random_pet\" \"name\" {{}}\n{COPY}");
        let after = tree(&passing("aws      = aws\n    aws.west = aws.west"), &format!("{child}\n\n{WEST}"));
        newer(PASS, &format!("{default}{}", tree("", &child))).gives(&format!("{default}{after}"));
    }
}
