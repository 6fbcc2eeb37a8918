//! Does work in parallel and takes the results in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

/// How many results each thread may be ahead of the one being waited for. It bounds memory.
const LEAD: usize = 64;

pub fn for_each<T: Sync, R: Send, B>(
    pool: &rayon::ThreadPool,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let is_stopped = AtomicBool::new(false);
    pool.in_place_scope_fifo(|scope| {
        let (mut waiting, mut running) = (items.iter(), VecDeque::new());
        loop {
            for item in waiting.by_ref().take(LEAD * pool.current_num_threads() - running.len()) {
                let (sender, receiver) = mpsc::sync_channel(1);
                let (work, is_stopped) = (&work, &is_stopped);
                scope.spawn_fifo(move |_| {
                    if !is_stopped.load(Ordering::Relaxed) {
                        let _ = sender.send(work(item));
                    }
                });
                running.push_back((item, receiver));
            }
            // A job that sent nothing has panicked, which the scope passes on.
            let Some((item, Ok(result))) = running.pop_front().map(|(item, receiver)| (item, receiver.recv())) else {
                return ControlFlow::Continue(());
            };
            if let ControlFlow::Break(reason) = take(item, result) {
                is_stopped.store(true, Ordering::Relaxed);
                return ControlFlow::Break(reason);
            }
        }
    })
}
