//! Migrates every PATH, and hands each one's record to the reports in the order given.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;
use tflift::{Group, Migration, Options};

use crate::args::{Args, Format};
use crate::disk::{Disk, with_slashes};
use crate::report::{Record, Reporter};
use crate::write::{self, Interrupt};
use crate::{Status, diff, ordered};

/// Enough for the deepest nesting that is accepted, also in a debug build.
pub const STACK_SIZE: usize = 16 << 20;

pub fn run(args: &Args) -> Result<Status> {
    let (options, disk) = (args.options()?, Disk::new(args.all_paths()?, &args.exclude)?);
    let threads = args.jobs.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build()?;
    let mut records: Vec<Record> = disk.roots.iter().map(|root| Record::new(&root.given, args.write)).collect();
    let groups = pool.install(|| find_groups(&disk, &mut records));

    let interrupt = Interrupt::default();
    if args.write || args.patch_dir.is_some() {
        interrupt.catch()?;
    }
    if let Some(folder) = &args.patch_dir {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    }
    let shows_progress = !args.quiet && disk.roots.len() > 1 && io::stderr().is_terminal();
    let progress = if shows_progress { ProgressBar::new(disk.roots.len() as u64) } else { ProgressBar::hidden() };
    let worker = Worker { args, options: &options, disk: &disk, base: diff_base(&disk), interrupt: &interrupt };
    let mut collector = Collector {
        args,
        disk: &disk,
        reporter: Reporter::new(args, progress.with_finish(ProgressFinish::AndClear)),
        patches: vec![String::new(); records.len()],
        records,
        finished: 0,
        templates: HashSet::new(),
        patch_names: HashSet::new(),
    };
    let stopped = ordered::for_each(
        &pool,
        &groups,
        |(_, group)| worker.migrate(group),
        |(root, _), done| match done {
            Some(done) => collector.take(*root, done).map_or_else(ControlFlow::Break, ControlFlow::Continue),
            None => ControlFlow::Continue(()),
        },
    );
    if let ControlFlow::Break(error) = stopped {
        return Err(error.into());
    }
    if interrupt.has_come() {
        bail!("interrupted; each module is either as it was or wholly migrated, and another run finishes the job");
    }
    collector.finish_before(disk.roots.len())?;
    Ok(collector.reporter.finish()?)
}

/// Each group, with the first PATH that has a part in it. Modules of two PATHs may call each other.
fn find_groups(disk: &Disk, records: &mut [Record]) -> Vec<(usize, Group)> {
    let found: Vec<_> = disk.roots.par_iter().map(|root| disk.search(root)).collect();
    let mut all = Vec::new();
    for ((root, record), (folders, errors)) in disk.roots.iter().zip(records).zip(found) {
        match &root.folder {
            Err(error) => record.fail(record.path.clone(), format!("cannot read this path: {error}")),
            Ok(_) if folders.is_empty() && errors.is_empty() => {
                record.note(record.path.clone(), "no Terraform files were found".into())
            }
            Ok(_) => {}
        }
        for error in errors {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            record.fail(root.show(error.path().unwrap_or(&root.given)), format!("cannot read this folder: {cause}"));
        }
        all.extend(folders);
    }
    all.par_sort_unstable();
    all.dedup();
    let first_root = |group: &Group| group.folders().filter_map(|folder| disk.root_of(folder)).min().unwrap_or(0);
    let mut groups: Vec<(usize, Group)> =
        tflift::group(disk, &all).into_iter().map(|group| (first_root(&group), group)).collect();
    groups.sort_by_key(|(root, _)| *root);
    groups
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

struct Worker<'a> {
    args: &'a Args,
    options: &'a Options,
    disk: &'a Disk,
    base: PathBuf,
    interrupt: &'a Interrupt,
}

/// A migrated group.
struct Done {
    migration: Migration,
    /// One for each change, if diffs are wanted.
    diffs: Vec<String>,
    failure: Option<write::Failure>,
}

