//! What one thread does with a group: migrates it, and writes it or makes its diffs.

use std::path::{Path, PathBuf};

use tflift::{Change, Group, Migration, Options};

use crate::args::{Args, Format};
use crate::diff::{self, Look};
use crate::disk::Disk;
use crate::report::ChangedFile;
use crate::write::{self, Interrupt, Locker};

pub struct Worker<'a> {
    args: &'a Args,
    options: &'a Options,
    disk: &'a Disk,
    base: PathBuf,
    look: Look,
    interrupt: &'a Interrupt,
    locker: Locker<'a>,
}

pub enum Outcome {
    /// Unless they are to be planned, the migration has given up its changes, which would take memory while it waits.
    Migrated {
        files: Vec<Changed>,
        migration: Migration,
        /// About the disk: what a killed run left, and what git ignores.
        notes: Vec<(PathBuf, String)>,
    },
    Failed(write::Failure),
    Interrupted,
}

impl Outcome {
    pub fn migration(&self) -> Option<&Migration> {
        match self {
            Self::Migrated { migration, .. } => Some(migration),
            Self::Failed(_) | Self::Interrupted => None,
        }
    }

    /// Only the files, for a second migration of a group whose findings and notes the first has given.
    pub fn without_remarks(self) -> Self {
        match self {
            Self::Migrated { files, .. } => {
                Self::Migrated { files, migration: Migration::default(), notes: Vec::new() }
            }
            other => other,
        }
    }
}

pub struct Changed {
    pub path: PathBuf,
    pub summary: ChangedFile,
    pub holds_values: bool,
    /// Empty unless diffs are wanted.
    pub diff: String,
}

impl<'a> Worker<'a> {
    pub fn new(args: &'a Args, options: &'a Options, disk: &'a Disk, interrupt: &'a Interrupt) -> Self {
        let locker = Locker::new(args.write, rayon::current_num_threads(), interrupt);
        let look = if args.patch_dir.is_some() { Look::Exact } else { Look::of_stdout() };
        Self { args, options, disk, base: diff_base(disk), look, interrupt, locker }
    }

    pub fn migrate(&self, group: &Group) -> Outcome {
        self.try_to_migrate(group).unwrap_or_else(Outcome::Failed)
    }

    /// The migration of a group, of which nothing is written. `None` where `migrate` would fail before it starts.
    pub fn preview(&self, group: &Group) -> Option<Migration> {
        let folders: Vec<&Path> = group.folders().collect();
        let _locks = self.locker.lock(&folders)?;
        write::recover(self.disk, &folders, self.args.write).ok()?;
        Some(tflift::migrate(self.disk, group, self.options))
    }

    fn try_to_migrate(&self, group: &Group) -> Result<Outcome, write::Failure> {
        let folders: Vec<&Path> = group.folders().collect();
        let Some(_locks) = self.locker.lock(&folders).filter(|_| !self.interrupt.has_come()) else {
            return Ok(Outcome::Interrupted);
        };
        let mut notes = write::recover(self.disk, &folders, self.args.write)?;
        let mut migration = tflift::migrate(self.disk, group, self.options);
        if self.interrupt.has_come() {
            return Ok(Outcome::Interrupted);
        }
        let changes = std::mem::take(&mut migration.changes);
        notes.extend(super::ignored_values::notes(self.disk, group, self.options, &changes));
        if self.args.write {
            write::all_or_none(&folders, &changes, &migration.copies)?;
        } else {
            notes.extend(write::copies::missing_from_diff(&migration.copies, &changes));
        }
        let files = Vec::from_iter(changes.iter().map(|change| Changed {
            summary: ChangedFile::new(self.disk.show(&change.path), change),
            diff: self.diff(change).unwrap_or_default(),
            path: change.path.clone(),
            holds_values: change.holds_values,
        }));
        if self.args.runs_terraform() {
            migration.changes = changes;
        }
        Ok(Outcome::Migrated { files, migration, notes })
    }

    fn diff(&self, change: &Change) -> Option<String> {
        let name = match &self.args.patch_dir {
            Some(_) => self.disk.root_of(&change.path).and_then(|root| self.disk.roots[root].relative(&change.path)),
            None if self.args.format == Format::Diff && !self.args.write => change.path.strip_prefix(&self.base).ok(),
            None => return None,
        };
        Some(diff::unified(change, name.unwrap_or(&change.path), self.look))
    }
}

/// Where a printed diff applies: the current folder if it holds every PATH, or else the nearest that does.
fn diff_base(disk: &Disk) -> PathBuf {
    let folders: Vec<&PathBuf> = disk.roots.iter().filter_map(|root| root.folder.as_ref().ok()).collect();
    let current = dunce::canonicalize(".").ok();
    let mut candidates =
        current.as_deref().into_iter().chain(folders.first().into_iter().flat_map(|first| first.ancestors()));
    candidates
        .find(|base| folders.iter().all(|folder| folder.starts_with(base)))
        .map(Path::to_owned)
        .unwrap_or_default()
}
