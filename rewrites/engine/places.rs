//! Finds the lines, before and after, of the notes and of the places that rest on an assumption.

use super::finding::subject_of;
use super::workspace::Workspace;
use crate::api::outcome::Positions;
use crate::syntax::Node;
use crate::{Assumed, Assumption, Note, Position};

/// A place in a document that later stages may still change.
pub(super) struct Place {
    document: usize,
    version: usize,
    offset: usize,
    subject: Option<String>,
}

impl Place {
    pub fn of(workspace: &Workspace, node: Node<'_>) -> Self {
        let document = node.tree.document;
        Self {
            document,
            version: workspace.documents[document].version(),
            offset: node.start(),
            subject: subject_of(node),
        }
    }
}

pub(super) fn assumed(workspace: &Workspace, places: Vec<(Place, Assumption)>) -> Vec<Assumed> {
    let assumed = |(place, assumption, [before, after]): (Place, Assumption, [Position; 2])| {
        let path = workspace.documents[place.document].path.clone();
        Assumed { assumption, path, subject: place.subject, before, after }
    };
    let mut all = locate(workspace, places);
    // A linked file is seen once for each of its modules, and two rules may count on the same thing.
    let key = |(place, assumption, [before, _]): &(Place, Assumption, [Position; 2])| {
        (workspace.documents[place.document].path.as_os_str(), before.line, before.column, *assumption)
    };
    all.sort_by_key(key);
    all.dedup_by_key(|each| key(each));
    all.into_iter().map(assumed).collect()
}

pub(super) fn notes(workspace: &Workspace, notes: Vec<(Place, Note)>) -> impl Iterator<Item = Note> {
    locate(workspace, notes).into_iter().map(|(place, note, [before, after])| Note {
        path: workspace.documents[place.document].path.clone(),
        subject: place.subject,
        before: Some(before),
        after: Some(after),
        ..note
    })
}

fn locate<T>(workspace: &Workspace, mut places: Vec<(Place, T)>) -> Vec<(Place, T, [Position; 2])> {
    places.sort_by_key(|(place, _)| place.document);
    let mut positions = Vec::with_capacity(places.len());
    for own in places.chunk_by(|(a, _), (b, _)| a.document == b.document) {
        let document = &workspace.documents[own[0].0.document];
        let original = document.clean_original();
        let (old, new) = (Positions::new(&original, true), Positions::new(&document.tree.text, true));
        positions.extend(own.iter().map(|(Place { version, offset, .. }, _)| {
            let before = old.at(document.original_offset(*version, *offset));
            let after =
                if document.is_json() { before.clone() } else { new.at(document.current_offset(*version, *offset)) };
            [before, after]
        }));
    }
    places.into_iter().zip(positions).map(|((place, what), positions)| (place, what, positions)).collect()
}
