//! Sorts what the workers produce into one record for each PATH, and reports those in order.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use tflift::Migration;

use super::patches::Patches;
use super::worker::{Changed, Outcome};
use crate::Status;
use crate::disk::Disk;
use crate::report::{Record, Reporter};
use crate::write::Failure;

const INTERRUPTED: &str =
    "interrupted; each module is either as it was or wholly migrated, and another run finishes the job";

pub struct Collector<'a> {
    disk: &'a Disk,
    records: Vec<Record>,
    reporter: Reporter<'a>,
    patches: Option<Patches<'a>>,
    /// How many PATHs have been reported.
    finished: usize,
    /// Several groups may change one template, which must appear once.
    templates: HashSet<PathBuf>,
}

impl<'a> Collector<'a> {
    pub fn new(disk: &'a Disk, records: Vec<Record>, reporter: Reporter<'a>, patches: Option<Patches<'a>>) -> Self {
        Self { disk, records, reporter, patches, finished: 0, templates: HashSet::new() }
    }

    /// Takes the outcome of a group that has no part in any PATH before `first_root`.
    pub fn take(&mut self, first_root: usize, outcome: Outcome) -> io::Result<()> {
        self.finish_before(first_root)?;
        match outcome {
            Outcome::Migrated { files, migration, is_written } => {
                files.into_iter().try_for_each(|file| self.change(file, is_written))?;
                self.add_remarks(migration, is_written);
            }
            Outcome::NotWritten(Failure { path, error }) => {
                let message =
                    format!("cannot write this file, so its module and those tied to it were left alone: {error}");
                let (record, name) = self.record_of(&path);
                record.fail(name, message);
            }
            Outcome::Interrupted => {
                let record = &mut self.records[first_root];
                if record.errors.iter().all(|error| error.message != INTERRUPTED) {
                    record.fail(record.path.clone(), INTERRUPTED.into());
                }
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Status> {
        self.finish_before(self.records.len())?;
        self.reporter.finish()
    }

    /// What lies outside every PATH, or in one that is already reported, goes to the current one.
    fn root_of(&self, path: &Path) -> usize {
        self.disk.root_of(path).unwrap_or(0).max(self.finished)
    }

    fn record_of(&mut self, path: &Path) -> (&mut Record, String) {
        let root = self.root_of(path);
        (&mut self.records[root], self.disk.show(path))
    }

    fn change(&mut self, file: Changed, is_written: bool) -> io::Result<()> {
        let root = self.root_of(&file.path);
        if !crate::disk::is_terraform_file(&file.path) && !self.templates.insert(file.path) {
            return Ok(());
        }
        self.records[root].files.push(file.summary);
        self.records[root].written = is_written;
        match &mut self.patches {
            Some(patches) => patches.add(root, &file.diff),
            None => self.reporter.print(&file.diff)?,
        }
        Ok(())
    }

    fn add_remarks(&mut self, migration: Migration, is_written: bool) {
        for finding in migration.findings {
            let (record, name) = self.record_of(&finding.path);
            record.find(name, finding, is_written);
        }
        for problem in migration.problems {
            let (record, name) = self.record_of(&problem.path);
            record.leave_alone(name, problem);
        }
        for note in migration.notes {
            let (record, name) = self.record_of(&note.path);
            record.note(name, note.message, note.steps);
        }
    }

    fn finish_before(&mut self, root: usize) -> io::Result<()> {
        while self.finished < root {
            let mut record = std::mem::take(&mut self.records[self.finished]);
            if let (Some(patches), Ok(folder)) = (&mut self.patches, &self.disk.roots[self.finished].folder) {
                patches.write(self.finished, folder, &mut record);
            }
            self.reporter.record(record)?;
            self.finished += 1;
        }
        Ok(())
    }
}
