//! Works out which file an expression names.

use std::cell::Cell;
use std::path::PathBuf;

use crate::model::Module;
use crate::pass::prelude::*;

/// How many parts the paths may be put together from. It ends a walk through locals that repeat each other.
const MOST_PARTS: usize = 200;
const LONGEST_PATH: usize = 4096;
/// Stands for a part of a path that the tree does not show. No real path holds it.
pub(crate) const UNKNOWN: &str = "\0";

/// The path and content of the file that an expression certainly names.
pub(crate) fn read<'a>(cx: &Context<'_, 'a>, path: Node<'a>) -> Option<(PathBuf, Vec<u8>)> {
    files(cx, path, false).pop()
}

/// The files that it names with either branch of a conditional, and with each value that the tree gives a variable.
pub(crate) fn read_possible<'a>(cx: &Context<'_, 'a>, path: Node<'a>) -> Vec<(PathBuf, Vec<u8>)> {
    files(cx, path, true)
}

/// Like `read_possible`, but gives the texts, with `UNKNOWN` for the `each.key` of `"scripts/${each.key}.sh"`.
pub(crate) fn outlines<'a>(cx: &Context<'_, 'a>, path: Node<'a>) -> Vec<String> {
    Walk { cx, takes_alternatives: true, marks_unknown: true, budget: Cell::new(MOST_PARTS) }.texts(path)
}

fn files<'a>(cx: &Context<'_, 'a>, path: Node<'a>, takes_alternatives: bool) -> Vec<(PathBuf, Vec<u8>)> {
    let mut texts = Walk { cx, takes_alternatives, marks_unknown: false, budget: Cell::new(MOST_PARTS) }.texts(path);
    texts.sort();
    texts.dedup();
    // Relative paths start from where Terraform is run.
    let root = &cx.model.root_of(cx.model.module_of(path)).outline.folder;
    texts.iter().filter_map(|text| cx.read_file(&root.join(text))).collect()
}

struct Walk<'c, 'a> {
    cx: &'c Context<'c, 'a>,
    takes_alternatives: bool,
    marks_unknown: bool,
    budget: Cell<usize>,
}

impl<'a> Walk<'_, 'a> {
    fn texts(&self, node: Node<'a>) -> Vec<String> {
        let texts = self.shown_texts(node);
        if texts.is_empty() && self.marks_unknown { vec![UNKNOWN.to_owned()] } else { texts }
    }

    /// Each text that the expression can have. The list is empty if the tree does not show the text.
    fn shown_texts(&self, node: Node<'a>) -> Vec<String> {
        let Some(left) = self.budget.get().checked_sub(1) else { return Vec::new() };
        self.budget.set(left);
        let (cx, node) = (self.cx, node.unwrapped());
        let folder_of = |module: &Module<'a>| Vec::from_iter(module.outline.folder.to_str().map(str::to_owned));
        match node.expression() {
            Expression::Call(call) if call.is_named("abspath") => self.any_of(call.first_argument()),
            Expression::Call(call) if call.is_named("format") => self.formatted(call),
            Expression::Conditional(conditional) if self.takes_alternatives => self.any_of(conditional.branches()),
            Expression::Traversal(path) if path.is_exactly("path", "module") => folder_of(cx.model.module_of(node)),
            Expression::Traversal(path) if path.is_exactly("path", "root") || path.is_exactly("path", "cwd") => {
                folder_of(cx.model.root_of(cx.model.module_of(node)))
            }
            _ if let Some(part) = node.as_interpolation() => self.texts(part.inner()),
            _ if node.is(Kind::Text) => vec![strings::decode(node).into_owned()],
            _ if node.is(Kind::Quoted) => joined(node.children().map(|part| self.texts(part))),
            _ => match Reference::new(node).filter(|reference| self.takes_alternatives && reference.is_whole()) {
                Some(Reference { address: address @ Address::Variable(name), .. }) => {
                    let given = cx.model.module_of(node).supplies(name).iter().map(|item| item.value());
                    self.any_of(given.chain(cx.model.module_of(node).argument(address, "default")))
                }
                _ => self.any_of(local_behind(cx, node).map(Node::value)),
            },
        }
    }

    fn any_of(&self, nodes: impl IntoIterator<Item = Node<'a>>) -> Vec<String> {
        nodes.into_iter().take(MOST_PARTS).flat_map(|node| self.texts(node)).collect()
    }

    fn formatted(&self, call: Call<'a>) -> Vec<String> {
        let fill = |format: &String| {
            let pieces = format.split("%s").enumerate().flat_map(|(position, piece)| {
                let argument = (position > 0).then(|| self.any_of(call.arguments().nth(position)));
                argument.into_iter().chain([vec![piece.to_owned()]])
            });
            joined(pieces)
        };
        self.any_of(call.first_argument()).iter().flat_map(fill).collect()
    }
}

/// Each way of taking one text from every part.
fn joined(parts: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    parts.fold(vec![String::new()], |starts, ends| {
        let texts = starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")));
        texts.take(MOST_PARTS).filter(|text| text.len() < LONGEST_PATH).collect()
    })
}

/// The local that an expression is a plain reference to.
pub(crate) fn local_behind<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Node<'a>> {
    let reference =
        Reference::new(node).filter(|reference| matches!(reference.address, Address::Local(_)) && reference.is_whole());
    cx.model.declaration_of(reference?)
}
