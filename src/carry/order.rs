//! Works through the states side by side, each after those that it reads.

use std::collections::BTreeSet;
use std::sync::mpsc;

/// Drops the edges that close a circle, so that states which read each other come in the order of the list.
/// `sources[n]` are the states that state `n` reads.
pub fn without_circles(mut sources: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let (mut is_seen, mut is_open) = (vec![false; sources.len()], vec![false; sources.len()]);
    let mut pending = Vec::from_iter((0..sources.len()).map(|state| (state, false)));
    while let Some((state, is_finished)) = pending.pop() {
        if is_finished {
            is_open[state] = false;
        } else if !is_seen[state] {
            (is_seen[state], is_open[state]) = (true, true);
            sources[state].retain(|source| !is_open[*source]);
            pending.push((state, true));
            pending.extend(sources[state].iter().map(|source| (*source, false)));
        }
    }
    sources
}

/// Calls `work` once for each state, on up to `jobs` threads, when it has returned for all of that state's sources.
pub fn for_each(sources: &[Vec<usize>], jobs: usize, work: impl Fn(usize) + Sync) {
    let mut readers = vec![Vec::new(); sources.len()];
    for (reader, read) in sources.iter().enumerate() {
        read.iter().for_each(|source| readers[*source].push(reader));
    }
    let mut missing = Vec::from_iter(sources.iter().map(Vec::len));
    let mut ready = BTreeSet::from_iter((0..sources.len()).filter(|state| missing[*state] == 0));
    let (sender, finished) = mpsc::channel();
    std::thread::scope(|scope| {
        let mut running = 0;
        loop {
            while let Some(state) = (running < jobs).then(|| ready.pop_first()).flatten() {
                let (work, signal) = (&work, Finished(state, sender.clone()));
                scope.spawn(move || work(signal.state()));
                running += 1;
            }
            let Some(state) = (running > 0).then(|| finished.recv().ok()).flatten() else { return };
            running -= 1;
            for &reader in &readers[state] {
                missing[reader] -= 1;
                ready.extend((missing[reader] == 0).then_some(reader));
            }
        }
    });
}

/// Reports a state as finished when it is dropped, so that a panic does not leave the others waiting.
struct Finished(usize, mpsc::Sender<usize>);

impl Finished {
    fn state(&self) -> usize {
        self.0
    }
}

impl Drop for Finished {
    fn drop(&mut self) {
        let _ = self.1.send(self.0);
    }
}

/// The result of `work` for each item, from up to `jobs` threads.
pub fn map<T: Sync, R: Send + Sync>(items: &[T], jobs: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results = Vec::from_iter(items.iter().map(|_| std::sync::OnceLock::new()));
    for_each(&vec![Vec::new(); items.len()], jobs, |item| drop(results[item].set(work(&items[item]))));
    results.into_iter().filter_map(std::sync::OnceLock::into_inner).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, Mutex};

    use super::*;

    fn order(sources: &[&[usize]]) -> Vec<usize> {
        let order = Mutex::new(Vec::new());
        let sources = without_circles(sources.iter().map(|read| read.to_vec()).collect());
        for_each(&sources, 1, |state| order.lock().unwrap().push(state));
        order.into_inner().unwrap()
    }

    #[test]
    fn a_state_comes_after_those_that_it_reads() {
        assert_eq!(order(&[&[1, 2], &[2], &[], &[]]), [2, 1, 0, 3]);
    }

    #[test]
    fn states_that_read_each_other_or_themselves_are_all_taken() {
        assert_eq!(order(&[&[1], &[0], &[2, 1]]), [0, 1, 2]);
    }

    #[test]
    fn independent_states_run_side_by_side() {
        let both = Barrier::new(2);
        assert_eq!(map(&[1, 2], 2, |number| (both.wait(), number * 2).1), [2, 4]);
    }
}
