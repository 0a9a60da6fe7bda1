//! Numbered attempts on several threads, with the result that one thread would get.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// The result of the lowest-numbered attempt that has one.
///
/// Attempts start in order, for as long as `open` allows. Each is given a function that tells when
/// an earlier attempt has made it pointless.
pub fn first<T: Send>(
    count: usize,
    threads: usize,
    open: impl Fn() -> bool + Sync,
    attempt: impl Fn(usize, &dyn Fn() -> bool) -> Option<T> + Sync,
) -> Option<(usize, T)> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let work = || {
        while open() {
            let index = next.fetch_add(1, Relaxed);
            let pointless = || index >= end.load(Relaxed);
            if pointless() {
                break;
            }
            if let Some(result) = attempt(index, &pointless) {
                end.fetch_min(index, Relaxed);
                return Some((index, result));
            }
        }
        None
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.min(count)).map(|_| scope.spawn(work)).collect();
        let results = workers.into_iter().filter_map(|worker| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        results.min_by_key(|&(index, _)| index)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn the_lowest_number_wins_and_later_attempts_are_called_off() {
        let (all_started, later_done) = (Barrier::new(3), Barrier::new(2));
        let attempt = |index, pointless: &dyn Fn() -> bool| {
            all_started.wait();
            while index == 2 && !pointless() {
                thread::yield_now();
            }
            // Attempt 0 ends last: after 2, which ends only once 1 has its result.
            if index != 1 {
                later_done.wait();
            }
            Some(index * 10)
        };
        assert_eq!(first(9, 3, || true, attempt), Some((0, 0)));
    }
}
