//! Gathers the notes that say the same, so that each is shown once, with its places.

use std::collections::{BTreeSet, HashMap};

use tflift::StateStep;

use super::record::Note;

#[derive(Default)]
pub struct Notes {
    all: Vec<Gathered>,
    positions: HashMap<(&'static str, String), usize>,
}

pub struct Gathered {
    pub rule: &'static str,
    message: String,
    items: BTreeSet<String>,
    /// Those of its first place. The commands are part of the message, so they are the same in the others.
    pub steps: Vec<StateStep>,
    /// Each as `PATH` or `PATH:LINE`.
    pub places: Vec<String>,
}

impl Notes {
    pub fn add(&mut self, notes: &[Note]) {
        for Note { rule, place, lead, items, steps, .. } in notes {
            let position = *self.positions.entry((rule, lead.clone())).or_insert(self.all.len());
            if position == self.all.len() {
                let (message, steps) = (lead.clone(), steps.clone());
                self.all.push(Gathered { rule, message, items: BTreeSet::new(), steps, places: Vec::new() });
            }
            let (gathered, place) = (&mut self.all[position], place.with_line());
            gathered.items.extend(items.iter().cloned());
            gathered.places.extend((gathered.places.last() != Some(&place)).then_some(place));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Gathered> {
        self.all.iter()
    }
}

impl Gathered {
    pub fn text(&self) -> String {
        let items = Vec::from_iter(self.items.iter().map(String::as_str)).join(", ");
        if items.is_empty() { self.message.clone() } else { format!("{}: {items}", self.message) }
    }
}
