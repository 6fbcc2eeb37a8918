//! Migrates every PATH, and hands each one's record to the reports in the order given.

mod collector;
mod ignored_values;
#[cfg(test)]
mod order_of_runs;
mod ordered;
mod patches;
mod worker;

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;
use tflift::{Access, Files, Group, Options};

use self::collector::Collector;
use self::patches::Patches;
pub use self::worker::Outcome;
use self::worker::Worker;
use crate::Status;
use crate::args::Args;
use crate::disk::{Disk, Found, Search};
use crate::report::{Record, Reporter};
use crate::write::Interrupt;

/// More than a migration needs, so that the library never has to map a stack of its own.
const STACK_SIZE: usize = 16 << 20;

/// The allocator keeps freed memory for a second, which is quicker. Beside a file this large, that would add a third
/// to the peak.
const LARGE_FILE: u64 = 2 << 20;

pub fn run(args: &Args) -> Result<Status> {
    let (batch, records) = Batch::start(args)?;
    let shows_progress = !args.quiet && batch.disk.roots.len() > 1 && io::stderr().is_terminal();
    let progress = if shows_progress { ProgressBar::new(batch.disk.roots.len() as u64) } else { ProgressBar::hidden() };
    let mut collector = batch.collector(records, progress.with_finish(ProgressFinish::AndClear))?;
    let worker = batch.worker(&batch.options);
    let stopped = ordered::for_each(
        &batch.pool,
        &batch.groups,
        |(_, group)| worker.migrate(group),
        |(root, _), outcome| collector.take(*root, outcome).map_or_else(ControlFlow::Break, ControlFlow::Continue),
    );
    match stopped {
        ControlFlow::Break(error) => Err(error.into()),
        ControlFlow::Continue(()) => Ok(collector.finish()?),
    }
}

/// What a run has found in its PATHs, and what it migrates them with.
pub struct Batch<'a> {
    pub args: &'a Args,
    pub options: Options,
    pub pool: rayon::ThreadPool,
    pub disk: Disk,
    pub groups: Groups,
    pub interrupt: Interrupt,
}

impl<'a> Batch<'a> {
    /// Also gives the record of each PATH, with what went wrong in searching it.
    pub fn start(args: &'a Args) -> Result<(Self, Vec<Record>)> {
        let mut options = args.options()?;
        let threads = args.jobs.map_or(0, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build()?;
        let (disk, records, groups) = pool.install(|| survey(args, &options))?;
        if disk.largest_read() > LARGE_FILE {
            mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
        }
        crate::states::add(&args.state, &disk, groups.iter().map(|(_, group)| group), &mut options)?;
        let interrupt = Interrupt::default();
        if args.write || args.patch_dir.is_some() || args.runs_terraform() {
            interrupt.catch()?;
        }
        Ok((Self { args, options, pool, disk, groups, interrupt }, records))
    }

    pub fn worker<'w>(&'w self, options: &'w Options) -> Worker<'w> {
        self.pool.install(|| Worker::new(self.args, options, &self.disk, &self.interrupt))
    }

    fn collector(&self, records: Vec<Record>, progress: ProgressBar) -> Result<Collector<'_>> {
        let patches = self.args.patch_dir.as_deref().map(Patches::new).transpose()?;
        let mut reporter = Reporter::new(self.args, progress);
        // A PATH's wave may depend on any other, and whether a `--module-ref` met a call on all of them.
        if self.groups.iter().any(|(_, group)| group.calls_a_clone()) || !self.options.module_refs.is_empty() {
            reporter.hold_records();
        }
        Ok(Collector::new(self.args, &self.disk, records, reporter, patches))
    }

    /// Reports outcomes that are all at hand, each with the first PATH that its group has a part in.
    pub fn report(&self, records: Vec<Record>, outcomes: impl IntoIterator<Item = (usize, Outcome)>) -> Result<Status> {
        let mut collector = self.collector(records, ProgressBar::hidden())?;
        outcomes.into_iter().try_for_each(|(root, outcome)| collector.take(root, outcome))?;
        Ok(collector.finish()?)
    }
}

/// Each group, with the first PATH that has a part in it. Modules of two PATHs may call each other.
type Groups = Vec<(usize, Group)>;

/// Searches the PATHs, and starts a record for each.
fn survey(args: &Args, options: &Options) -> Result<(Disk, Vec<Record>, Groups)> {
    let mut disk = Disk::new(args.all_paths()?, &args.exclude)?;
    let mut records: Vec<Record> = disk.roots.iter().map(|root| Record::new(&root.given)).collect();
    let (mut found, mut folders) = search(&disk, &mut records);
    let undone = if args.write { crate::write::recover_before_grouping(&disk, found.keys()) } else { Vec::new() };
    for (folder, note) in undone {
        if let Some(root) = disk.root_of(&folder) {
            records[root].note_about_files(disk.show(&folder), note);
        }
    }
    disk.link_clones(&found);
    disk.add_surroundings(&mut found, args.is_for_values_only());
    let first_root = |group: &Group| group.folders().filter_map(|folder| disk.root_of(folder)).min();
    if let Some(vendor) = args.vendor_folder()?.filter(|vendor| disk.access(vendor) != Access::Writable) {
        anyhow::bail!("--vendor {} has to lie inside a PATH, and not be excluded", disk.show(&vendor));
    }
    folders.extend(found.into_keys());
    let groups = tflift::group_for(&disk, &Vec::from_iter(folders), options).into_iter();
    let mut groups: Groups = groups.filter_map(|group| Some((first_root(&group)?, group))).collect();
    groups.sort_by_key(|(root, _)| *root);
    Ok((disk, records, groups))
}

/// The folders with Terraform files, and those with the files around them.
fn search(disk: &Disk, records: &mut [Record]) -> (Found, BTreeSet<PathBuf>) {
    let found: Vec<_> = disk.roots.par_iter().map(|root| disk.search(root)).collect();
    let (mut all, mut around) = (Found::new(), BTreeSet::new());
    for ((root, record), Search { folders, with_tooling, errors }) in disk.roots.iter().zip(records).zip(found) {
        match &root.folder {
            Err(error) => record.fail(record.path.clone(), format!("cannot read this path: {error}")),
            Ok(_) if folders.is_empty() && errors.is_empty() => {
                record.note_about_files(record.path.clone(), "no Terraform files were found".into())
            }
            Ok(_) => {}
        }
        for error in errors {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            record.fail(root.show(error.path().unwrap_or(&root.given)), format!("cannot read this folder: {cause}"));
        }
        all.extend(folders);
        around.extend(with_tooling);
    }
    (all, around)
}
