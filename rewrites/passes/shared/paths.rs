//! Works out which file an expression names.

use std::path::{Path, PathBuf};

use crate::passes::prelude::*;

/// How many locals a path may go through.
const DEEPEST: usize = 16;

/// The path and content of the file that an expression certainly names.
pub(in crate::passes) fn read<'a>(cx: &Context<'_, 'a>, path: Node<'a>) -> Option<(PathBuf, Vec<u8>)> {
    cx.read(&root_folder(cx).join(constant(cx, path, DEEPEST)?))
}

/// Where Terraform is run, which relative paths start from.
fn root_folder<'a>(cx: &Context<'_, 'a>) -> &'a Path {
    let callers = std::iter::successors(Some(cx.module), |module| module.callers.first().map(|call| cx.module(*call)));
    &callers.take(cx.modules.len()).last().unwrap_or(cx.module).outline.folder
}

fn constant<'a>(cx: &Context<'_, 'a>, node: Node<'a>, depth: usize) -> Option<String> {
    let node = node.unwrapped();
    let inner = |node| constant(cx, node, depth.checked_sub(1)?).filter(|text| text.len() < 4096);
    match node.kind() {
        Kind::Text => Some(strings::decode(node).into_owned()),
        Kind::Interpolation => inner(node.child(0)),
        Kind::Quoted => node.children().map(|part| constant(cx, part, depth)).collect(),
        Kind::Call if node.name() == "abspath" => inner(node.get(1)?),
        Kind::Call if node.name() == "format" => {
            let mut arguments = node.arguments().map(inner);
            let format = arguments.next()??;
            let mut pieces = format.split("%s");
            let first = pieces.next()?.to_owned();
            pieces.try_fold(first, |text, piece| Some(text + &arguments.next()?? + piece))
        }
        _ if node.is_reference("path", "module") => cx.module.outline.folder.to_str().map(str::to_owned),
        _ if node.is_reference("path", "root") || node.is_reference("path", "cwd") => {
            root_folder(cx).to_str().map(str::to_owned)
        }
        _ => inner(local_behind(cx, node)?.value()),
    }
}

/// The local that an expression is a plain reference to.
pub(in crate::passes) fn local_behind<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Node<'a>> {
    let reference = Reference::new(node)
        .filter(|reference| matches!(reference.address, Address::Local(_)) && node.get(2).is_none());
    cx.target(reference?)
}
