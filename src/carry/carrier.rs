//! Plans the states in the order in which they read each other, and stores those that show no change.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::backups::Backups;
use super::estate::{Source, State};
use super::reads::Reads;
use super::{Tools, lock_files, order, rehearsal};
use crate::report::states::Verdict;

pub struct Carrier<'c> {
    tools: &'c Tools<'c>,
    states: &'c [State<'c>],
    reads: Reads,
    backups: Backups,
    /// The workspaces of a root share its lock file.
    writing: Mutex<()>,
}

impl<'c> Carrier<'c> {
    pub fn new(tools: &'c Tools<'c>, states: &'c [State<'c>], reads: Reads) -> Self {
        Self { tools, states, reads, backups: Backups::new(), writing: Mutex::default() }
    }

    /// Plans each state against a copy. A state that reads another gets the rehearsed copy of that one.
    pub fn rehearse(&self) {
        self.for_each(|id, source| match self.states[id].verdict() {
            None => self.plan(id, source),
            Some(_) => Ok(()),
        });
    }

    /// Stores each state that passes, and plans it first unless `rehearse` has.
    pub fn carry(&self) {
        let was_ready = Vec::from_iter(self.states.iter().map(|state| state.verdict() == Some(Verdict::Ready)));
        self.for_each(|id, source| {
            let state = &self.states[id];
            // Its plan read a copy, whose path would be stored with the data source.
            let is_outdated = was_ready[id] && self.reads.sources[id].iter().any(|other| was_ready[*other]);
            if state.verdict().is_none() || is_outdated {
                self.plan(id, source)?;
            }
            if matches!(state.verdict(), Some(Verdict::Ready | Verdict::Current)) {
                self.hand_over_lock_file(state)?;
            }
            if state.verdict() == Some(Verdict::Ready) {
                self.store(state, source)?;
            }
            Ok(())
        });
    }

    fn for_each(&self, work: impl Fn(usize, &Source<'_>) -> Result<()> + Sync) {
        order::for_each(&self.reads.sources, self.tools.jobs, |id| {
            let state = &self.states[id];
            if let Some(Err(error)) = state.source.as_ref().map(|source| work(id, source)) {
                state.fail(&error);
            }
        });
    }

    fn plan(&self, id: usize, source: &Source<'_>) -> Result<()> {
        let state = &self.states[id];
        let has_stopped =
            |other: &&State<'_>| matches!(other.verdict(), Some(Verdict::Changes | Verdict::Waiting | Verdict::Error));
        if let Some(stopped) = self.reads.sources[id].iter().map(|other| &self.states[*other]).find(has_stopped) {
            state.end(Verdict::Waiting, format!("settle {} first, whose outputs it reads", stopped.subject));
            return Ok(());
        }
        self.tools.tell(&state.subject, "planning");
        let copy_of = |other: usize| {
            let standing = self.states[other].standing();
            standing
                .rehearsal
                .as_ref()
                .filter(|_| standing.verdict == Some(Verdict::Ready))
                .map(|done| done.copy.clone())
        };
        let blocks = self.reads.blocks[id].iter().filter(|(_, other)| self.reads.sources[id].contains(other));
        let copies: Vec<(&str, PathBuf)> =
            blocks.filter_map(|(name, other)| Some((name.as_str(), copy_of(*other)?))).collect();
        let copies: BTreeMap<&str, &Path> = copies.iter().map(|(name, file)| (*name, file.as_path())).collect();
        let done = rehearsal::rehearse(self.tools, source, &state.subject, &copies)?;
        let verdict = match (done.changes.is_empty(), done.needs_storing) {
            (false, _) => Verdict::Changes,
            (true, true) => Verdict::Ready,
            (true, false) => Verdict::Current,
        };
        // Other roots read a local state by its path, which leads into the mirror.
        if let Some(file) = source.backend.file(&source.workspace).filter(|_| verdict == Verdict::Ready) {
            self.tools.mirror.put(&dunce::canonicalize(&file)?, &done.copy)?;
        }
        let mut standing = state.standing();
        (standing.verdict, standing.rehearsal) = (Some(verdict), Some(done));
        Ok(())
    }

    fn hand_over_lock_file(&self, state: &State<'_>) -> Result<()> {
        let Some(text) = state.standing().rehearsal.as_ref().and_then(|done| done.lock_file.clone()) else {
            return Ok(());
        };
        let file = state.environment.folder.join(lock_files::NAME);
        let file = dunce::canonicalize(&file).unwrap_or(file);
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        if fs::read_to_string(&file).is_ok_and(|earlier| earlier == text) {
            return Ok(());
        }
        crate::write::atomically(&file, &text, false)
            .with_context(|| format!("cannot write {}", self.tools.disk.show(&file)))
    }

    fn store(&self, state: &State<'_>, source: &Source<'_>) -> Result<()> {
        self.tools.tell(&state.subject, "storing");
        let disk = self.tools.disk;
        let top = disk.root_of(&state.environment.folder).and_then(|root| disk.roots[root].folder.as_ref().ok());
        let backup = self.backups.keep(top.unwrap_or(&state.environment.folder), &state.subject, &source.pulled.text);
        state.standing().backup = Some(backup.context("cannot back the state up, so it was not changed")?);

        let now = source.backend.pull(&source.workspace)?;
        ensure!(
            now.is_some_and(|now| now.text == source.pulled.text),
            "someone changed the state meanwhile, so it was left as they wrote it; run this again"
        );
        let done = state.standing().rehearsal.as_ref().map(|done| (done.renamed.clone(), done.copy.clone()));
        let (renamed, copy) = done.context("it was never planned")?;
        let pushed = source.backend.push(&source.workspace, &source.pulled, renamed.as_deref(), &copy);
        pushed.context("cannot store the state; if someone holds its lock, run this again when they are done")?;
        state.standing().verdict = Some(Verdict::Stored);
        Ok(())
    }
}
