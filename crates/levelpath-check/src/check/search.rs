//! Works through the plan until the program fails, the plan ends or the budget is spent.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::judge::{Judge, Trial};
use super::plan::{Plan, Stage};
use super::race;
use super::recipe::Recipe;
use super::verdict::Fault;
use crate::Error;
use crate::span::Span;
use crate::square::Square;

/// One run of the search.
#[derive(Clone, Copy)]
pub struct Record {
    /// The stage and the index in it.
    position: (usize, usize),
    pub recipe: Recipe,
    pub time: Duration,
    pub memory: Option<u64>,
}

/// The first run that failed.
pub struct Finding {
    pub recipe: Recipe,
    pub fault: Fault,
    pub trial: Trial,
}

pub struct Search {
    /// One for each different grid up to the failure, in the plan's order.
    pub records: Vec<Record>,
    pub finding: Option<Finding>,
    /// Whether the budget ended one of the fixed lists early.
    pub hurried: bool,
}

/// The runs so far, by the fingerprint of their grid.
type Records = Mutex<HashMap<u64, Record>>;

pub fn search(judge: Judge<'_>, plan: &Plan, progress: &ProgressBar) -> Result<Search, Error> {
    let args = judge.args;
    let (start, records) = (Instant::now(), Records::default());
    let (mut found, mut hurried) = (None, false);
    let possible = possible_grids(args.sides(), args.values());
    for stage in Stage::ALL {
        let deadline = start + args.budget.mul_f64(stage.deadline());
        // However short the budget, a pass rests on at least one run. A run that has begun gets its
        // full time, or a program that hangs could pass.
        let in_time = || Instant::now() < deadline || lock(&records).is_empty();
        let open = || in_time() && !judge.interrupts.arrived();
        let started = AtomicUsize::new(0);
        found = race::first(plan.len(stage), args.threads(), open, |index, pointless| {
            started.fetch_add(1, Ordering::Relaxed);
            let recipe = plan.recipe(stage, index);
            let result = attempt(judge, recipe, (stage as usize, index), &records, pointless);
            progress.set_message(format!("{} grids tried", lock(&records).len()));
            result.transpose().map(|finding| (stage, finding))
        });
        hurried |= stage != Stage::Random && started.into_inner() < plan.len(stage);
        if found.is_some() {
            break;
        }
    }
    let mut records: Vec<_> = lock(&records).values().copied().collect();
    records.sort_by_key(|record| record.position);
    hurried &= (records.len() as u64) < possible;
    let Some((index, (stage, finding))) = found else {
        return Ok(Search { records, finding: None, hurried });
    };
    records.retain(|record| record.position <= (stage as usize, index));
    Ok(Search { records, finding: Some(finding?), hurried })
}

/// How many different grids the limits allow, up to `u64::MAX`.
fn possible_grids(sides: Span<usize>, values: Span<i64>) -> u64 {
    let of_side = |side: usize| values.top().saturating_add(1).saturating_pow((side * side) as u32);
    (sides.low..=sides.high).map(of_side).fold(0, u64::saturating_add)
}

/// Runs the recipe's grid unless it came earlier in the plan.
fn attempt(
    judge: Judge<'_>,
    recipe: Recipe,
    position: (usize, usize),
    records: &Records,
    pointless: &dyn Fn() -> bool,
) -> Result<Option<Finding>, Error> {
    let draw = || recipe.grid(judge.args.question(), judge.args.values());
    // With only one value, the side tells grids apart, and a repeat need not even be drawn.
    let grid = (judge.args.values().top() > 0).then(draw);
    let fingerprint = grid.as_ref().map_or(recipe.side as u64, Square::fingerprint);
    let came_earlier = |records: &HashMap<u64, Record>| {
        records.get(&fingerprint).is_some_and(|record| record.position < position)
    };
    if came_earlier(&lock(records)) {
        return Ok(None);
    }
    let Some(trial) = judge.trial(grid.unwrap_or_else(draw), pointless)? else { return Ok(None) };
    let mut records = lock(records);
    if !came_earlier(&records) {
        let (time, memory) = (trial.run.time, trial.run.memory);
        records.insert(fingerprint, Record { position, recipe, time, memory });
    }
    Ok(trial.fault().map(|fault| Finding { recipe, fault, trial }))
}

fn lock(records: &Records) -> MutexGuard<'_, HashMap<u64, Record>> {
    records.lock().unwrap_or_else(PoisonError::into_inner)
}
