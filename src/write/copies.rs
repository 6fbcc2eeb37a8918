//! Makes the files that `--vendor` copies, as far as a text cannot: their folders, their bytes and their modes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use tflift::{Change, FileCopy};

use super::Failure;

/// The copies that no change has a text for, such as a function's zip file.
fn binary<'c>(copies: &'c [FileCopy], changes: &[Change]) -> Vec<&'c FileCopy> {
    let texts: FxHashSet<&Path> = changes.iter().map(|change| change.path.as_path()).collect();
    copies.iter().filter(|copy| !texts.contains(copy.to.as_path())).collect()
}

/// Comes before the changes are written. Until they are, no code refers to what it makes.
pub fn prepare(copies: &[FileCopy], changes: &[Change]) -> Result<(), Failure> {
    for copy in copies {
        fs::create_dir_all(copy.to.parent().unwrap_or(&copy.to)).map_err(not_copied(copy))?;
    }
    binary(copies, changes).into_iter().try_for_each(|copy| copy_whole(copy).map_err(not_copied(copy)))
}

fn copy_whole(copy: &FileCopy) -> io::Result<()> {
    let staged = tempfile::Builder::new().prefix(".tflift-copy-").tempfile_in(copy.to.parent().unwrap_or(&copy.to))?;
    fs::copy(&copy.from, staged.path())?;
    staged.persist_noclobber(&copy.to)?;
    Ok(())
}

/// A script that a module runs has to stay a program.
pub fn keep_executable(copies: &[FileCopy]) -> Result<(), Failure> {
    let mut programs = copies.iter().filter_map(|copy| Some((copy, if_program(&copy.from)?)));
    programs.try_for_each(|(copy, permissions)| fs::set_permissions(&copy.to, permissions).map_err(not_copied(copy)))
}

/// The permissions for a copy of a file that may be run.
#[cfg(unix)]
fn if_program(file: &Path) -> Option<fs::Permissions> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(file).ok()?.permissions().mode();
    (mode & 0o111 != 0).then(|| fs::Permissions::from_mode(mode & 0o755))
}

#[cfg(not(unix))]
fn if_program(_: &Path) -> Option<fs::Permissions> {
    None
}

/// A note on the first copy that a diff of the changes cannot make.
pub fn missing_from_diff(copies: &[FileCopy], changes: &[Change]) -> Option<(PathBuf, String)> {
    let program = || copies.iter().find(|copy| if_program(&copy.from).is_some());
    let first = binary(copies, changes).first().copied().or_else(program)?;
    Some((
        first.to.clone(),
        "a diff holds neither binary files nor which files are programs; vendor with --write".into(),
    ))
}

fn not_copied(copy: &FileCopy) -> impl Fn(io::Error) -> Failure {
    |error| Failure { path: copy.to.clone(), message: format!("cannot make this copy: {error}") }
}
