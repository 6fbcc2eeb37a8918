//! Follows a position through one round of edits, in either direction.

use std::cell::OnceCell;

/// Bytes that were copied from the old text to the new. An empty run marks where an edit began.
#[derive(Clone, Copy, Debug)]
struct Run {
    old: usize,
    new: usize,
    length: usize,
}

#[derive(Debug, Default)]
pub(crate) struct OffsetMap {
    by_new: Vec<Run>,
    by_old: OnceCell<Vec<Run>>,
}

impl OffsetMap {
    pub(super) fn record(&mut self, old: usize, new: usize, length: usize) {
        self.by_new.push(Run { old, new, length });
    }

    fn by_old(&self) -> &[Run] {
        self.by_old.get_or_init(|| {
            let mut runs = self.by_new.clone();
            runs.sort_by_key(|run| (run.old, run.length));
            runs
        })
    }

    fn run_before_new(&self, new: usize) -> Option<&Run> {
        self.by_new[..self.by_new.partition_point(|run| run.new <= new)].last()
    }

    fn run_before_old(&self, old: usize) -> Option<&Run> {
        let runs = self.by_old();
        runs[..runs.partition_point(|run| run.old <= old)].last()
    }

    /// Where an old position went, or the nearest place if its text is gone.
    pub fn forward(&self, old: usize) -> usize {
        self.run_before_old(old).map_or(0, |run| run.new + (old - run.old).min(run.length))
    }

    /// Where a new position came from, or the nearest place if an edit wrote it.
    pub fn backward(&self, new: usize) -> usize {
        self.run_before_new(new).map_or(0, |run| run.old + (new - run.new).min(run.length))
    }

    /// Where the byte at a new position was copied from, unless an edit wrote it.
    pub fn origin(&self, new: usize) -> Option<usize> {
        self.run_before_new(new).filter(|run| new < run.new + run.length).map(|run| run.old + new - run.new)
    }
}
