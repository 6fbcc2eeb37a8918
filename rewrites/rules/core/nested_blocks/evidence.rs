//! Tells a block from a map where no schema does, from what the module itself shows.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::prelude::*;

/// Names that are maps in nearly every provider.
const MAPS: [&str; 7] = ["tags", "labels", "annotations", "triggers", "keepers", "vars", "variables"];

/// A resource type, and the name of something in it.
type Spot<'a> = (&'a str, &'a str);

#[derive(Default)]
pub(super) struct Evidence<'a> {
    /// For each spot that the text of any resource in the module settles, whether it is a block.
    verdicts: OnceCell<FxHashMap<Spot<'a>, bool>>,
    /// The spots that were left as they were written.
    open: RefCell<BTreeSet<Spot<'a>>>,
}

impl<'a> Evidence<'a> {
    /// Newer code already spells each the right way, so only 0.11's is judged.
    pub fn is_block(&self, cx: &Context<'_, 'a>, item: Node<'a>) -> Option<bool> {
        let spot = spot(item).filter(|_| cx.era(item) == Era::Old)?;
        if !has_maps(item) {
            report_computed_maps(cx, item, spot);
            return None;
        }
        // JSON spells blocks and maps alike.
        if cx.model.file_of(item).is_json {
            return None;
        }
        let shown = || self.verdicts.get_or_init(|| verdicts(cx)).get(&spot).copied();
        let verdict = shows_block(item).or_else(shown).or_else(|| usual_form(cx, item));
        if verdict.is_none() {
            self.open.borrow_mut().insert(spot);
        }
        verdict
    }

    pub fn note_what_is_open(self, cx: &Context<'_, 'a>) {
        let spots = Vec::from_iter(self.open.take().into_iter().map(|(kind, name)| format!("`{name}` of {kind}")));
        if !spots.is_empty() {
            let message = "no schema says whether these are blocks or maps, so they stay as written; run \
                           `terraform validate`, or pass --schema";
            cx.propose(Notice::new(message).listing(spots));
        }
    }
}

fn spot(item: Node<'_>) -> Option<Spot<'_>> {
    let block = item.top_level();
    let is_providers =
        matches!(block.block_kind(), BlockKind::Resource | BlockKind::Data | BlockKind::Provider) && block != item;
    let is_built_in = item.section().is_some_and(|section| {
        matches!(
            section.block_kind(),
            BlockKind::Provisioner | BlockKind::Connection | BlockKind::Lifecycle | BlockKind::Dynamic
        )
    });
    Some((block.first_label().filter(|_| is_providers && !is_built_in)?, item.name()))
}

/// Whether an item's value is `{ ... }` or `[{ ... }]`.
fn has_maps(item: Node<'_>) -> bool {
    let value = item.value();
    value.is_braces() || (value.is(Kind::Tuple) && !value.is_childless() && value.children().all(Node::is_braces))
}

/// A provider of 0.11's time had hardly any argument that took a list of maps, other than its block types.
fn report_computed_maps<'a>(cx: &Context<'_, 'a>, item: Node<'a>, (kind, name): Spot<'a>) {
    let value = cx.value(item.value());
    if !value.seen.intersects(Kinds::SEQUENCE) || !value.item().seen.contains(Kinds::MAP) {
        return;
    }
    let element = value.item();
    let keys = element.entries().iter().map(|entry| &entry.key).filter(|key| strings::is_identifier(key));
    let arguments: String = keys.map(|key| format!("    {key} = lookup({name}.value, \"{key}\", null)\n")).collect();
    let dynamic =
        format!("dynamic \"{name}\" {{\n  for_each = {}\n\n  content {{\n{arguments}  }}\n}}", item.value().text());
    let message =
        format!("`{name}` of {kind} is given a list of maps, so it is probably a block; write a `dynamic` block");
    cx.propose(Report::new(CannotWait, item, message).suggesting((!arguments.is_empty()).then_some(dynamic)));
}

fn verdicts<'a>(cx: &Context<'_, 'a>) -> FxHashMap<Spot<'a>, bool> {
    let mut seen = FxHashSet::default();
    let items = cx.module.nodes(|kind| matches!(kind, Kind::Attribute | Kind::Block)).filter(|item| has_maps(*item));
    let verdict = |item: Node<'a>| {
        let is_repeated = !seen.insert((item.parent(), item.name()));
        Some((spot(item)?, shows_block(item).or(is_repeated.then_some(true))?))
    };
    items.filter_map(verdict).collect()
}

/// A block's arguments have names in lower case, and a map of 0.11 held only strings. Every provider's `timeouts`
/// was a block.
fn shows_block(item: Node<'_>) -> Option<bool> {
    let value = item.value();
    let entries: Vec<Node<'_>> =
        if value.is(Kind::Tuple) { value.children().flat_map(Node::items).collect() } else { value.items().collect() };
    let is_plain =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_');
    if !entries.iter().all(|entry| is_plain(entry.name())) {
        return Some(false);
    }
    let is_nested = entries.iter().any(|entry| entry.value().is_braces() || entry.value().is(Kind::Tuple));
    (is_nested || item.is_named("timeouts")).then_some(true)
}

/// `tags { ... }` is taken for a map, and `disk = [{ ... }]` for blocks. `tags = { ... }` stays either way.
fn usual_form<'a>(cx: &Context<'_, 'a>, item: Node<'a>) -> Option<bool> {
    let is_block = if MAPS.contains(&item.name()) { Some(false) } else { item.value().is(Kind::Tuple).then_some(true) };
    is_block.filter(|_| cx.assumes(Assumption::UsualForms, item))
}
