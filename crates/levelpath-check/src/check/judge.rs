//! One grid, one run, one verdict.

use super::CheckArgs;
use super::verdict::Fault;
use crate::Error;
use crate::program::{Interrupts, Program, Run};
use crate::question::Answer;
use crate::square::Square;

/// A grid, and what the program made of it.
pub struct Trial {
    pub grid: Square,
    pub expected: Answer,
    pub run: Run,
}

impl Trial {
    pub fn fault(&self) -> Option<Fault> {
        Fault::of(&self.run, self.expected.value)
    }
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub args: &'a CheckArgs,
    pub program: Program<'a>,
    pub interrupts: &'a Interrupts,
}

impl Judge<'_> {
    /// `None` if the run was cancelled or interrupted.
    pub fn trial(
        &self,
        grid: Square,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Trial>, Error> {
        let values = self.args.values();
        let cancelled = || cancelled() || self.interrupts.arrived();
        let Some(run) = self.program.run(&grid.input(values), &cancelled)? else { return Ok(None) };
        let expected = self.args.question().solve(&grid, values)?;
        Ok(Some(Trial { grid, expected, run }))
    }
}
