//! What a diff cannot say of the files that `--vendor` copies.

use std::path::{Path, PathBuf};

use tflift::{Change, FileCopy};

/// A note on the first copy that a diff of the changes cannot make.
pub fn missing_from_diff(copies: &[FileCopy], changes: &[Change]) -> Option<(PathBuf, String)> {
    let program = || changes.iter().find(|change| change.made_from.as_deref().is_some_and(is_program));
    let first = copies.first().map(|copy| &copy.to).or_else(|| Some(&program()?.path))?;
    Some((first.clone(), "a diff holds neither binary files nor which files are programs; vendor with --write".into()))
}

#[cfg(unix)]
fn is_program(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|metadata| metadata.mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_program(_: &Path) -> bool {
    false
}
