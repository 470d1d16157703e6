//! Runs jobs on several threads, and delivers their results in order.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// More threads than this gain nothing, and a host may refuse them.
const MAX_THREADS: usize = 256;

/// Calls `each` with the result of `work` for every item, as soon as those before it are done.
/// A thread stops taking items once `work` gives `None`.
pub(crate) fn map_in_order<T: Sync, R: Send>(
    threads: NonZero<usize>,
    items: &[T],
    work: impl Fn(&T) -> Option<R> + Sync,
    mut each: impl FnMut(R),
) {
    let taken = AtomicUsize::new(0);
    let next = || {
        let index = taken.fetch_add(1, Ordering::Relaxed);
        Some((index, work(items.get(index)?)?))
    };
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; threads.get().min(items.len()).min(MAX_THREADS)] {
            scope.spawn(move || std::iter::from_fn(next).try_for_each(|done| sender.send(done)));
        }
        let (mut waiting, mut delivered) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&delivered) {
                each(result);
                delivered += 1;
            }
        }
    });
}
