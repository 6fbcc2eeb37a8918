//! The private folder in which a run keeps its copies of code, states and plans.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use tempfile::TempDir;

const PREFIX: &str = "tflift-work-";
/// A run holds a lock on this file for as long as it lives.
const IN_USE: &str = "in-use";

pub struct WorkFolder {
    /// It is dropped first, since Windows does not delete an open file.
    _lock: File,
    _folder: TempDir,
    path: PathBuf,
    numbers: AtomicUsize,
}

impl WorkFolder {
    pub fn new() -> Result<Self> {
        let temp = std::env::temp_dir();
        remove_those_of_killed_runs(&temp);
        let create = || -> io::Result<Self> {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let folder = builder.prefix(PREFIX).tempdir_in(&temp)?;
            // The file gets its name once it is locked, or another run might take this folder for a dead run's.
            let draft = folder.path().join("starting");
            let lock = File::create(&draft)?;
            if lock.lock().is_ok() {
                fs::rename(draft, folder.path().join(IN_USE))?;
            }
            let path = dunce::canonicalize(folder.path())?;
            Ok(Self { _lock: lock, _folder: folder, path, numbers: AtomicUsize::new(1) })
        };
        create().with_context(|| format!("cannot create a folder in {}", temp.display()))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A number that no other caller gets.
    pub fn next_number(&self) -> usize {
        self.numbers.fetch_add(1, Ordering::Relaxed)
    }

    /// Creates an empty folder.
    pub fn scratch(&self) -> io::Result<PathBuf> {
        let folder = self.path.join(format!("scratch-{}", self.next_number()));
        fs::create_dir(&folder).map(|()| folder)
    }
}

/// A killed run leaves states behind, which hold secrets.
fn remove_those_of_killed_runs(temp: &Path) {
    for entry in fs::read_dir(temp).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_ours && File::open(entry.path().join(IN_USE)).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
