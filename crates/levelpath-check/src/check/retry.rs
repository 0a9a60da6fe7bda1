//! Shrinks a failure by running the real program again.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::judge::{Judge, Trial};
use super::plan::Plan;
use super::race;
use super::recipe::Recipe;
use super::search::Finding;
use super::shrink::{Shrinker, Tester};
use super::sibling;
use super::verdict::Fault;
use crate::Error;
use crate::question::Question;
use crate::square::Square;

/// The failure to report.
pub struct Failure {
    pub fault: Fault,
    pub trial: Trial,
    /// The runs that came after the search, not counting those that another thread made pointless.
    pub runs: usize,
    /// Whether the same grid, run once more, did not fail in the same way.
    pub erratic: bool,
    /// Whether the budget or Ctrl-C ended the shrinking.
    pub unfinished: bool,
    /// Another question, which the program answers rightly.
    pub sibling: Option<Question>,
    /// Where the input has been saved.
    pub file: Option<PathBuf>,
}

struct Retry<'a> {
    judge: Judge<'a>,
    deadline: Instant,
    progress: &'a ProgressBar,
    failure: Failure,
}

pub fn shrink(
    mut judge: Judge<'_>,
    plan: &Plan,
    Finding { recipe: origin, fault, trial }: Finding,
    progress: &ProgressBar,
) -> Result<Failure, Error> {
    let args = judge.args;
    // A smaller grid that takes far longer has met some other bug, which is not worth the wait.
    let patience = (trial.run.time * 4).max(Duration::from_secs(2));
    judge.program.time_limit = judge.program.time_limit.min(patience);
    let explodes = fault == Fault::Memory && trial.run.time > Duration::from_secs(2);
    let (grid, costly) = (trial.grid.clone(), fault == Fault::Timeout || explodes);
    let failure = Failure {
        fault,
        trial,
        runs: 0,
        erratic: false,
        unfinished: false,
        sibling: None,
        file: None,
    };
    let mut retry = Retry { judge, deadline: Instant::now() + args.budget, progress, failure };
    let shrinker = Shrinker::new(&mut retry, grid, args.sides().low, args.values());
    let make = |recipe: Recipe| recipe.grid(args.question(), args.values());
    let remake = |side| make(Recipe { side, ..origin });
    if costly {
        shrinker.shrink_once(remake)?;
    } else {
        shrinker.shrink(remake, plan.second_chances(origin).map(make))?;
        // At the least side that exceeds the memory limit, chance decides.
        if retry.failure.fault != Fault::Memory {
            let again = retry.first_failing(&[retry.failure.trial.grid.clone()])?;
            retry.failure.erratic = again.is_none() && retry.is_open();
        }
    }
    retry.failure.unfinished = !retry.is_open();
    if retry.failure.fault == Fault::WrongNumber && !retry.failure.erratic {
        let (sibling, runs) =
            sibling::find(judge, plan, &retry.failure.trial, &|| !retry.is_open())?;
        retry.failure.sibling = sibling;
        retry.failure.runs += runs;
    }
    Ok(retry.failure)
}

impl Retry<'_> {
    fn is_open(&self) -> bool {
        Instant::now() < self.deadline && !self.judge.interrupts.arrived()
    }
}

impl Tester for Retry<'_> {
    fn first_failing(&mut self, grids: &[Square]) -> Result<Option<usize>, Error> {
        if !self.is_open() {
            return Ok(None);
        }
        let side = self.failure.trial.grid.side;
        self.progress.set_message(format!("a {side} × {side} grid fails; shrinking it"));
        let attempt = |index: usize, pointless: &dyn Fn() -> bool| {
            let trial = self.judge.trial(grids[index].clone(), &|| pointless() || !self.is_open());
            let alike = |trial: &Trial| trial.fault().as_ref() == Some(&self.failure.fault);
            trial.map(|trial| trial.filter(alike)).transpose()
        };
        let found = race::first(grids.len(), self.judge.args.threads(), || self.is_open(), attempt);
        let Some((index, trial)) = found else {
            self.failure.runs += grids.len();
            return Ok(None);
        };
        self.failure.runs += index + 1;
        self.failure.trial = trial?;
        Ok(Some(index))
    }

    fn answer(&self, grid: &Square) -> Result<i128, Error> {
        Ok(self.judge.args.question().solve(grid, self.judge.args.values())?.value)
    }
}
