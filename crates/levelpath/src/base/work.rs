//! Threads, progress and cancelling for one call.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use fearless_simd::Level;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::options::Callback;
use crate::{Error, Options};

/// How many tiles a solver handles between two calls of [`Work::check`]. That is usually well under
/// a millisecond, but each may be the first to touch a huge page.
pub const CHECK_EVERY: u64 = 512;

/// More threads than this only cost memory and start-up time.
const MOST_THREADS: usize = 256;

/// How many threads to use when `asked` for so many; 0 asks for one a core.
pub fn thread_count(asked: usize) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    if asked == 0 { cores() } else { asked }.min(MOST_THREADS)
}

/// Thresholds that the tests move, so that small grids reach every part of the code.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// The vector instructions to use in place of the best that the processor has.
    pub level: Option<Level>,
    /// Use threads on work of any size.
    pub always_threads: bool,
    /// How many tile visits the range search may spend before it contracts the grid to a graph.
    pub flood_budget: Option<u64>,
    /// Measure paths with diagonals in 64 bits, as for very long ones.
    pub wide_distances: bool,
}

pub struct Work<'a> {
    /// The threads asked for; 0 is one a core.
    asked: usize,
    /// It ends with the call: a lasting one would hang in a forked process.
    pool: OnceLock<Option<ThreadPool>>,
    pub tuning: Tuning,
    callback: Option<&'a Callback>,
    /// The share last reported, or `None` once cancelled.
    share: Mutex<Option<f64>>,
}

impl<'a> Work<'a> {
    /// Runs `solve`, which may use several threads if it is `large` and the options allow.
    pub fn run<R>(
        options: &'a Options,
        large: bool,
        solve: impl FnOnce(&Self) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let work = Self {
            asked: if large || options.tuning.always_threads { options.threads } else { 1 },
            pool: OnceLock::new(),
            tuning: options.tuning,
            callback: options.progress.as_deref(),
            share: Mutex::new(Some(0.0)),
        };
        work.check()?;
        let result = solve(&work)?;
        work.report(1.0)?;
        Ok(result)
    }

    /// The number of threads. Starts them, if there are several.
    pub fn threads(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `job` on every item, side by side if there are threads.
    pub fn for_each<T: Send>(
        &self,
        items: &mut [T],
        job: impl Fn(&mut T) -> Result<(), Error> + Sync + Send,
    ) -> Result<(), Error> {
        match if items.len() > 1 { self.pool() } else { None } {
            Some(pool) => pool.install(|| items.par_iter_mut().try_for_each(job)),
            None => items.iter_mut().try_for_each(job),
        }
    }

    /// The results of `job` on every item, in order.
    pub fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        job: impl Fn(T) -> Result<R, Error> + Sync + Send,
    ) -> Result<Vec<R>, Error> {
        match self.pool() {
            Some(pool) => pool.install(|| items.into_par_iter().map(job).collect()),
            None => items.into_iter().map(job).collect(),
        }
    }

    /// Runs `job` on one of the threads, from where many short [`for_each`](Self::for_each)s cost far less.
    pub fn among_threads<R: Send>(&self, job: impl FnOnce() -> R + Send) -> R {
        match self.pool() {
            Some(pool) => pool.install(job),
            None => job(),
        }
    }

    /// `None` for one thread, and if the system will not start more.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let threads = thread_count(self.asked);
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }

    /// Tells the caller that `share` of the work is done, and fails if they cancel.
    pub fn report(&self, share: f64) -> Result<(), Error> {
        let Some(callback) = self.callback else { return Ok(()) };
        let mut reported = lock(&self.share);
        *reported = reported
            .map(|last| last.max(share.min(1.0)))
            .filter(|&now| callback(now).is_continue());
        reported.map(drop).ok_or(Error::Cancelled)
    }

    /// Fails if the caller cancels.
    pub fn check(&self) -> Result<(), Error> {
        self.report(0.0)
    }

    /// Counts one more step of a loop, and checks every [`CHECK_EVERY`].
    #[inline]
    pub fn tick(&self, count: &mut u64) -> Result<(), Error> {
        *count += 1;
        if count.is_multiple_of(CHECK_EVERY) { self.check() } else { Ok(()) }
    }
}

/// Locks a mutex whose data stays sound if a holder panics (only the caller's callback can).
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
