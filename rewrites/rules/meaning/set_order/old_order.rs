//! Works out from the states in which order 0.11 read a set, and the code that gives this order again.

use std::collections::{BTreeMap, BTreeSet};

use super::set_read::SetRead;
use crate::model::Stored;
use crate::rules::prelude::*;
use crate::schema::Shape;

/// What the states say of one set of the code.
pub(super) struct OldOrder<'a> {
    /// The set in each instance of its resource.
    sets: Vec<Set<'a>>,
    /// Its elements are ids or ARNs, which are the only values of a state that may be written into the code.
    holds_identifiers: bool,
    holds_numbers: bool,
    /// In a set of blocks, the argument that tells them apart, such as `device_name`.
    key: Option<&'static str>,
}

struct Set<'a> {
    /// The label of the state, and the address of the instance.
    place: (&'a str, String),
    /// Each with its hash, in 0.11's order.
    elements: Vec<(u64, String)>,
}

impl Set<'_> {
    fn tells_elements_apart(&self) -> bool {
        let distinct: BTreeSet<&str> = self.elements.iter().map(|(_, element)| element.as_str()).collect();
        distinct.len() == self.elements.len() && !distinct.contains("")
    }

    /// For each element in 0.11's order, its position in the result of `sort()`.
    fn positions(&self) -> Vec<usize> {
        let mut sorted: Vec<&String> = self.elements.iter().map(|(_, element)| element).collect();
        sorted.sort();
        self.elements.iter().map(|(_, element)| sorted.partition_point(|other| *other < element)).collect()
    }
}

impl<'a> OldOrder<'a> {
    /// `None` unless every root that reaches the reference has a state in which the hashes are still there.
    pub fn of(cx: &Context<'_, 'a>, read: SetRead<'a>) -> Option<Self> {
        let (SetRead { reference, member, .. }, path) = (read, read.path()?);
        let index: Option<u64> =
            reference.selector().and_then(|step| step.index().unwrap_or(*step).name().parse().ok());
        let stored = cx.model.stored(cx.module, reference.address)?;
        // What read the set may still be there, as after `terraform state rm` of a data source.
        if !cx.module.is_counted(reference.address) && cx.model.is_missing_from_a_state(cx.module, reference.address) {
            return None;
        }
        let sets_by = |key: Option<&'static str>| {
            let mut sets = Vec::new();
            for Stored { state, resource } in &stored {
                let is_read = |own: Option<u64>| index.is_none_or(|index| own.unwrap_or(0) == index);
                for instance in resource.instances.iter().filter(|each| !each.is_deposed && is_read(each.index)) {
                    let elements = instance.attributes.set_in_old_order(&path, key)?;
                    sets.push(Set { place: (&state.label, instance.address_as("")), elements });
                }
            }
            (key.is_none() || sets.iter().all(Set::tells_elements_apart)).then_some((key, sets))
        };
        let arguments = member.ty.object().into_iter().flat_map(|block| &block.members);
        let mut keys =
            Vec::from_iter(arguments.filter(|key| matches!(key.ty.shape(), Shape::String) && !key.sensitive));
        keys.sort_by_key(|key| (!key.required, key.read_only));
        let (key, sets) = sets_by(None).or_else(|| keys.iter().find_map(|key| sets_by(Some(key.name))))?;
        let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "-_:/.".contains(c));
        let holds_identifiers = matches!(member.name.rsplit('_').next(), Some("ids" | "arns"))
            && key.is_none()
            && !member.sensitive
            && sets.iter().flat_map(|set| &set.elements).all(|(_, element)| is_plain(element));
        let holds_numbers = Value::of_type(member.ty).item().is(Kinds::NUMBER);
        Some(Self { sets, holds_identifiers, holds_numbers, key })
    }

    /// Whether later releases, which sort a set, give the order that 0.11 did. Blocks they order in a way of their own.
    pub fn is_sorted(&self) -> bool {
        self.sets.iter().all(|set| match self.holds_numbers {
            _ if self.key.is_some() => false,
            true => set.elements.is_sorted_by_key(|(_, element)| element.parse::<f64>().ok()),
            false => set.elements.is_sorted_by_key(|(_, element)| element),
        })
    }

    /// The labels of two states that have the set of one instance in different orders.
    pub fn disagreeing_states(&self) -> Option<(&'a str, &'a str)> {
        let mut first = BTreeMap::new();
        self.sets.iter().filter(|set| set.elements.len() > 1).find_map(|set| {
            let (label, address) = (set.place.0, &set.place.1);
            let (other, positions) = first.entry(address).or_insert_with(|| (label, set.positions()));
            (*positions != set.positions()).then_some((*other, label))
        })
    }

    /// An expression that gives `set` its old order in every instance, if there is one. Elements that the set gains
    /// later come last.
    pub fn expression(&self, set: &str) -> Option<String> {
        let by_identifier = self.identifiers().map(|all| {
            let quoted: String = all.into_iter().map(|id| strings::quote(id) + ",\n").collect();
            format!("[for id in [\n{quoted}] : id if contains({set}, id)]")
        });
        let (sorted, all) = match self.key {
            Some(key) => (format!("values({{ for block in {set} : block.{key} => block }})"), format!("tolist({set})")),
            None => (format!("sort({set})"), format!("sort({set})")),
        };
        let known = by_identifier.or_else(|| {
            let positions = Vec::from_iter(self.positions()?.iter().map(usize::to_string)).join(", ");
            Some(format!("[for position in [{positions}] : {sorted}[position] if position < length({set})]"))
        })?;
        Some(format!("distinct(concat(\n{known},\n{all},\n))"))
    }

    /// An element has the same hash in every instance, so one list can serve them all.
    fn identifiers(&self) -> Option<Vec<&str>> {
        let mut hashes = BTreeMap::new();
        for (hash, element) in self.sets.iter().flat_map(|set| &set.elements) {
            (*hashes.entry(element.as_str()).or_insert(*hash) == *hash).then_some(())?;
        }
        let mut all: Vec<&str> = hashes.keys().copied().collect();
        all.sort_by_key(|element| hashes[element]);
        self.holds_identifiers.then_some(all)
    }

    fn positions(&self) -> Option<Vec<usize>> {
        let longest = self.sets.iter().max_by_key(|set| set.elements.len())?.positions();
        let fits = |set: &Set<'_>| {
            set.elements.len() < 2 || longest.iter().copied().filter(|at| *at < set.elements.len()).eq(set.positions())
        };
        self.sets.iter().all(fits).then_some(longest)
    }
}
