//! Which releases of a provider a module can have run with, going by the types and arguments that it uses.

use crate::analysis::{member_name, schema_key};
use crate::model::version::{Constraint, Version};
use crate::model::{Module, provider_name};
use crate::pass::prelude::*;
use crate::schema::{self, History, Release, ReleaseSet};

/// The last minor release of a major, where that is later than the embedded one. It may have gained anything.
const LAST_MINORS: [(&str, [u32; 2]); 7] = [
    ("aws", [3, 76]),
    ("azuread", [1, 6]),
    ("azurerm", [3, 117]),
    ("google", [2, 20]),
    ("google", [4, 85]),
    ("google", [5, 45]),
    ("google", [6, 50]),
];

/// Only the providers whose last minor releases are known can be dated from below.
const DATED: [&str; 4] = ["aws", "azuread", "azurerm", "google"];

/// `aws_vpc_security_group_ingress_rule` needs aws 3.75 or later, and `vpc` in an `aws_eip` needs one before 6.
/// No release is ruled out if none accepts the whole module. `local_name` is what the module calls the provider.
pub(super) fn releases_that_accept(module: &Module<'_>, local_name: &str, provider: &str) -> Constraint {
    // google's schemas stand in for google-beta's, which gains things earlier and keeps them longer.
    let releases = if provider == "google-beta" { &[] } else { schema::releases(provider).as_slice() };
    let mut accepting = (1 << releases.len()) - 1;
    for block in module.top_level().filter(|block| provider_name(*block) == Some(local_name)) {
        if let Some(history) = schema_key(block).and_then(|key| schema::history(provider, &key)) {
            accepting &= accepting_block(history, block, &mut Vec::new());
        }
    }
    let Some(last) = accepting.checked_ilog2() else { return Constraint::default() };
    let before = releases[..accepting.trailing_zeros() as usize].last().filter(|_| DATED.contains(&provider));
    // A provider removes things only at the start of a major release.
    let after = releases.get(last as usize + 1).filter(|next| next.major > releases[last as usize].major);
    Constraint {
        lowest: before.map_or_else(Version::default, |release| successor(provider, release)),
        limit: after.map(|release| Version([release.major, 0, 0])),
    }
}

/// A name that no embedded release has, such as `count`, says nothing.
fn accepting_block<'a>(history: History, block: Node<'a>, path: &mut Vec<&'a str>) -> ReleaseSet {
    let own = history.releases_with(path, !path.is_empty());
    if own == 0 {
        return ReleaseSet::MAX;
    }
    let body = if block.block_kind() == BlockKind::Dynamic { block.item("content") } else { Some(block) };
    body.filter(|body| body.is(Kind::Block)).into_iter().flat_map(Node::items).fold(own, |all, item| {
        path.push(member_name(item));
        let inner = accepting_block(history, item, path);
        path.pop();
        all & inner
    })
}

fn successor(provider: &str, release: &Release) -> Version {
    let [major, minor, _] = release.version;
    let has_more = LAST_MINORS.iter().any(|(name, last)| *name == provider && last[0] == major && last[1] > minor);
    Version(if has_more { [major, minor + 1, 0] } else { [major + 1, 0, 0] })
}
