//! Finds the files whose bytes the configuration uses as they are, so that an edit to one would change a value.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::analysis::functions;
use crate::model::Module;
use crate::model::flow::UNKNOWN;
use crate::rules::prelude::*;

#[derive(Default)]
pub(in crate::rules) struct RawReads {
    /// Files, as in `filemd5("a.tpl")`, and folders that are packed or uploaded whole, as in `source_dir = "site"`.
    named: FxHashSet<PathBuf>,
    /// How the paths start and end that are computed in part: `scripts/` and `.sh` for `"scripts/${each.key}.sh"`.
    computed: FxHashSet<(String, String)>,
}

impl RawReads {
    /// What any module of the group reads.
    pub fn in_group(cx: &Context<'_, '_>) -> Self {
        Self::of(cx, cx.model.modules.iter().flat_map(|module| path_expressions(cx, module)))
    }

    pub fn of<'a>(cx: &Context<'_, 'a>, expressions: impl IntoIterator<Item = Node<'a>>) -> Self {
        let mut reads = Self::default();
        for expression in expressions {
            // Relative paths start from where Terraform is run.
            let root = &cx.model.root_of(cx.model.module_of(expression)).outline.folder;
            for text in cx.model.texts(expression).all.iter().filter(|text| !text.is_empty()) {
                match text.split_once(UNKNOWN).zip(text.rsplit_once(UNKNOWN)) {
                    Some(((start, _), (_, end))) => reads.computed.extend(bounds(cx, root, start, end)),
                    None => reads.named.extend(cx.files().resolve(&root.join(text))),
                }
            }
        }
        reads
    }

    pub fn certainly_contains(&self, file: &Path) -> bool {
        file.ancestors().any(|path| self.named.contains(path))
    }

    /// Whether the file with this resolved path may be among them.
    pub fn contains(&self, file: &Path) -> bool {
        let text = file.to_string_lossy();
        self.certainly_contains(file)
            || self.computed.iter().any(|(start, end)| text.starts_with(start) && text.ends_with(end))
    }
}

/// The start, with its folder resolved, and the end of a computed path. A path of which the tree shows nothing, as in
/// `file(var.key_path)`, has none: it is chosen outside the tree.
fn bounds(cx: &Context<'_, '_>, root: &Path, start: &str, end: &str) -> Option<(String, String)> {
    let end = end.rsplit("./").next().unwrap_or(end).to_owned();
    if start.is_empty() {
        return (!end.is_empty()).then(|| (String::new(), end));
    }
    let (folder, name) = start.split_at(start.rfind('/').map_or(0, |slash| slash + 1));
    Some((cx.files().resolve(&root.join(folder))?.join(name).to_string_lossy().into_owned(), end))
}

/// The paths that a module gives to a function such as `filemd5`, or to an argument such as `source_dir`.
pub(in crate::rules) fn path_expressions<'a>(cx: &Context<'_, 'a>, module: &Module<'a>) -> Vec<Node<'a>> {
    let is_raw = |call: &Call<'a>| {
        // `locals { text = file("a.tpl") }` has no readers once its `template_file` has become `templatefile()`.
        let is_idle = || {
            call.top_level_kind() == BlockKind::Locals
                && call.section().is_some_and(|local| cx.model.readers(local).is_empty())
        };
        let is_rendered = || call.name() == "templatefile" || call.top_level().first_label() == Some("template_file");
        functions::reads_file(call.name()) && call.name() != "fileexists" && !is_rendered() && !is_idle()
    };
    let is_upload = |argument: &Attribute<'a>| {
        matches!(argument.name(), "source" | "source_file" | "source_dir")
            && matches!(argument.top_level_kind(), BlockKind::Resource | BlockKind::Data)
    };
    let read = module.function_calls().filter(is_raw).filter_map(Call::first_argument);
    read.chain(module.all::<Attribute>().filter(is_upload).map(|argument| argument.value())).collect()
}
