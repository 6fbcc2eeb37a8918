//! Reads the files that an expression names.

use std::path::PathBuf;

use crate::model::flow::UNKNOWN;
use crate::pass::prelude::*;

/// The path and content of the file that an expression certainly names.
pub(crate) fn read<'a>(cx: &Context<'_, 'a>, path: Node<'a>) -> Option<(PathBuf, Vec<u8>)> {
    read_named(cx, path, cx.model.texts(path).certain()?)
}

/// The files that it names with either branch of a conditional, and with each value that the tree gives a variable.
pub(crate) fn read_possible<'a>(cx: &Context<'_, 'a>, path: Node<'a>) -> Vec<(PathBuf, Vec<u8>)> {
    let texts = cx.model.texts(path).all;
    texts.iter().filter(|text| !text.contains(UNKNOWN)).filter_map(|text| read_named(cx, path, text)).collect()
}

/// Relative paths start from where Terraform is run.
fn read_named<'a>(cx: &Context<'_, 'a>, path: Node<'a>, text: &str) -> Option<(PathBuf, Vec<u8>)> {
    cx.read_file(&cx.model.root_of(cx.model.module_of(path)).outline.folder.join(text))
}
