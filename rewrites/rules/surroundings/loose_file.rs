//! An HCL file that is no part of any module, such as `terragrunt.hcl`. The engine holds no tree for it.

use std::path::{Path, PathBuf};

use crate::legacy::json;
use crate::pass::{Alteration, Outside, comments};
use crate::rules::prelude::*;
use crate::syntax::layout::{Layout, indentation_unit};
use crate::syntax::{self, Format, Grammar, LineEndings, Tree, splice};

pub(super) struct LooseFile {
    pub path: PathBuf,
    pub original: String,
    endings: LineEndings,
    tree: Tree,
    /// `tree` then spells it as HCL, and it cannot be edited.
    is_json: bool,
}

impl LooseFile {
    /// As earlier passes have left it. None, unless the file lies within the PATHs and is HCL or JSON.
    pub fn read(cx: &Context<'_, '_>, path: &Path) -> Option<Self> {
        let (path, original) = cx.current_text(path)?;
        let (mut text, endings) = LineEndings::strip(&original);
        let is_json = text.trim_start().starts_with('{');
        if is_json {
            text = json::shadow(&text, Format::Values, Grammar::Modern, true).ok()?.text;
        }
        Some(Self { path, tree: parse(text)?, original, endings, is_json })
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
        let after = self.edited(edits)?;
        Some(Alteration::OtherFile { path: self.path.clone(), before: Some(self.original.clone()), after })
    }

    pub fn edited(&self, edits: Vec<Edit>) -> Option<String> {
        let text = edited(&self.tree, edits).filter(|_| !self.is_json)?;
        Some(self.endings.restore(&text, |_| self.endings.mostly_crlf))
    }

    /// A finding at a node of this file, unless a `tflift-ignore` above its setting names the rule.
    pub fn report(&self, cx: &Context<'_, '_>, place: Node<'_>, message: String) {
        let ignored = comments::ignored(&self.tree);
        if !place.ancestors().any(|node| ignored.contains(&(cx.rule(), node.span()))) {
            let line = self.tree.text[..place.start()].matches('\n').count() + 1;
            cx.propose(Outside::Finding { path: self.path.clone(), line, message });
        }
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