impl Worker<'_> {
    fn migrate(&self, group: &Group) -> Option<Done> {
        let goes_on = || (!self.interrupt.has_come()).then_some(());
        goes_on()?;
        let mut migration = tflift::migrate(self.disk, group, self.options);
        goes_on()?;
        let failure = self.args.write.then(|| write::all_or_none(&migration.changes).err()).flatten();
        if failure.is_some() {
            migration.changes.clear();
            migration.findings.clear();
            migration.notes.clear();
        }
        let is_patch = self.args.patch_dir.is_some();
        let wants_diffs = is_patch || (self.args.format == Format::Diff && !self.args.write);
        let colored = !is_patch && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let diffs = migration.changes.iter_mut().filter(|_| wants_diffs).map(|change| {
            let in_root = || self.disk.roots[self.disk.root_of(&change.path)?].relative(&change.path);
            let name = if is_patch { in_root() } else { change.path.strip_prefix(&self.base).ok() };
            diff::unified(change, &with_slashes(name.unwrap_or(&change.path)), colored)
        });
        let diffs = diffs.collect();
        // A result may wait a while for its turn, and its texts have served.
        for change in &mut migration.changes {
            (change.before, change.after) = (change.before.take().map(|_| String::new()), String::new());
        }
        Some(Done { migration, diffs, failure })
    }
}

struct Collector<'a> {
    args: &'a Args,
    disk: &'a Disk,
    reporter: Reporter<'a>,
    records: Vec<Record>,
    patches: Vec<String>,
    /// How many PATHs have been reported.
    finished: usize,
    /// Several groups may change one template, which must appear once.
    templates: HashSet<PathBuf>,
    patch_names: HashSet<String>,
}

impl Collector<'_> {
    fn take(&mut self, first_root: usize, done: Done) -> io::Result<()> {
        self.finish_before(first_root)?;
        let disk = self.disk;
        let place = |path: &Path| {
            let root = disk.root_of(path).unwrap_or(first_root);
            (root.max(first_root), disk.roots[root].show(path))
        };
        let (Migration { changes, findings, problems, notes, .. }, mut diffs) =
            (done.migration, done.diffs.into_iter());
        for change in changes {
            let (diff, (root, name)) = (diffs.next().unwrap_or_default(), place(&change.path));
            let is_template = change.rules.iter().any(|(rule, _)| *rule == "template-functions");
            if is_template && !self.templates.insert(change.path.clone()) {
                continue;
            }
            self.records[root].change(name, &change);
            if self.args.patch_dir.is_some() {
                self.patches[root].push_str(&diff)
            } else {
                self.reporter.print(&diff)?
            }
        }
        for finding in findings {
            let (root, name) = place(&finding.path);
            self.records[root].find(name, finding);
        }
        for problem in problems {
            let (root, name) = place(&problem.path);
            self.records[root].leave_alone(name, problem);
        }
        for note in notes {
            let (root, name) = place(&note.path);
            self.records[root].note(name, note.message);
        }
        if let Some(write::Failure { path, error }) = done.failure {
            let (root, name) = place(&path);
            self.records[root].fail(
                name,
                format!("cannot write this file, so its module and those tied to it were left alone: {error}"),
            );
        }
        Ok(())
    }

    fn finish_before(&mut self, root: usize) -> io::Result<()> {
        while self.finished < root {
            let mut record = std::mem::take(&mut self.records[self.finished]);
            self.write_patch(&mut record);
            self.reporter.record(record)?;
            self.finished += 1;
        }
        Ok(())
    }

    fn write_patch(&mut self, record: &mut Record) {
        let (Some(folder), Ok(root)) = (&self.args.patch_dir, &self.disk.roots[self.finished].folder) else { return };
        let stem = root.file_name().map_or("root".into(), |name| name.to_string_lossy());
        // A name is taken even with nothing to write, so that it does not depend on other repositories' state.
        let mut names =
            std::iter::once(format!("{stem}.patch")).chain((2..).map(|number| format!("{stem}-{number}.patch")));
        let file = folder.join(names.find(|name| self.patch_names.insert(name.to_lowercase())).unwrap_or_default());
        let patch = std::mem::take(&mut self.patches[self.finished]);
        match (!patch.is_empty()).then(|| write::atomically(&file, &patch)) {
            Some(Ok(())) => record.patch = Some(with_slashes(&file)),
            Some(Err(error)) => record.fail(with_slashes(&file), format!("cannot write this patch: {error}")),
            None => {}
        }
    }
}
