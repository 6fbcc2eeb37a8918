//! Pins each upgraded provider to its new major release, and tells the user from where to where it went.

use std::collections::BTreeSet;

use super::route::{Upgrade, used_providers};
use super::sites::upgraded_blocks;
use super::structure::required_provider_block;
use crate::model::version::Constraint;
use crate::model::{Download, provider_name};
use crate::pass::prelude::*;
use crate::pass::requirements::replace_constraints;

pub(super) fn run(cx: &Context<'_, '_>) {
    if !cx.upgrades_providers() || cx.is_fragment() {
        return;
    }
    let is_root = cx.module.may_be_root();
    let (mut pins, mut moves, mut kept) = (Vec::new(), Vec::new(), Vec::new());
    for used in used_providers(cx) {
        let name = used.local_name.as_str();
        match Upgrade::asked_for(cx, used) {
            Some(upgrade) if upgrade.lowest > upgrade.target.major => {
                let (provider, major) = (upgrade.provider, upgrade.target.major);
                note(cx, Notice::new(format!("{provider} stays on {}, which is later than {major}", upgrade.lowest)));
            }
            Some(upgrade) if needs_pin(cx, upgrade) && !is_open_download(cx, name, upgrade) => {
                pins.push((name, format!("{} {}.0", if is_root { "~>" } else { ">=" }, upgrade.target.major)));
                moves.push(format!("{} from {} to {}", upgrade.provider, origin(upgrade), upgrade.target.major));
            }
            Some(upgrade) if is_brought_in(cx, upgrade, name) => {
                pins.push((name, format!("{} {}.0", if is_root { "~>" } else { ">=" }, upgrade.target.major)));
            }
            // Terraform has one built in, and the rule `template-provider` speaks of the other.
            None if ["terraform", "template"].contains(&name) => {}
            None if used.known_as.is_none() && cx.upgrades_all_providers() => kept.push(name),
            _ => {}
        }
    }
    if !kept.is_empty() {
        cx.propose(
            Notice::new("tflift has no upgrades for these providers, so their versions stay as they are").listing(kept),
        );
    }
    let Some(origin) = first_writable_block(cx).filter(|_| !pins.is_empty()) else { return };
    report_locked_files(cx, origin);
    cx.propose(Fix::new(AnyDialect, origin, replace_constraints(cx, &pins)));
    if moves.is_empty() {
        return;
    }
    let message = "run `terraform init -upgrade` to update the lock file, and to install the upgraded providers";
    note(cx, Notice::new(message).listing(moves));
}

/// Whether 0.11 code has a provider that is newer than itself, because a rule such as `cloudinit` wrote its types.
fn is_brought_in(cx: &Context<'_, '_>, upgrade: Upgrade, name: &str) -> bool {
    let is_pinned = cx.module.provider_pins().any(|(own, _)| own == name);
    cx.dialect().is_old() && upgrade.earlier_releases().next().is_none() && !is_pinned
}

fn first_writable_block<'a>(cx: &Context<'_, 'a>) -> Option<Node<'a>> {
    cx.module.top_level().find(|block| !cx.model.file_of(*block).is_locked)
}

/// An excluded file stays as it is, and once the pin has moved no later run can tell what it meant.
fn report_locked_files<'a>(cx: &Context<'_, 'a>, origin: Node<'a>) {
    let declared = upgraded_blocks(cx).flat_map(|upgraded| {
        let references = Address::declared_by(upgraded.block).map_or(&[][..], |address| cx.module.references(address));
        references.iter().map(|reference| reference.traversal.node()).chain([upgraded.block])
    });
    let locked = declared.map(|node| cx.model.file_of(node)).filter(|file| file.is_locked);
    let names: BTreeSet<_> =
        locked.filter_map(|file| file.path.file_name()).map(|name| name.to_string_lossy()).collect();
    for name in names {
        let message =
            format!("{name} is excluded, so it was not upgraded with the rest of its module; change it by hand");
        cx.propose(Report::new(AnyDialect, origin, message).with_id(format!("excluded-{name}")));
    }
}

/// Whether a later run will see the old release again, and must not keep an old value twice.
pub(super) fn cannot_move(cx: &Context<'_, '_>) -> bool {
    cx.is_fragment() || cx.module.provider_pins().any(|(_, pin)| cx.model.file_of(pin).is_locked)
}

