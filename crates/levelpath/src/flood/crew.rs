//! One [`Probe`] for each thread, taken on only when a search has proved long enough to need them.

use std::sync::Mutex;

use super::Probe;
use crate::Error;
use crate::base::field::Field;
use crate::base::scale::Scale;
use crate::base::work::{Work, lock};
use crate::trip::Trip;

/// The tile visits, about a millisecond's worth, after which threads repay their start.
const LONG: u64 = 30_000;
/// Each probe may come to touch half a byte a cell.
const MOST_PROBES: usize = 8;

pub struct Crew<'a> {
    probes: Vec<Probe<'a>>,
    field: &'a dyn Field,
    trip: &'a Trip,
    scale: &'a Scale,
    work: &'a Work<'a>,
}

impl<'a> Crew<'a> {
    pub fn new(
        field: &'a dyn Field,
        trip: &'a Trip,
        scale: &'a Scale,
        work: &'a Work<'a>,
    ) -> Result<Self, Error> {
        Ok(Self { probes: vec![Probe::new(field, trip, scale, work)?], field, trip, scale, work })
    }

    pub fn first(&mut self) -> &mut Probe<'a> {
        &mut self.probes[0]
    }

    /// Runs `job` on each task with whichever probe is free, and returns the results in order.
    pub fn share_out<T: Send, R: Send>(
        &mut self,
        tasks: Vec<T>,
        job: impl Fn(&mut Probe<'a>, T) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let large = self.field.tiling().tile_count() as u64 >= 4 * LONG;
        if large || self.probes[0].visits() >= LONG || self.work.tuning.always_threads {
            while self.probes.len() < tasks.len().min(MOST_PROBES).min(self.work.threads()) {
                self.probes.push(Probe::new(self.field, self.trip, self.scale, self.work)?);
            }
        }
        let hands = self.probes.len().min(tasks.len());
        let (tasks, results) = (Mutex::new(tasks.into_iter().enumerate()), Mutex::new(Vec::new()));
        let next = || lock(&tasks).next();
        self.work.for_each(&mut self.probes[..hands], |probe| {
            while let Some((at, task)) = next() {
                let result = job(probe, task)?;
                lock(&results).push((at, result));
            }
            Ok(())
        })?;
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_unstable_by_key(|&(at, _)| at);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
