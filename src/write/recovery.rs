//! Deals with what a killed run left in a group's folders, before the group is read.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use tflift::{Access, Files};

use super::journal::Journal;
use super::{Failure, lock};
use crate::disk::Disk;

/// Which folders belong together depends on what their files say, so a half-written tree has to be put back before it
/// is grouped. A write that cannot be undone is left for `recover` to report, once its group is known.
pub fn recover_before_grouping<'f>(disk: &Disk, folders: impl Iterator<Item = &'f PathBuf>) -> Vec<(PathBuf, String)> {
    let with_stagings = folders.filter(|folder| !Journal::stagings_in(folder).is_empty());
    // A write that is still going on has the folder's lock.
    let notes =
        with_stagings.filter_map(|folder| lock::if_free(folder).and_then(|_lock| recover(disk, &[folder], true).ok()));
    notes.flatten().collect()
}

/// Undoes a write that stopped halfway, if this run may change all its files; if not, the group cannot be read.
/// The folders must be locked, so that no write in them is still going on. Gives notes for the user.
pub fn recover(disk: &Disk, folders: &[&Path], is_writing: bool) -> Result<Vec<(PathBuf, String)>, Failure> {
    let (mut notes, mut seen) = (Vec::new(), FxHashSet::default());
    for &folder in folders {
        let failure = |message: String| Failure { path: folder.to_owned(), message };
        let cannot =
            |error| failure(format!("cannot clear up after a run that was killed while writing here: {error}"));
        for staging in Journal::stagings_in(folder) {
            if seen.contains(&staging) {
                continue;
            }
            let journal = Journal::open(folder, staging.clone()).map_err(cannot)?;
            let is_halfway = journal.is_halfway();
            if !is_writing || journal.places().any(|place| disk.access(place) != Access::Writable) {
                let remedy = format!("run `tflift --write` on the folder {}", disk.show(common_folder(&journal)));
                if is_halfway {
                    return Err(failure(format!(
                        "a run was killed with only some files of this module and those tied to it written; \
                         to undo that and migrate them afresh, {remedy}"
                    )));
                }
                let note = format!(
                    "a run that was killed left copies of files in `.tflift-write-*`; to remove them, {remedy}"
                );
                notes.push((folder.to_owned(), note));
                seen.insert(staging);
                continue;
            }
            if is_halfway {
                refuse_to_lose_edits(disk, &journal)?;
            }
            // A write that was whole is undone too if nobody has built on it, since its report was never printed.
            if journal.can_be_undone() {
                journal.undo().map_err(cannot)?;
                notes.push((
                    folder.to_owned(),
                    "a run was killed while writing here, so its changes were undone first".into(),
                ));
            }
            journal.end().map_err(cannot)?;
        }
    }
    Ok(notes)
}

fn refuse_to_lose_edits(disk: &Disk, journal: &Journal) -> Result<(), Failure> {
    let Some((file, old)) = journal.edited_file() else { return Ok(()) };
    let remedy = match old.exists() {
        true => format!("copy {} over it", disk.show(&old)),
        false => "delete it".into(),
    };
    let message = format!(
        "a run was killed after writing this file but not all those tied to it, and the file has been edited since; \
         save your edits, {remedy}, and run tflift again"
    );
    Err(Failure { path: file.to_owned(), message })
}

fn common_folder(journal: &Journal) -> &Path {
    let mut above = journal.head().ancestors().skip(1);
    above.find(|folder| journal.places().all(|place| place.starts_with(folder))).unwrap_or(journal.head())
}