fn note<'a>(cx: &Context<'_, 'a>, notice: Notice<'a>) {
    if cx.module.may_be_root() {
        cx.propose(notice);
    }
}

/// The providers that this run takes to a later major release in the roots above a module, each with that release.
pub(crate) fn moved_providers(cx: &Context<'_, '_>) -> BTreeSet<(&'static str, u32)> {
    let roots = cx.model.instances(cx.module).iter().map(|instance| cx.model.modules[instance.root].outline);
    let used = roots.filter_map(|root| root.providers_before_upgrade.get()).flatten();
    let moves = |upgrade: &Upgrade| upgrade.lowest < upgrade.target.major && upgrade.highest.is_some();
    let moved = used.filter_map(|used| Upgrade::asked_for(cx, used)).filter(moves);
    moved.map(|upgrade| (upgrade.provider, upgrade.target.major)).collect()
}

/// Code that nothing holds below the target, and that needed no change, gets the newest release already.
fn needs_pin(cx: &Context<'_, '_>, upgrade: Upgrade) -> bool {
    let major = upgrade.target.major;
    let is_newest = crate::schema::releases(upgrade.provider).all(|release| release.major <= major);
    let is_current = upgrade.highest.is_none() && is_newest && !cx.progress.is_touched;
    upgrade.lowest < major && !is_current
}

/// A download that is only read is tried in memory, to learn whether it works as it is. It does without a new pin.
fn is_open_download(cx: &Context<'_, '_>, name: &str, upgrade: Upgrade) -> bool {
    let mut pins = cx.module.provider_pins().filter(|(provider, _)| *provider == name);
    cx.module.outline.download == Some(Download::Cached)
        && pins.all(|(_, pin)| Constraint::parse(pin.name()).reaches_major(upgrade.target.major))
}

fn origin(upgrade: Upgrade) -> String {
    match (upgrade.lowest, upgrade.highest) {
        (lowest, Some(highest)) if lowest == highest => lowest.to_string(),
        (0, Some(highest)) => format!("{highest} or earlier"),
        (lowest, Some(highest)) => format!("between {lowest} and {highest}"),
        (0, None) => "an unknown release".into(),
        (lowest, None) => format!("{lowest} or later"),
    }
}

/// A root that has resources of a provider, and no default block for it, gets one if the target requires a setting.
pub(super) fn add_provider_blocks(cx: &Context<'_, '_>) {
    if !cx.upgrades_providers() || cx.is_fragment() || !cx.module.may_be_root() {
        return;
    }
    for used in used_providers(cx) {
        let name = used.local_name.as_str();
        let Some(block) = Upgrade::of(cx, name).and_then(|upgrade| required_provider_block(cx, upgrade, name)) else {
            continue;
        };
        let tree = cx.model.reachable([cx.module]);
        let is_default = |block: Block<'_>| provider_name(block) == Some(name) && block.item("alias").is_none();
        let is_configured = tree.iter().any(|module| module.blocks(BlockKind::Provider).any(is_default));
        let crosses = Upgrade::of(cx, name).is_some_and(Upgrade::is_sure_to_move);
        if let Some((file, origin)) =
            cx.settings_file().zip(first_writable_block(cx)).filter(|_| crosses && !is_configured)
        {
            if takes_and_gives_values(cx) {
                let message = format!(
                    "{name} now needs a `provider` block; add it here if Terraform is run in this folder, and otherwise to each caller"
                );
                cx.propose(Report::new(AnyDialect, origin, message).with_id(format!("{name}-block")));
                continue;
            }
            cx.propose(Fix::new(AnyDialect, origin, [Edit::append_block(file.root.tree, block)]));
        }
    }
}

/// Whether a module that nothing shows to be a root looks like a called module, with variables and outputs. A
/// `provider` block of its own would then hide the caller's, with its credentials.
fn takes_and_gives_values(cx: &Context<'_, '_>) -> bool {
    !cx.module.is_root()
        && cx.module.blocks(BlockKind::Variable).any(|variable| variable.item("default").is_none())
        && cx.module.blocks(BlockKind::Output).next().is_some()
}
