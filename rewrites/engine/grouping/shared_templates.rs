//! Finds the templates that several folders read and that a pass may edit. Those folders have to be in one group, or
//! the edit that one root needs would change `md5(file("../boot.tpl"))` in another without anyone seeing it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use memchr::memmem;
use rustc_hash::FxHashMap;

use crate::Files;
use crate::api::files::FILE_LIMIT;
use crate::engine::sources::strings_after;

/// The relative paths that configuration seems to name: in `filemd5("a")` or `source_dir = "a"`, or after
/// `${path.module}/` and the like. For a computed one, such as `scripts/${var.name}.sh`, it gives the folder.
pub(super) fn named_in(text: &[u8]) -> impl Iterator<Item = &str> {
    let in_calls = memmem::find_iter(text, "file").filter_map(|at| {
        let name = text[at..].iter().take("filebase64sha512".len()).take_while(|byte| byte.is_ascii_alphanumeric());
        text[at + name.count()..].strip_prefix(b"(")?.trim_ascii_start().strip_prefix(b"\"")
    });
    let after_folders = memmem::find_iter(text, "${path.").filter_map(|at| {
        let rest = &text[at + "${path.".len()..];
        ["module}/", "root}/", "cwd}/"].iter().find_map(|folder| rest.strip_prefix(folder.as_bytes()))
    });
    let in_arguments = ["source_dir", "source_file"].into_iter().flat_map(|name| strings_after(text, name));
    let paths = in_calls.chain(after_folders).filter_map(|rest| {
        let end = memchr::memchr3(b'"', b'$', b'\n', rest)?;
        let end = if rest[end] == b'"' { end } else { memchr::memrchr(b'/', &rest[..end])? };
        std::str::from_utf8(&rest[..end]).ok()
    });
    paths.chain(in_arguments)
}

/// Each such template, with its readers. Only calls of `list` and `map`, and the `%{` and `$$` of the old template
/// language, are ever edited in one. Other shared files are left out so that groups stay small.
pub(super) fn find<'p>(
    files: &dyn Files,
    reads: impl Iterator<Item = (&'p Path, &'p [PathBuf])>,
) -> BTreeMap<&'p Path, BTreeSet<&'p Path>> {
    let mut named_by = FxHashMap::<&OsStr, Vec<&Path>>::default();
    for (folder, read) in reads {
        // Fastly's `source = "/"` is a header's value. As a folder it would tie every template on the disk to its module.
        for path in read.iter().filter(|path| path.parent().is_some()) {
            named_by.entry(path.as_os_str()).or_default().push(folder);
        }
    }
    // Whoever names a folder reads the files in it.
    let readers_of = |file: &Path| -> BTreeSet<&Path> {
        file.ancestors().filter_map(|path| named_by.get(path.as_os_str())).flatten().copied().collect()
    };
    let may_be_edited = |text: Vec<u8>| {
        ["list(", "map(", "%{"].iter().any(|mark| memmem::find(&text, mark.as_bytes()).is_some())
            || memmem::find_iter(&text, "$$").any(|at| text.get(at + 2) != Some(&b'{'))
    };
    let all = named_by.keys().map(|&file| Path::new(file)).map(|file| (file, readers_of(file)));
    all.filter(|(file, folders)| folders.len() > 1 && files.read(file, FILE_LIMIT).is_ok_and(may_be_edited)).collect()
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use crate::MemoryFiles;

    /// Whether a root that renders `/files/boot.tpl` is grouped with one that has this argument.
    fn is_joined(template: &str, argument: &str) -> bool {
        let files = MemoryFiles::from_iter([
            ("/files/boot.tpl", template.to_owned()),
            ("/other/page.html", String::new()),
            ("/a/main.tf", r#"data "template_file" "t" { template = "${file("../files/boot.tpl")}" }"#.to_owned()),
            ("/b/main.tf", format!("resource \"x\" \"y\" {{\n  {argument}\n}}\n")),
        ]);
        crate::group(&files, &["/a", "/b"].map(PathBuf::from)).len() == 1
    }

    const NEEDS_AN_EDIT: &str = "${list(1)}";

    #[test]
    fn keeps_apart_the_readers_of_a_template_that_no_pass_edits() {
        assert!(!is_joined("${name}", r#"hash = "${md5(file("../files/boot.tpl"))}""#));
    }

    #[test]
    fn keeps_apart_a_root_that_reads_another_folder() {
        assert!(!is_joined(NEEDS_AN_EDIT, r#"source_dir = "../other""#));
        assert!(!is_joined(NEEDS_AN_EDIT, r#"hash = "${md5(file("../other/${var.name}"))}""#));
    }

    #[test]
    fn keeps_apart_a_root_with_a_slash_for_a_value() {
        assert!(!is_joined(NEEDS_AN_EDIT, r#"source = "/""#));
    }

    #[test]
    fn joins_a_root_that_names_the_template() {
        assert!(is_joined(NEEDS_AN_EDIT, r#"hash = "${md5(file("${path.module}/../files/boot.tpl"))}""#));
        assert!(is_joined(NEEDS_AN_EDIT, r#"source = "../files/boot.tpl""#));
    }

    #[test]
    fn joins_a_root_that_packs_its_folder_or_computes_a_path_in_it() {
        assert!(is_joined(NEEDS_AN_EDIT, r#"source_dir = "../files""#));
        assert!(is_joined(NEEDS_AN_EDIT, r#"source_dir = "${path.module}/../files/""#));
        assert!(is_joined(NEEDS_AN_EDIT, r#"hash = "${md5(file("${path.module}/../files/${var.name}.tpl"))}""#));
    }
}
