//! `--rehearse` and `--carry`: takes the states through the step that the code takes. No other module runs a program.
//!
//! A run remembers nothing of earlier ones. What is left to do follows from the code and the states as it finds them.

mod backend;
mod backups;
mod carrier;
mod code;
mod draft;
mod environments;
mod estate;
mod location;
mod lock_files;
mod mirror;
mod options;
mod order;
mod programs;
mod reads;
mod rehearsal;
mod rows;
mod secrets;
mod settings;
mod settled;
mod terragrunt;
mod work_folder;
mod workplace;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tflift::{Access, Files, RootModule};

use self::carrier::Carrier;
use self::code::Code;
use self::estate::{Estate, State};
use self::mirror::Mirror;
use self::programs::Programs;
pub use self::terragrunt::stand_in_for_terraform;
use self::work_folder::WorkFolder;
use crate::Status;
use crate::args::Args;
use crate::batch::{Batch, Outcome};
use crate::disk::Disk;
use crate::report::Record;
use crate::report::states::{self, Verdict};
use crate::report::text::printable;

/// A plan takes up to a gigabyte with today's aws provider, so a machine's many cores are not all used unasked.
const MOST_JOBS_BY_DEFAULT: usize = 4;

/// What every step works with.
struct Tools<'a> {
    disk: &'a Disk,
    options: &'a tflift::Options,
    work: &'a WorkFolder,
    programs: Programs<'a>,
    mirror: Mirror,
    checksums: lock_files::Checksums,
    jobs: usize,
    is_quiet: bool,
}

impl Tools<'_> {
    fn tell(&self, subject: &str, activity: &str) {
        if !self.is_quiet {
            let _ = writeln!(anstream::stderr(), "{activity} {}", printable(subject, false));
        }
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let (batch, mut records) = Batch::start(args)?;
    let disk = &batch.disk;
    let entries = environments::written_down(disk)?;
    let work = WorkFolder::new()?;
    let programs = Programs::new(batch.options.target, work.path(), &batch.interrupt)?;
    for record in &mut records {
        (record.states, record.log) = (Some(Vec::new()), Some(crate::disk::with_slashes(&programs.log_path)));
    }

    let (code, all_roots) = Code::preview(&batch);
    let roots = Vec::from_iter(all_roots.iter().filter(|root| disk.access(&root.folder) == Access::Writable));
    let paths = disk.roots.iter().filter_map(|root| root.folder.as_ref().ok());
    let copied = paths.chain(roots.iter().flat_map(|root| &root.modules)).cloned();
    let mirror = Mirror::new(work.path(), copied).context("cannot copy the code to plan it")?;
    mirror.show(code.previews.iter().flatten())?;
    let jobs = args.jobs.map_or(batch.pool.current_num_threads().min(MOST_JOBS_BY_DEFAULT), usize::from);
    let tools = Tools {
        disk,
        options: &batch.options,
        work: &work,
        programs,
        mirror,
        checksums: Default::default(),
        jobs,
        is_quiet: args.quiet,
    };

    let Estate { states, unclear } = estate::survey(&tools, &roots, entries, |folder| code.is_sound(folder))?;
    if !unclear.is_empty() {
        draft_settings(disk, &unclear, &mut records)?;
        let failed = states.iter().filter(|state| state.verdict() == Some(Verdict::Error));
        failed.for_each(|state| rows::add(state, args, disk, &mut records));
        return batch.report(records, []);
    }
    choose(&states, &args.environment)?;
    let mut outcomes = code.migrate(&states)?;
    tools.mirror.show(outcomes.iter().filter_map(Outcome::migration))?;

    let carrier = Carrier::new(&tools, &states, reads::of(&states, &roots));
    if !args.yes {
        carrier.rehearse();
    }
    if args.carry && (args.yes || is_confirmed(&batch, &states)) {
        carrier.carry();
    }

    let removals = code.settle(&states, &mut outcomes)?;
    states.iter().for_each(|state| rows::add(state, args, disk, &mut records));
    let by_group = batch.groups.iter().zip(outcomes.into_iter().zip(removals));
    batch.report(
        records,
        by_group.flat_map(|((path, _), (first, second))| {
            [Some(first), second].into_iter().flatten().map(|each| (*path, each))
        }),
    )
}

/// Writes or extends each `tflift.toml`, and gives each root in it a row that says so.
fn draft_settings(disk: &Disk, unclear: &[(&RootModule, Vec<String>)], records: &mut [Record]) -> Result<()> {
    let mut drafts = BTreeMap::<_, String>::new();
    for (root, workspaces) in unclear {
        let path = disk.root_of(&root.folder).unwrap_or(0);
        let file = environments::settings_file(disk.roots[path].folder.as_deref().unwrap_or(&root.folder));
        let next = format!("check what tflift has drafted for it in {}, and run this again", disk.show(&file));
        records[path].states.get_or_insert_default().push(states::Row::left(disk.show(&root.folder), next));
        let entries = draft::entries(root, &Vec::from_iter(workspaces.iter().map(String::as_str)), &file);
        drafts.entry(file).or_default().push_str(&entries);
    }
    drafts.iter().try_for_each(|(file, entries)| {
        draft::append(file, entries).with_context(|| format!("cannot write {}", disk.show(file)))
    })
}

/// Leaves the states that `--environment` does not name.
fn choose(states: &[State<'_>], names: &[String]) -> Result<()> {
    let known =
        BTreeSet::from_iter(states.iter().flat_map(|state| state.environment.name.iter().chain(&state.workspace)));
    let is_all_read = states.iter().all(|state| state.verdict() != Some(Verdict::Error));
    if let Some(unknown) = names.iter().find(|name| is_all_read && !known.contains(name)) {
        let known = Vec::from_iter(known.into_iter().map(String::as_str)).join(", ");
        bail!("no state has the name or the workspace {unknown}; --environment takes one of: {known}");
    }
    for state in states.iter().filter(|state| !state.is_chosen(names)) {
        if matches!(state.verdict(), None | Some(Verdict::Error)) {
            state.standing().error = None;
            state.end(Verdict::Left, "run this again with its --environment, or with none");
        }
    }
    Ok(())
}

/// Shows what would be stored, and asks. With nothing to store there is nothing to ask.
fn is_confirmed(batch: &Batch<'_>, states: &[State<'_>]) -> bool {
    let rows = states.iter().map(|state| rows::row(state, batch.args, &batch.disk));
    let (ready, others): (Vec<_>, Vec<_>) = rows.partition(|row| row.verdict == Verdict::Ready);
    if ready.is_empty() || !io::stdin().is_terminal() {
        return ready.is_empty();
    }
    let _ = write!(
        anstream::stderr(),
        "{}",
        states::question(&ready, others.iter().filter(|row| row.needs_a_person).count())
    );
    // Ctrl-C only sets a flag, which a thread that waits for a line would never see.
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || sender.send(io::stdin().lines().next().and_then(Result::ok).unwrap_or_default()));
    while !batch.interrupt.has_come() {
        if let Ok(answer) = answers.recv_timeout(Duration::from_millis(50)) {
            return matches!(answer.trim().to_lowercase().as_str(), "y" | "yes");
        }
    }
    false
}
