//! Sorts what the workers produce into one record for each PATH, and reports those in order.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use tflift::Migration;

use super::patches::Patches;
use super::worker::{Changed, Outcome};
use crate::Status;
use crate::args::{Args, Format};
use crate::disk::{Disk, is_repository};
use crate::report::{Record, Reporter, Wait};
use crate::write::Failure;

const INTERRUPTED: &str =
    "interrupted; each module is either as it was or wholly migrated, and another run finishes the job";
const PATCH_INTERRUPTED: &str = "interrupted, so no patch was written for this path, and any earlier one is as it was";

pub struct Collector<'a> {
    args: &'a Args,
    disk: &'a Disk,
    records: Vec<Record>,
    reporter: Reporter<'a>,
    patches: Option<Patches<'a>>,
    /// How many PATHs have been reported.
    finished: usize,
    /// Several groups may change one template, which must appear once.
    templates: HashSet<PathBuf>,
    /// Where each file is in its record, with `--carry`.
    positions: HashMap<PathBuf, usize>,
    is_interrupted: bool,
}

impl<'a> Collector<'a> {
    pub fn new(
        args: &'a Args,
        disk: &'a Disk,
        records: Vec<Record>,
        reporter: Reporter<'a>,
        patches: Option<Patches<'a>>,
    ) -> Self {
        Self {
            args,
            disk,
            records,
            reporter,
            patches,
            finished: 0,
            templates: HashSet::new(),
            positions: HashMap::new(),
            is_interrupted: false,
        }
    }

    /// Takes the outcome of a group that has no part in any PATH before `first_root`.
    pub fn take(&mut self, first_root: usize, outcome: Outcome) -> io::Result<()> {
        self.finish_before(first_root)?;
        match outcome {
            Outcome::Migrated { files, migration, notes } => {
                files.into_iter().try_for_each(|file| self.change(file))?;
                for (path, message) in notes {
                    let (record, name) = self.record_of(&path);
                    record.note_about_files(name, message);
                }
                self.add_remarks(migration);
            }
            Outcome::Failed(Failure { path, message }) => {
                let (record, name) = self.record_of(&path);
                record.fail(name, message);
            }
            Outcome::Interrupted if self.patches.is_some() => self.is_interrupted = true,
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

    /// The PATH whose record takes a file. A file outside every PATH, or in a PATH that is already reported, goes into
    /// the record that is still open.
    fn root_of(&self, path: &Path) -> usize {
        self.disk.root_of(path).unwrap_or(0).max(self.finished)
    }

    fn record_of(&mut self, path: &Path) -> (&mut Record, String) {
        let root = self.root_of(path);
        (&mut self.records[root], self.disk.show(path))
    }

    fn change(&mut self, file: Changed) -> io::Result<()> {
        let root = self.root_of(&file.path);
        if !crate::disk::is_terraform_file(&file.path) && !self.templates.insert(file.path.clone()) {
            return Ok(());
        }
        match &mut self.patches {
            Some(patches) => patches.add(root, &file),
            None => self.reporter.print(&file.diff)?,
        }
        // `--carry` writes a file again to remove the TODOs that it has settled.
        let files = &mut self.records[root].files;
        match self
            .args
            .carry
            .then(|| *self.positions.entry(file.path.clone()).or_insert(files.len()))
            .and_then(|at| files.get_mut(at))
        {
            Some(earlier) => earlier.rules.extend(file.summary.rules),
            None => files.push(file.summary),
        }
        self.records[root].written = self.args.write;
        Ok(())
    }

    fn add_remarks(&mut self, migration: Migration) {
        let is_written = self.args.write;
        for finding in migration.findings {
            let (record, name) = self.record_of(&finding.path);
            record.find(name, finding, is_written);
        }
        for problem in migration.problems {
            let (record, name) = self.record_of(&problem.path);
            record.leave_alone(name, problem);
        }
        // A large tree has hundreds of thousands, which would be held until its PATH is done.
        let lists_assumed = self.args.format == Format::Json;
        for in_one_file in migration.assumed.chunk_by(|a, b| a.path.as_os_str() == b.path.as_os_str()) {
            let (record, name) = self.record_of(&in_one_file[0].path);
            match lists_assumed {
                true => in_one_file.iter().for_each(|assumed| record.assume(name.clone(), assumed, is_written)),
                false => record.assumed_unlisted += in_one_file.len(),
            }
        }
        for note in migration.notes {
            let (record, name) = self.record_of(&note.path);
            record.note(name, note, is_written);
        }
        for wait in migration.waits {
            let own = wait.path.ancestors().find(|folder| is_repository(folder)).unwrap_or(&wait.path);
            let (repository, waits_for) = (self.disk.show_repository(own), self.disk.show_repository(&wait.clone));
            let (record, path) = self.record_of(&wait.path);
            let tflift::Wait { subject, source, revision, .. } = wait;
            record.waits.push(Wait { path, subject, source, revision, repository, waits_for });
        }
    }

    fn finish_before(&mut self, root: usize) -> io::Result<()> {
        while self.finished < root {
            let mut record = std::mem::take(&mut self.records[self.finished]);
            match &mut self.patches {
                // Part of a patch, or none, would pass for all that is left to do.
                Some(_) if self.is_interrupted => record.fail(record.path.clone(), PATCH_INTERRUPTED.into()),
                Some(patches) => patches.write(self.finished, &self.disk.roots[self.finished], &mut record),
                None => {}
            }
            self.reporter.record(record)?;
            self.finished += 1;
        }
        Ok(())
    }
}
