//! An HCL file that is no part of any module, such as `terragrunt.hcl`. The engine holds no tree for it.

use std::path::{Path, PathBuf};

use crate::pass::Alteration;
use crate::rules::prelude::*;
use crate::syntax::layout::{Layout, indentation_unit};
use crate::syntax::{self, Format, Grammar, LineEndings, Tree, splice};

pub(super) struct LooseFile {
    pub path: PathBuf,
    original: String,
    endings: LineEndings,
    tree: Tree,
}

impl LooseFile {
    /// None, unless the file lies within the PATHs and is HCL.
    pub fn read(cx: &Context<'_, '_>, path: &Path) -> Option<Self> {
        let (path, bytes) = cx.read_file(path)?;
        let original = String::from_utf8(bytes).ok()?;
        let (text, endings) = LineEndings::strip(&original);
        Some(Self { path, tree: parse(text)?, original, endings })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root(0)
    }

    /// The nearest Terragrunt file above this one, if this one has an `include`.
    pub fn included(&self, cx: &Context<'_, '_>) -> Option<Self> {
        self.root().item("include")?;
        let in_folder =
            |above: &Path| ["root.hcl", "terragrunt.hcl"].iter().find_map(|name| Self::read(cx, &above.join(name)));
        self.path.ancestors().skip(2).find_map(in_folder)
    }

    /// The file with these edits, if it still parses.
    pub fn altered(&self, edits: Vec<Edit>) -> Option<Alteration> {
        let after = self.endings.restore(&edited(&self.tree, edits)?, |_| self.endings.mostly_crlf);
        Some(Alteration::OtherFile { path: self.path.clone(), before: Some(self.original.clone()), after })
    }
}

pub(super) fn parse(text: String) -> Option<Tree> {
    syntax::read(text, Format::Configuration, Grammar::Modern).ok()
}

/// The text of a tree after some edits, with the lines that they wrote laid out.
pub(super) fn edited(tree: &Tree, edits: Vec<Edit>) -> Option<String> {
    let spliced = splice::apply(tree, edits).ok()?;
    laid_out(&parse(spliced.text)?, &spliced.regions, &indentation_unit(&tree.text))
}

pub(super) fn laid_out(tree: &Tree, regions: &[Span], indentation: &str) -> Option<String> {
    Some(splice::apply(tree, Layout::new(tree, regions, indentation).edits).ok()?.text)
}
