//! Keeps two runs out of one module at a time.
//!
//! The lock is on the module's folder itself. So it needs no file, ends with the process however that ends, and is
//! the same lock whichever PATH led to the module.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Once;
use std::time::{Duration, Instant};

use super::Interrupt;
use crate::report::text::printable;

const RETRY_AFTER: Duration = Duration::from_millis(10);
const EXPLAIN_AFTER: Duration = Duration::from_secs(1);

#[cfg(not(windows))]
fn open(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder, so an empty file among the user's temporary ones stands for it.
#[cfg(windows)]
fn open(folder: &Path) -> io::Result<File> {
    use std::hash::BuildHasher;
    let locks = std::env::temp_dir().join("tflift-locks");
    std::fs::create_dir_all(&locks)?;
    let name = rustc_hash::FxBuildHasher.hash_one(folder.to_string_lossy().to_lowercase());
    File::options().read(true).write(true).create(true).truncate(false).open(locks.join(format!("{name:x}")))
}

/// The lock on a folder, unless another run has it.
pub fn if_free(folder: &Path) -> Option<Option<File>> {
    let file = open(folder).ok();
    (!matches!(file.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)))).then_some(file)
}

pub struct Locker<'a> {
    /// Runs that only read may share a module.
    is_exclusive: bool,
    /// Each lock is an open file, and a group must leave some for reading its modules.
    most_folders: usize,
    interrupt: &'a Interrupt,
    explanation: Once,
}

impl<'a> Locker<'a> {
    pub fn new(is_exclusive: bool, threads: usize, interrupt: &'a Interrupt) -> Self {
        let open_files = rlimit::increase_nofile_limit(1 << 20).unwrap_or(256).min(1 << 20) as usize;
        Self { is_exclusive, most_folders: open_files / 2 / threads, interrupt, explanation: Once::new() }
    }

    /// Waits for the folders, which stay locked until the result is dropped. `None` if the user stops the wait.
    pub fn lock(&self, folders: &[&Path]) -> Option<Vec<File>> {
        // Every run takes them in one order, so two runs never wait for each other.
        let mut folders = folders.to_vec();
        folders.sort_unstable();
        let opened = folders.into_iter().filter_map(|folder| Some((folder, open(folder).ok()?)));
        opened.take(self.most_folders).map(|(folder, file)| self.wait_for(folder, &file).then_some(file)).collect()
    }

    fn wait_for(&self, folder: &Path, file: &File) -> bool {
        let start = Instant::now();
        // Some network file systems cannot lock. There, a write still refuses a file that changed since it was read.
        while let Err(TryLockError::WouldBlock) =
            if self.is_exclusive { file.try_lock() } else { file.try_lock_shared() }
        {
            if self.interrupt.has_come() {
                return false;
            }
            if start.elapsed() > EXPLAIN_AFTER {
                self.explanation.call_once(|| {
                    let folder = printable(&folder.to_string_lossy(), false);
                    let _ = writeln!(anstream::stderr(), "note: waiting for another run to finish with {folder}");
                });
            }
            std::thread::sleep(RETRY_AFTER);
        }
        true
    }
}
