//! Finds the sources of modules in text that has not been parsed, and the folders that they name.

use std::path::{Path, PathBuf};

use crate::Files;

/// The folder that a module's `source` names. 0.11 needed no `./` before one, and ignored a query after it.
/// Later releases take `.\app` for `./app` on every system.
pub(super) fn local_source(files: &dyn Files, folder: &Path, source: &str) -> Option<PathBuf> {
    let is_remote = source.is_empty() || source.contains("::") || source.contains("://") || source.contains("${");
    if is_remote { None } else { files.resolve(&folder.join(source.split('?').next()?.replace('\\', "/"))) }
}

/// Each string that is the value of something whose name ends in `name`.
pub(super) fn strings_after<'t>(text: &'t [u8], name: &'t str) -> impl Iterator<Item = &'t str> {
    memchr::memmem::find_iter(text, name).filter_map(move |at| {
        let rest = &text[at + name.len()..];
        let rest = rest.strip_prefix(b"\"").unwrap_or(rest).trim_ascii_start();
        let rest = rest.strip_prefix(b"=").or(rest.strip_prefix(b":"))?.trim_ascii_start().strip_prefix(b"\"")?;
        std::str::from_utf8(&rest[..memchr::memchr(b'"', rest)?]).ok()
    })
}
