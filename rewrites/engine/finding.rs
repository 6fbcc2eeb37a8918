//! Findings, and places that rest on an assumption, on their way out.

use super::workspace::Workspace;
use crate::api::outcome::Positions;
use crate::model::Address;
use crate::syntax::Node;
use crate::{Assumed, Assumption, StateStep};

/// A finding whose place is not yet final.
#[derive(Clone)]
pub(super) struct Pending {
    pub document: usize,
    pub version: usize,
    pub offset: usize,
    pub rule: &'static str,
    pub id: Option<String>,
    pub subject: Option<String>,
    pub message: String,
    pub suggestion: Option<String>,
    pub steps: Vec<StateStep>,
    pub has_todo: bool,
}

/// A place that rests on an assumption, whose position is not yet final.
pub(super) struct AssumedPlace {
    pub document: usize,
    pub version: usize,
    pub offset: usize,
    pub assumption: Assumption,
    pub subject: Option<String>,
}

pub(super) fn locate_assumed(workspace: &Workspace, mut places: Vec<AssumedPlace>) -> Vec<Assumed> {
    places.sort_by_key(|place| place.document);
    let mut by_document: Vec<_> = places.chunk_by(|a, b| a.document == b.document).collect();
    by_document.sort_by_key(|own| &workspace.documents[own[0].document].path);
    let mut located = Vec::new();
    for own in by_document {
        let document = &workspace.documents[own[0].document];
        let original = document.clean_original();
        let (old, new) = (Positions::new(&original, true), Positions::new(&document.tree.text, true));
        let mut in_document = Vec::from_iter(own.iter().map(|place| {
            let before = old.at(document.original_offset(place.version, place.offset));
            let after = match document.is_json() {
                true => before.clone(),
                false => new.at(document.current_offset(place.version, place.offset)),
            };
            let (assumption, subject) = (place.assumption, place.subject.clone());
            Assumed { assumption, path: document.path.clone(), subject, before, after }
        }));
        // A linked file is seen once for each of its modules, and two rules may count on the same thing.
        let key = |place: &Assumed| (place.before.line, place.before.column, place.assumption);
        in_document.sort_by_key(key);
        in_document.dedup_by_key(|place| key(place));
        located.append(&mut in_document);
    }
    located
}

/// The address of the declaration that holds a node.
pub(super) fn subject_of(node: Node<'_>) -> Option<String> {
    Address::around(node).map(|address| one_line(&address.to_string()))
}

/// A name from the user's text must not end a comment, or reach a terminal as a control code.
pub(super) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// A message as one line, with the commands for the state after it.
pub(super) fn with_commands(message: &str, steps: &[StateStep]) -> String {
    one_line(&if steps.is_empty() {
        message.to_owned()
    } else {
        format!("{message}: {}", StateStep::command_line(steps))
    })
}
