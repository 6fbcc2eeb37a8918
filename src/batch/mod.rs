//! Migrates every PATH, and hands each one's record to the reports in the order given.

mod collector;
mod ignored_values;
#[cfg(test)]
mod order_of_runs;
mod ordered;
mod patches;
mod worker;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;
use tflift::{Access, Files, Group};

use self::collector::Collector;
use self::patches::Patches;
use self::worker::Worker;
use crate::Status;
use crate::args::Args;
use crate::disk::{Disk, Found};
use crate::report::{Record, Reporter};
use crate::runbook::Runbook;
use crate::write::Interrupt;

/// More than a migration needs, so that the library never has to map a stack of its own.
const STACK_SIZE: usize = 16 << 20;

/// The allocator keeps freed memory for a second, which is quicker. Beside a file this large, that would add a third
/// to the peak.
const LARGE_FILE: u64 = 2 << 20;

pub fn run(args: &Args) -> Result<Status> {
    let mut options = args.options()?;
    let new_runbook = |file| Runbook::new(file, options.target, options.providers.upgrades_any());
    let mut runbook = args.runbook.as_deref().map(new_runbook).transpose()?;
    let threads = args.jobs.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build()?;
    let (disk, records, groups) = pool.install(|| survey(args))?;
    if disk.largest_read() > LARGE_FILE {
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    }

    crate::states::add(&args.state, &disk, groups.iter().map(|(_, group)| group), &mut options)?;
    let interrupt = Interrupt::default();
    if args.write || args.patch_dir.is_some() {
        interrupt.catch()?;
    }
    let patches = args.patch_dir.as_deref().map(Patches::new).transpose()?;
    let shows_progress = !args.quiet && disk.roots.len() > 1 && io::stderr().is_terminal();
    let progress = if shows_progress { ProgressBar::new(disk.roots.len() as u64) } else { ProgressBar::hidden() };
    let reporter = Reporter::new(args, progress.with_finish(ProgressFinish::AndClear));
    let worker = pool.install(|| Worker::new(args, &options, &disk, &interrupt));
    let mut collector = Collector::new(args, &disk, records, reporter, patches);
    let stopped = ordered::for_each(
        &pool,
        &groups,
        |(_, group)| {
            (args.runbook.is_some().then(|| tflift::root_modules(&disk, group, &options)), worker.migrate(group))
        },
        |(root, _), (modules, outcome)| {
            if let Some((runbook, modules)) = runbook.as_mut().zip(modules) {
                runbook.add(modules, outcome.migration());
            }
            collector.take(*root, outcome).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        },
    );
    // The files that are written by now need their steps, even if the report cannot be finished.
    let written = runbook.as_ref().map(Runbook::write).transpose();
    let status = match stopped {
        ControlFlow::Break(error) => return Err(error.into()),
        ControlFlow::Continue(()) => collector.finish()?,
    };
    written?;
    if let Some(runbook) = runbook.filter(|_| !args.quiet) {
        let _ = writeln!(anstream::stderr(), "{}", runbook.advice(args.write));
    }
    Ok(status)
}

/// Each group, with the first PATH that has a part in it. Modules of two PATHs may call each other.
type Groups = Vec<(usize, Group)>;

/// Searches the PATHs, and starts a record for each.
fn survey(args: &Args) -> Result<(Disk, Vec<Record>, Groups)> {
    let mut disk = Disk::new(args.all_paths()?, &args.exclude)?;
    let mut records: Vec<Record> = disk.roots.iter().map(|root| Record::new(&root.given)).collect();
    let mut found = search(&disk, &mut records);
    let undone = if args.write { crate::write::recover_before_grouping(&disk, found.keys()) } else { Vec::new() };
    for (folder, note) in undone {
        if let Some(root) = disk.root_of(&folder) {
            records[root].note(disk.show(&folder), note, Vec::new());
        }
    }
    disk.add_surroundings(&mut found, args.is_for_values_only());
    let first_root = |group: &Group| group.folders().filter_map(|folder| disk.root_of(folder)).min();
    if let Some(vendor) = args.vendor_folder()?.filter(|vendor| disk.access(vendor) != Access::Writable) {
        anyhow::bail!("--vendor {} has to lie inside a PATH, and not be excluded", disk.show(&vendor));
    }
    let group = if args.vendor.is_some() { tflift::group_to_vendor } else { tflift::group };
    let groups = group(&disk, &found.into_keys().collect::<Vec<_>>()).into_iter();
    let mut groups: Groups = groups.filter_map(|group| Some((first_root(&group)?, group))).collect();
    groups.sort_by_key(|(root, _)| *root);
    Ok((disk, records, groups))
}

fn search(disk: &Disk, records: &mut [Record]) -> Found {
    let found: Vec<_> = disk.roots.par_iter().map(|root| disk.search(root)).collect();
    let mut all = Found::new();
    for ((root, record), (folders, errors)) in disk.roots.iter().zip(records).zip(found) {
        match &root.folder {
            Err(error) => record.fail(record.path.clone(), format!("cannot read this path: {error}")),
            Ok(_) if folders.is_empty() && errors.is_empty() => {
                record.note(record.path.clone(), "no Terraform files were found".into(), Vec::new())
            }
            Ok(_) => {}
        }
        for error in errors {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            record.fail(root.show(error.path().unwrap_or(&root.given)), format!("cannot read this folder: {cause}"));
        }
        all.extend(folders);
    }
    all
}
