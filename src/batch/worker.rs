//! What one thread does with a group: migrates it, and writes it or makes its diffs.

use std::path::{Path, PathBuf};

use tflift::{Change, Group, Migration, Options};

use crate::args::{Args, Format};
use crate::diff::{self, Look};
use crate::disk::{Disk, with_slashes};
use crate::report::ChangedFile;
use crate::write::{self, Interrupt};

pub struct Worker<'a> {
    args: &'a Args,
    options: &'a Options,
    disk: &'a Disk,
    base: PathBuf,
    look: Look,
    interrupt: &'a Interrupt,
}

pub enum Outcome {
    /// The migration has given up its changes, whose texts would take memory while it waits for its turn.
    Migrated {
        files: Vec<Changed>,
        migration: Migration,
        is_written: bool,
    },
    NotWritten(write::Failure),
    Interrupted,
}

pub struct Changed {
    pub path: PathBuf,
    pub summary: ChangedFile,
    /// Empty unless diffs are wanted.
    pub diff: String,
}

impl<'a> Worker<'a> {
    pub fn new(args: &'a Args, options: &'a Options, disk: &'a Disk, interrupt: &'a Interrupt) -> Self {
        let look = if args.patch_dir.is_some() { Look::Exact } else { Look::of_stdout() };
        Self { args, options, disk, base: diff_base(disk), look, interrupt }
    }

    pub fn migrate(&self, group: &Group) -> Outcome {
        let migration = (!self.interrupt.has_come()).then(|| tflift::migrate(self.disk, group, self.options));
        let Some(mut migration) = migration.filter(|_| !self.interrupt.has_come()) else { return Outcome::Interrupted };
        let changes = std::mem::take(&mut migration.changes);
        if self.args.write
            && let Err(failure) = write::all_or_none(&changes)
        {
            return Outcome::NotWritten(failure);
        }
        let files = changes.into_iter().map(|change| Changed {
            summary: ChangedFile::new(self.disk.show(&change.path), &change),
            diff: self.diff(&change).unwrap_or_default(),
            path: change.path,
        });
        Outcome::Migrated { files: files.collect(), migration, is_written: self.args.write }
    }

    fn diff(&self, change: &Change) -> Option<String> {
        let name = match &self.args.patch_dir {
            Some(_) => self.disk.root_of(&change.path).and_then(|root| self.disk.roots[root].relative(&change.path)),
            None if self.args.format == Format::Diff && !self.args.write => change.path.strip_prefix(&self.base).ok(),
            None => return None,
        };
        Some(diff::unified(change, &with_slashes(name.unwrap_or(&change.path)), self.look))
    }
}

/// Where a printed diff applies: the current folder if it holds every PATH, or else the nearest that does.
fn diff_base(disk: &Disk) -> PathBuf {
    let folders: Vec<&PathBuf> = disk.roots.iter().filter_map(|root| root.folder.as_ref().ok()).collect();
    let current = Path::new(".").canonicalize().ok();
    let mut candidates =
        current.as_deref().into_iter().chain(folders.first().into_iter().flat_map(|first| first.ancestors()));
    candidates
        .find(|base| folders.iter().all(|folder| folder.starts_with(base)))
        .map(Path::to_owned)
        .unwrap_or_default()
}
