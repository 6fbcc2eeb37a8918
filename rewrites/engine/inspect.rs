//! Loads modules only to look at them, to find their backends or to explain a plan.

use std::cell::OnceCell;

use super::document::Document;
use super::finding::one_line;
use super::group::Group;
use super::guards::with_deep_stack;
use super::load;
use crate::analysis::{Analysis, Brackets};
use crate::api::outcome::Positions;
use crate::pass::{Pipeline, comments};
use crate::syntax::Node;
use crate::{Files, Options, Position, Problem};

/// The code as it is on disk.
pub(crate) struct Snapshot<'a> {
    pub analysis: Analysis<'a>,
    /// The modules that could not be read, by `id`, and why.
    pub failures: &'a [(usize, Problem)],
    documents: &'a [Document],
    originals: &'a [String],
    positions: Vec<OnceCell<Positions<'a>>>,
}

/// A `TODO(tflift)` comment.
pub(crate) struct Todo<'a> {
    pub rule: &'a str,
    pub message: String,
    /// What it stands above.
    pub item: Node<'a>,
}

pub(crate) fn inspect<T>(
    pipeline: &Pipeline,
    files: &dyn Files,
    group: &Group,
    options: &Options,
    look: impl FnOnce(&Snapshot<'_>) -> T,
) -> T {
    with_deep_stack(|| {
        let workspace = load::load(pipeline, files, group, options);
        let originals: Vec<String> = workspace.documents.iter().map(Document::clean_original).collect();
        look(&Snapshot {
            analysis: workspace.analysis(options, Brackets::Nest),
            failures: &workspace.failures,
            documents: &workspace.documents,
            positions: originals.iter().map(|_| OnceCell::new()).collect(),
            originals: &originals,
        })
    })
}

impl<'a> Snapshot<'a> {
    /// It has no excerpt, since a line that sets a value may hold that value.
    pub fn position(&self, node: Node<'a>) -> Position {
        let id = node.tree.document;
        let positions = self.positions[id].get_or_init(|| Positions::new(&self.originals[id], true));
        positions.at(self.documents[id].original_offset(0, node.start()))
    }

    pub fn todos(&self) -> impl Iterator<Item = Todo<'a>> {
        let todos = self.documents.iter().flat_map(|document| comments::todos(&document.tree));
        todos.filter_map(|todo| Some(Todo { rule: todo.rule, message: one_line(&todo.message), item: todo.item? }))
    }
}
