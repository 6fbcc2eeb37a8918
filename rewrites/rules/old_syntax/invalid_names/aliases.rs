//! Renames a provider's alias that is no valid name. 0.11 took any text for one, even `"${var.region}"`, which it did
//! not interpolate.

use rustc_hash::{FxHashMap, FxHashSet};

use super::valid_name;
use crate::model::provider_name;
use crate::rules::prelude::*;

pub(super) fn rename(cx: &Context<'_, '_>) {
    let blocks = cx.module.blocks(BlockKind::Provider);
    let aliases = Vec::from_iter(blocks.filter_map(|block| Some((provider_name(block)?, block.item("alias")?))));
    let is_invalid = |alias: Node<'_>| {
        matches!(alias.value().kind(), Kind::Quoted | Kind::Number) && !strings::is_identifier(unquoted(alias.value()))
    };
    if !aliases.iter().any(|(_, alias)| is_invalid(*alias)) {
        return;
    }
    let mut taken =
        FxHashSet::from_iter(aliases.iter().map(|(provider, alias)| (*provider, unquoted(alias.value()).to_owned())));
    // An override repeats the alias of the block that it changes, and must get the same new name.
    let (mut mentions, mut given) = (mentions(cx), FxHashMap::default());
    for (provider, alias) in aliases.into_iter().filter(|(_, alias)| is_invalid(*alias)) {
        let old = unquoted(alias.value());
        if old.is_empty() {
            cx.propose(Fix::new(AnyDialect, alias, [Edit::remove(alias)]));
            continue;
        }
        let new: &String = given.entry((provider, old)).or_insert_with(|| {
            let mut new = valid_name(&old.replace("${", "").replace('}', ""));
            while !taken.insert((provider, new.clone())) {
                new.push('_');
            }
            let message = format!(
                "the alias `{old}` is now `{new}`, but the state holds the old one; first apply this rename with Terraform 0.11"
            );
            cx.propose(Report::new(AnyDialect, alias, message));
            new
        });
        let uses = mentions.remove(format!("{provider}.{old}").as_str()).unwrap_or_default();
        let uses = uses.into_iter().map(|name| Edit::replace(name, strings::quote(&format!("{provider}.{new}"))));
        cx.propose(Fix::new(
            AnyDialect,
            alias,
            [Edit::replace(alias.value(), strings::quote(new))].into_iter().chain(uses),
        ));
    }
}

fn unquoted(name: Node<'_>) -> &str {
    name.text().trim_matches('"')
}

/// The places that name one of this module's providers, by their text: a resource's `provider`, the values of the
/// `providers` of a call, and the keys of a caller's.
fn mentions<'a>(cx: &Context<'_, 'a>) -> FxHashMap<&'a str, Vec<Node<'a>>> {
    let passed = |call: Block<'a>| call.item("providers").into_iter().flat_map(Node::items);
    let names = (cx.module.resources_and_data().filter_map(|resource| resource.argument("provider")))
        .chain(cx.module.blocks(BlockKind::Module).flat_map(passed).map(Node::value))
        .chain(cx.module.callers.iter().copied().flat_map(passed).map(Node::key));
    let mut mentions: FxHashMap<_, Vec<_>> = FxHashMap::default();
    names.for_each(|name| mentions.entry(unquoted(name)).or_default().push(name));
    mentions
}
