//! Passes a module the aliased providers that it used to inherit.

use std::collections::BTreeSet;

use crate::model::{Module, provider_name};
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "provider-aliases",
    scope: Scope::Any,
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

/// The aliases that a module, or one that it calls, gets from above without saying so.
fn inherited_aliases<'a>(cx: &Context<'_, 'a>) -> BTreeSet<&'a str> {
    let below = cx.model.reachable([cx.module]);
    let is_undeclared = |name: &&str| {
        name.split_once('.')
            .is_some_and(|(provider, alias)| !below.iter().any(|module| declares_alias(module, provider, alias)))
    };
    // One that every call passes is not inherited, and later releases accept it as it is.
    let unpassed = below.iter().flat_map(|user| used(user).filter(|name| !is_passed(user, name)));
    unpassed.filter(|name| !is_passed(cx.module, name)).filter(is_undeclared).collect()
}

/// Terraform documents that `providers` ends inheritance, so readers expect the defaults there too.
/// It refuses one that the caller has no block for, though, and goes on inheriting those left out.
fn defaults_to_pass<'a>(caller: &Module<'_>, module: &Module<'a>) -> impl Iterator<Item = &'a str> {
    used(module).filter(move |name| configures(caller, name) && !configures(module, name))
}

fn is_passed(module: &Module<'_>, name: &str) -> bool {
    module.callers.iter().all(|call| call.item("providers").is_some_and(|passed| passed.item(name).is_some()))
}

/// Each name once, since every question about one scans the module.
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
