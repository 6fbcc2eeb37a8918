//! Finds the templates that several folders read and that a pass may edit. Those folders have to be in one group, or
//! the edit that one root needs would change `md5(file("../boot.tpl"))` in another without anyone seeing it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::Files;
use crate::files::FILE_LIMIT;

/// The relative paths that configuration seems to name: in `filemd5("a")`, or after `${path.module}/` and the like.
pub(super) fn named_in(text: &[u8]) -> impl Iterator<Item = &str> {
    let in_calls = memmem::find_iter(text, "file").filter_map(|at| {
        let name = text[at..].iter().take("filebase64sha512".len()).take_while(|byte| byte.is_ascii_alphanumeric());
        text[at + name.count()..].strip_prefix(b"(")?.trim_ascii_start().strip_prefix(b"\"")
    });
    let after_folders = memmem::find_iter(text, "${path.").filter_map(|at| {
        let rest = &text[at + "${path.".len()..];
        ["module}/", "root}/", "cwd}/"].iter().find_map(|folder| rest.strip_prefix(folder.as_bytes()))
    });
    in_calls.chain(after_folders).filter_map(|rest| {
        let end = memchr::memchr3(b'"', b'$', b'\n', rest).filter(|&end| rest[end] == b'"')?;
        std::str::from_utf8(&rest[..end]).ok()
    })
}

/// Each such template, with its readers. Only calls of `list` and `map`, and the `%{` and `$$` of the old template
/// language, are ever edited in one. Other shared files are left out so that groups stay small.
pub(super) fn find<'p>(
    files: &dyn Files,
    reads: impl Iterator<Item = (&'p Path, &'p [PathBuf])>,
) -> BTreeMap<&'p Path, BTreeSet<&'p Path>> {
    let mut readers = BTreeMap::<&Path, BTreeSet<&Path>>::new();
    for (folder, read) in reads {
        for file in read {
            readers.entry(file).or_default().insert(folder);
        }
    }
    let may_be_edited = |text: Vec<u8>| {
        ["list(", "map(", "%{"].iter().any(|mark| memmem::find(&text, mark.as_bytes()).is_some())
            || memmem::find_iter(&text, "$$").any(|at| text.get(at + 2) != Some(&b'{'))
    };
    readers.retain(|file, folders| folders.len() > 1 && files.read(file, FILE_LIMIT).is_ok_and(may_be_edited));
    readers
}
