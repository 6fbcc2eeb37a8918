//! Migrates the code of a run that carries states: once to reach the backends, and then with the states that they hold.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use tflift::{Migration, Options, RootModule};

use super::estate::State;
use super::settled;
use crate::batch::{Batch, Outcome};
use crate::report::states::Verdict;
use crate::write::Failure;

pub struct Code<'b> {
    batch: &'b Batch<'b>,
    /// The group that each module is in.
    groups: HashMap<&'b Path, usize>,
    /// The modules that `--state` could be given for.
    uncalled: HashSet<PathBuf>,
    /// Each group's migration without any state. It has the backend settings that the target takes.
    pub previews: Vec<Option<Migration>>,
}

impl<'b> Code<'b> {
    /// Changes no file, except to finish what a killed run was writing. It also gives the root modules.
    pub fn preview(batch: &'b Batch<'b>) -> (Self, Vec<RootModule>) {
        let worker = batch.worker(&batch.options);
        let look = |(_, group): &(usize, tflift::Group)| {
            (worker.preview(group), tflift::root_modules(&batch.disk, group, &batch.options))
        };
        let (previews, roots): (Vec<_>, Vec<_>) = batch.pool.install(|| batch.groups.par_iter().map(look).unzip());
        let roots = Vec::from_iter(roots.into_iter().flatten());
        let groups = batch
            .groups
            .iter()
            .enumerate()
            .flat_map(|(id, (_, group))| group.folders().map(move |folder| (folder, id)));
        let uncalled = roots.iter().filter(|root| !root.is_called).map(|root| root.folder.clone()).collect();
        (Self { batch, groups: groups.collect(), uncalled, previews }, roots)
    }

    fn group_of(&self, state: &State<'_>) -> Option<usize> {
        self.groups.get(state.code.as_deref().unwrap_or(&state.environment.folder)).copied()
    }

    /// Whether a module can be migrated at all. If not, its error is in the report.
    pub fn is_sound(&self, folder: &Path) -> bool {
        self.groups
            .get(folder)
            .is_none_or(|id| self.previews[*id].as_ref().is_some_and(|preview| preview.problems.is_empty()))
    }

    /// The options with every state. What cannot be read is named, so that no rule counts on having seen them all.
    /// A state that `is_carried` picks is given as its rehearsal left it.
    fn options_with(&self, states: &[State<'_>], is_carried: impl Fn(&State<'_>) -> bool) -> Result<Options> {
        let mut options = self.batch.options.clone();
        options.carries_states = true;
        for state in states.iter().filter(|state| state.verdict() != Some(Verdict::Empty)) {
            let Some(code) = state.code.clone().filter(|code| self.uncalled.contains(code)) else { continue };
            let label = format!("the state of {}", state.subject);
            let copy = state.standing().rehearsal.as_ref().map(|done| done.copy.clone());
            match (copy.filter(|_| is_carried(state)), &state.source) {
                (Some(copy), _) => options.add_carried_state(code, &label, &std::fs::read_to_string(copy)?)?,
                (None, Some(source)) => options.add_state(code, &label, &source.pulled.text)?,
                (None, None) => options.add_unknown_state(code, &label),
            }
        }
        Ok(options)
    }

