//! Puts what became of each state into the report of its PATH.

use tflift::PlannedChange;

use super::estate::{Standing, State};
use crate::args::Args;
use crate::disk::Disk;
use crate::report::Record;
use crate::report::states::{Row, Verdict};

pub fn add(state: &State<'_>, args: &Args, disk: &Disk, records: &mut [Record]) {
    let record = &mut records[disk.root_of(&state.environment.folder).unwrap_or(0)];
    let row = row(state, args, disk);
    let mut standing = state.standing();
    if let Some(error) = standing.error.take() {
        record.fail(row.root.clone(), format!("{}: {error}", state.subject));
    }
    if let Some(done) = standing.rehearsal.take() {
        for change in done.changes {
            let message = format!("{} (in {})", change.message, state.subject);
            record.add_planned_change(disk.show(&change.path), change, message);
        }
        for PlannedChange { path, address, message, .. } in done.accepted {
            record.note_about_files(disk.show(&path), format!("accepted in {}: {address}: {message}", state.subject));
        }
    }
    let is_converted = |state: &tflift::PulledState| state.has_flat_resources() && !state.is_readable_by_0_11();
    if matches!(row.verdict, Verdict::Ready | Verdict::Stored)
        && state.source.as_ref().is_some_and(|source| is_converted(&source.pulled.state))
    {
        let message = format!(
            "0.11 cannot read the backup of {}; for one that it can, TERRAFORM_0_11 has to reach the backend",
            state.subject
        );
        record.note_about_files(row.root.clone(), message);
    }
    record.states.get_or_insert_default().push(row);
}

pub fn row(state: &State<'_>, args: &Args, disk: &Disk) -> Row {
    let standing = state.standing();
    let (verdict, done) = (standing.verdict.unwrap_or(Verdict::Left), standing.rehearsal.as_ref());
    Row {
        root: disk.show(&state.environment.folder),
        name: state.environment.name.clone(),
        workspace: state.workspace.clone(),
        verdict,
        next: standing.next.clone().unwrap_or_else(|| usual_next_step(verdict, &standing, args)),
        steps: done.map(|done| done.steps.clone()).unwrap_or_default(),
        harmless_updates: done.map_or(0, |done| done.harmless_updates),
        accepted_changes: done.map_or(0, |done| done.accepted.len()),
        backup: standing.backup.as_deref().map(|file| disk.show(file)),
        needs_a_person: match verdict {
            Verdict::Stored | Verdict::Current | Verdict::Empty => false,
            Verdict::Ready => args.carry,
            Verdict::Changes | Verdict::Waiting | Verdict::Left | Verdict::Error => true,
        },
    }
}

fn usual_next_step(verdict: Verdict, standing: &Standing, args: &Args) -> String {
    let left_to_apply =
        standing.rehearsal.as_ref().and_then(|done| match (done.accepted.len(), done.harmless_updates) {
            (0, 0) => None,
            (0, _) => Some("harmless updates are left for your next apply"),
            _ => Some("accepted changes are left for your next apply"),
        });
    let step = match verdict {
        Verdict::Stored => Some("run `init -reconfigure`"),
        Verdict::Ready if args.carry => Some("nothing was stored; run this again with --yes, or in a terminal"),
        Verdict::Ready => Some("run this again with --carry"),
        Verdict::Changes => Some("mend the code, or list the changes under `accept` in tflift.toml"),
        Verdict::Error => Some("see its error above"),
        Verdict::Current | Verdict::Waiting | Verdict::Left | Verdict::Empty => None,
    };
    let has_passed = matches!(verdict, Verdict::Stored | Verdict::Current);
    Vec::from_iter(step.into_iter().chain(left_to_apply.filter(|_| has_passed))).join("; ")
}
