//! Follows a position through one round of edits, in either direction.

use std::cell::OnceCell;

/// Bytes that were copied from the old text to the new. An empty run marks where an edit began.
#[derive(Clone, Copy, Debug)]
struct Run {
    old: u32,
    new: u32,
    length: u32,
}

#[derive(Debug, Default)]
pub(crate) struct OffsetMap {
    by_new: Vec<Run>,
    by_old: OnceCell<Vec<Run>>,
}

impl OffsetMap {
    pub(super) fn record(&mut self, old: usize, new: usize, length: usize) {
        // No text is longer than 32 MiB.
        self.by_new.push(Run { old: old as u32, new: new as u32, length: length as u32 });
    }

    fn by_old(&self) -> &[Run] {
        self.by_old.get_or_init(|| {
            let mut runs = self.by_new.clone();
            runs.sort_by_key(|run| (run.old, run.length));
            runs
        })
    }

    fn run_before_new(&self, new: u32) -> Option<&Run> {
        self.by_new[..self.by_new.partition_point(|run| run.new <= new)].last()
    }

    /// Where an old position went, or the nearest place if its text is gone.
    pub fn forward(&self, old: usize) -> usize {
        let (runs, old) = (self.by_old(), old as u32);
        let run = runs[..runs.partition_point(|run| run.old <= old)].last();
        run.map_or(0, |run| run.new + (old - run.old).min(run.length)) as usize
    }

    /// Where a new position came from, or the nearest place if an edit wrote it.
    pub fn backward(&self, new: usize) -> usize {
        let new = new as u32;
        self.run_before_new(new).map_or(0, |run| run.old + (new - run.new).min(run.length)) as usize
    }

    /// Where the byte at a new position was copied from, unless an edit wrote it.
    pub fn origin(&self, new: usize) -> Option<usize> {
        let new = new as u32;
        self.run_before_new(new).filter(|run| new < run.new + run.length).map(|run| (run.old + new - run.new) as usize)
    }
}
