//! Writes a group's changes: all of them, or none.

pub mod copies;
mod interrupt;
mod journal;
mod lock;
mod recovery;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use tflift::{Change, FileCopy};

pub use self::interrupt::Interrupt;
use self::journal::{Journal, NewFile};
pub use self::lock::Locker;
pub use self::recovery::{recover, recover_before_grouping};

/// Why a group was not migrated.
#[derive(Debug)]
pub struct Failure {
    pub path: PathBuf,
    pub message: String,
}

/// Writes the changes of the group whose modules are in `folders`.
pub fn all_or_none(folders: &[&Path], changes: &[Change], copies: &[FileCopy]) -> Result<(), Failure> {
    if changes.is_empty() {
        return Ok(());
    }
    let changes = &new_files(changes, copies)?;
    let journal = begin(folders, changes)?;
    let result: Result<(), Failure> = steps(&journal, changes).collect();
    if let Err(failure) = &result {
        journal.undo().map_err(|error| Failure {
            path: failure.path.clone(),
            message: format!(
                "cannot write this file, nor put back those written before it; the next run will try again: {error}"
            ),
        })?;
    }
    // The next run clears up whatever stays.
    let _ = journal.end();
    result
}

fn new_files<'c>(changes: &'c [Change], copies: &'c [FileCopy]) -> Result<Vec<NewFile<'c>>, Failure> {
    let texts = changes.iter().map(|Change { path, before, after, made_from, .. }| {
        let before = before.as_deref().map(str::as_bytes);
        Ok(NewFile { path, before, after: after.as_bytes().into(), made_from: made_from.as_deref() })
    });
    let others = copies.iter().map(|FileCopy { from, to, .. }| {
        let unreadable = |error| Failure { path: from.clone(), message: format!("cannot copy this file: {error}") };
        Ok(NewFile { path: to, before: None, after: fs::read(from).map_err(unreadable)?.into(), made_from: Some(from) })
    });
    texts.chain(others).collect()
}

fn begin(folders: &[&Path], changes: &[NewFile<'_>]) -> Result<Journal, Failure> {
    // The next run looks for the journal in the folders of modules, and not in those of templates.
    let touched: FxHashSet<&Path> = changes.iter().filter_map(|change| change.path.parent()).collect();
    let home = folders.iter().find(|folder| touched.contains(*folder)).unwrap_or(&folders[0]);
    let at_home = changes.iter().find(|change| change.path.parent() == Some(home)).unwrap_or(&changes[0]);
    Journal::begin(home, changes).map_err(not_written(at_home))
}

/// Each step is taken when it is asked for. All that can be expected to fail come before the first file is replaced.
fn steps(journal: &Journal, changes: &[NewFile<'_>]) -> impl Iterator<Item = Result<(), Failure>> {
    let each = || changes.iter().enumerate();
    let stage = each().map(|(number, change)| (change, journal.stage(number, change)));
    let check = changes.iter().map(|change| (change, check_unchanged(change)));
    let start = changes.iter().take(1).map(|change| (change, journal.start_replacing()));
    let replace = each().map(|(number, change)| (change, journal.replace(number)));
    stage.chain(check).chain(start).chain(replace).map(|(change, result)| result.map_err(not_written(change)))
}

/// Leaves the disk as `SIGKILL` would after some steps of a write, and says whether those were all.
#[cfg(test)]
pub fn killed_after(count: usize, folders: &[&Path], changes: &[Change]) -> bool {
    let changes = &new_files(changes, &[]).unwrap();
    changes.is_empty()
        || steps(&begin(folders, changes).unwrap(), changes).take(count).map(Result::unwrap).count() < count
}

fn not_written(change: &NewFile<'_>) -> impl Fn(io::Error) -> Failure {
    |error| Failure {
        path: change.path.to_owned(),
        message: format!("cannot write this file, so its module and those tied to it were left alone: {error}"),
    }
}

fn check_unchanged(change: &NewFile<'_>) -> io::Result<()> {
    let current = match fs::symlink_metadata(change.path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Ok(metadata) if !metadata.is_file() => {
            return Err(io::Error::other("something that is not a file has its name"));
        }
        _ => Some(fs::read(change.path)?),
    };
    // Two groups may make the same change to a template that both read.
    let is_expected = [change.before, Some(&change.after)].contains(&current.as_deref());
    if is_expected { Ok(()) } else { Err(io::Error::other("it changed since it was read")) }
}

/// Replaces a file that tflift makes, such as a patch, in one step. A private one is for its owner's eyes only.
#[cfg_attr(not(unix), expect(unused_variables, reason = "there, a new file takes the permissions of its folder"))]
pub fn atomically(path: &Path, text: &str, is_private: bool) -> io::Result<()> {
    let draft = draft_of(path);
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_private { 0o600 } else { 0o666 });
    let _ = fs::remove_file(&draft);
    let mut file = options.write(true).create_new(true).open(&draft)?;
    let written =
        file.write_all(text.as_bytes()).and_then(|()| file.sync_data()).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

#[cfg(unix)]
pub fn is_kept_from_others(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o004 == 0)
}

#[cfg(not(unix))]
pub fn is_kept_from_others(_: &Path) -> bool {
    false
}

/// Removes a file that `atomically` wrote, or was killed in writing.
pub fn remove(path: &Path) -> io::Result<()> {
    let _ = fs::remove_file(draft_of(path));
    fs::remove_file(path)
}

/// The name is the same in every run, so that the next run replaces what a killed one left.
fn draft_of(path: &Path) -> PathBuf {
    let mut name = std::ffi::OsString::from(".tflift-");
    name.push(path.file_name().unwrap_or_default());
    path.with_file_name(name).with_extension("tmp")
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::disk::Disk;

    const OLD: &str = "output \"a\" {\n  value = \"${7 / 2}\"\n}\n";

    #[test]
    fn a_file_that_changed_since_it_was_read_stops_the_whole_module() {
        let folder = tempfile::tempdir().unwrap();
        let top = dunce::canonicalize(folder.path()).unwrap();
        fs::write(top.join("a.tf"), OLD).unwrap();
        fs::write(top.join("b.tf"), OLD.replace("\"a\"", "\"b\"")).unwrap();
        let disk = Disk::new(vec![top.clone()], &[]).unwrap();
        let groups = tflift::group(&disk, std::slice::from_ref(&top));
        let migration = tflift::migrate(&disk, &groups[0], &tflift::Options::default());

        fs::write(top.join("b.tf"), "# edited meanwhile\n").unwrap();
        let failure = all_or_none(&[&top], &migration.changes, &[]).unwrap_err();

        assert_eq!(failure.path, top.join("b.tf"));
        assert!(failure.message.ends_with("it changed since it was read"), "{}", failure.message);
        assert_eq!(fs::read_to_string(top.join("a.tf")).unwrap(), OLD);
        assert_eq!(fs::read_to_string(top.join("b.tf")).unwrap(), "# edited meanwhile\n");
        assert_eq!(fs::read_dir(&top).unwrap().count(), 2);
    }
}
