//! Tells a block from a map where no schema does, from what the module itself shows.

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::prelude::*;

/// Names that are maps in nearly every provider.
const MAPS: [&str; 7] = ["tags", "labels", "annotations", "triggers", "keepers", "vars", "variables"];

/// A resource type, and the name of something in it.
type Spot<'a> = (&'a str, &'a str);

#[derive(Default)]
pub(super) struct Evidence<'a> {
    verdicts: OnceCell<FxHashMap<Spot<'a>, bool>>,
    reported: RefCell<FxHashSet<Spot<'a>>>,
}

impl<'a> Evidence<'a> {
    /// Newer code already spells each the right way, so only 0.11's is judged.
    pub fn is_block(&self, cx: &Context<'_, 'a>, item: Node<'a>) -> Option<bool> {
        let spot =
            spot(item).filter(|_| has_maps(item) && cx.era(item) == Era::Old && !cx.model.file_of(item).is_json)?;
        let verdicts = self.verdicts.get_or_init(|| {
            let items = cx.module.nodes(|kind| matches!(kind, Kind::Attribute | Kind::Block));
            items
                .filter(|item| has_maps(*item))
                .filter_map(|item| Some((self::spot(item)?, shows_block(item)?)))
                .collect()
        });
        let verdict = shows_block(item).or(verdicts.get(&spot).copied());
        if verdict.is_none() && self.reported.borrow_mut().insert(spot) {
            cx.propose(Report::new(CannotWait, item, format!(
                "no schema says whether `{}` of {} is a block or a map, so it was left as it is; a map needs `=` and a block must not \
                 have one: run `terraform validate`, or give tflift the provider's schema with --schema",
                spot.1, spot.0
            )));
        }
        verdict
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

fn has_maps(item: Node<'_>) -> bool {
    let value = item.value();
    value.is_braces() || (value.is(Kind::Tuple) && !value.is_childless() && value.children().all(Node::is_braces))
}

/// A map of 0.11 held only strings and was given once, hardly ever in brackets; a block's arguments have plain names.
fn shows_block(item: Node<'_>) -> Option<bool> {
    let value = item.value();
    let entries: Vec<Node<'_>> =
        if value.is(Kind::Tuple) { value.children().flat_map(Node::items).collect() } else { value.items().collect() };
    let is_plain =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_');
    let is_repeated = item.parent()?.items().filter(|other| other.name() == item.name()).nth(1).is_some();
    if !entries.iter().all(|entry| is_plain(entry.name())) {
        Some(false)
    } else if is_repeated
        || entries.iter().any(|entry| entry.value().is_braces() || entry.value().is(Kind::Tuple))
        || item.name() == "timeouts"
    {
        Some(true)
    } else if MAPS.contains(&item.name()) {
        Some(false)
    } else {
        value.is(Kind::Tuple).then_some(true)
    }
}
