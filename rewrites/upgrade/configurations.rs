//! Finds the `provider` blocks that configure a resource, through aliases and the `providers` of module calls.

use rustc_hash::FxHashSet;

use crate::model::{has_provider_settings, provider_name};
use crate::pass::prelude::*;

/// One block for each way in which the resource's module is called. `None` if the tree does not show them all.
pub(super) fn of<'a>(cx: &Context<'_, 'a>, resource: Node<'a>) -> Option<Vec<Block<'a>>> {
    let name = resource.argument("provider").map(address).or_else(|| provider_name(resource))?;
    let (mut blocks, mut pending, mut seen) = (Vec::new(), vec![(cx.module, name)], FxHashSet::default());
    while let Some((module, name)) = pending.pop() {
        if !seen.insert((module.id, name)) {
            continue;
        }
        let own: Vec<_> = module.blocks(BlockKind::Provider).filter(|block| configures(*block, name)).collect();
        match own[..] {
            [block] => blocks.push(block),
            [] if !module.is_run_from_outside() => {
                for &call in &module.callers {
                    pending.push((cx.model.module_of(call), passed_by(*call, name)?));
                }
            }
            _ => return None,
        }
    }
    Some(blocks)
}

/// `aws` or `aws.east`, which older code puts in quotes.
fn address(node: Node<'_>) -> &str {
    node.text().trim_matches('"')
}

/// A block with no settings only stands for the caller's.
fn configures(block: Block<'_>, name: &str) -> bool {
    let (provider, alias) = name.split_once('.').map_or((name, None), |(provider, alias)| (provider, Some(alias)));
    provider_name(block) == Some(provider)
        && block.argument("alias").map(address) == alias
        && has_provider_settings(block)
}

/// The caller's name for the configuration that the called module knows by this one.
fn passed_by<'a>(call: Node<'a>, name: &'a str) -> Option<&'a str> {
    match call.argument("providers") {
        Some(map) => map.items().find(|item| address(item.key()) == name).map(|item| address(item.value())),
        None => Some(name).filter(|name| !name.contains('.')),
    }
}