    /// Migrates each group with its states, and writes it if asked to. A state whose code is not migrated gets its verdict.
    pub fn migrate(&self, states: &[State<'_>]) -> Result<Vec<Outcome>> {
        let options = self.options_with(states, |_| false)?;
        let mut by_group = vec![Vec::new(); self.batch.groups.len()];
        states.iter().for_each(|state| self.group_of(state).into_iter().for_each(|id| by_group[id].push(state)));
        let worker = self.batch.worker(&options);
        let migrate = |id: usize| {
            let (group, own) = (&self.batch.groups[id].1, &by_group[id]);
            let outcome = match self.obstacle(id, own, &options) {
                Some(reason) => Outcome::Failed(Failure {
                    path: own.first().map_or(PathBuf::new(), |state| state.environment.folder.clone()),
                    message: format!("this root and the modules tied to it were left alone, since {reason}"),
                }),
                None => worker.migrate(group),
            };
            if outcome.migration().is_none_or(|migration| !migration.problems.is_empty()) {
                let pending = own.iter().filter(|state| state.verdict().is_none());
                pending.for_each(|state| {
                    state.end(Verdict::Waiting, "mend the error that kept its code from being migrated")
                });
            }
            outcome
        };
        Ok(self.batch.pool.install(|| (0..by_group.len()).into_par_iter().map(migrate).collect()))
    }

    /// Why a group's code has to stay as it is. What is written without a state cannot always be corrected with it.
    fn obstacle(&self, id: usize, states: &[&State<'_>], options: &Options) -> Option<String> {
        let is_flat =
            |state: &&&State<'_>| state.source.as_ref().is_some_and(|source| source.pulled.state.has_flat_resources());
        if let Some(state) = states.iter().find(is_flat).filter(|_| options.providers.upgrades_any()) {
            state.fail(&anyhow!(
                "today's providers cannot read what 0.11 stored; first run `tflift --target 1 --carry`"
            ));
            return Some(format!("the state of {} is still 0.11's", state.subject));
        }
        let would_change = self.previews[id].as_ref().is_some_and(|preview| !preview.changes.is_empty());
        let unread = states.iter().find(|state| would_change && state.verdict() == Some(Verdict::Error));
        let mismatch = || {
            tflift::check_states(&self.batch.disk, &self.batch.groups[id].1, options)
                .err()
                .map(|error| error.to_string())
        };
        unread.map(|state| format!("the state of {} cannot be used", state.subject)).or_else(mismatch)
    }

    /// Takes out the findings that the carried states settle. Gives what was written to remove their TODOs.
    pub fn settle(&self, states: &[State<'_>], outcomes: &mut [Outcome]) -> Result<Vec<Option<Outcome>>> {
        let is_written = self.batch.args.write;
        // A rehearsal shows the findings that `--carry` would leave.
        let is_carried = |state: &State<'_>| match state.verdict() {
            Some(Verdict::Stored | Verdict::Current) => true,
            verdict => verdict == Some(Verdict::Ready) && !is_written,
        };
        let before = settled::options_for_a_look(self.options_with(states, |_| false)?);
        let after = settled::options_for_a_look(self.options_with(states, is_carried)?);
        let known: HashSet<&Path> =
            states.iter().filter(|state| state.source.is_some()).filter_map(|state| state.code.as_deref()).collect();
        let mut carried = known.clone();
        for state in states.iter().filter(|state| !is_carried(state) && state.verdict() != Some(Verdict::Empty)) {
            state.code.as_deref().map(|code| carried.remove(code));
        }

        let worker = self.batch.worker(&after);
        let settle = |(outcome, (_, group)): (&mut Outcome, &(usize, tflift::Group))| {
            let Outcome::Migrated { migration, .. } = outcome else { return None };
            // The table says what these states need, and no person is to run the commands.
            migration.notes.retain(|note| {
                note.steps.is_empty() || !note.steps.iter().all(|step| known.contains(step.root.as_path()))
            });
            if migration.findings.is_empty() || !group.folders().any(|folder| known.contains(folder)) {
                return None;
            }
            let look = |options| {
                settled::look(&self.batch.disk, if is_written { &[] } else { &migration.changes }, group, options)
            };
            let (with_old_states, with_new_states) = (look(&before), look(&after));
            settled::remove(migration, &with_old_states, &with_new_states, &carried);
            (is_written && !with_new_states.changes.is_empty()).then(|| worker.migrate(group).without_remarks())
        };
        Ok(self.batch.pool.install(|| outcomes.par_iter_mut().zip(&self.batch.groups).map(settle).collect()))
    }
}
