//! The mark on a tfvars file whose strings were respelled while its module was not there to be marked.
//!
//! 0.11's `a = "%{x}"` becomes `a = "%%{x}"`, which is valid in 0.11 too. Without the mark, the run that later migrates
//! the module would take that for 0.11's text, and add another `%`.

use crate::syntax::{Edit, Tree};

/// Later releases of tflift look for these very words.
const MARK: &str = "# tflift has spelled the strings in this file for Terraform 0.12 and later.";

pub(crate) fn is_marked(tree: &Tree) -> bool {
    // A licence may be put above the mark, but each string asks, and a file may have thousands of comments.
    let mut opening = tree.comments.iter().take(100);
    opening.any(|comment| tree.slice(*comment).starts_with(MARK))
}

/// The edit that marks a migrated file, if 0.11 would read one of its strings differently.
pub(crate) fn mark(tree: &Tree) -> Option<Edit> {
    let needs_mark = ["${", "%{"].iter().any(|opener| tree.text.contains(opener)) && !is_marked(tree);
    needs_mark.then(|| Edit::insert(tree, 0, format!("{MARK}\n\n")))
}
