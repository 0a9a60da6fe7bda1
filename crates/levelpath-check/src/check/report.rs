//! The result of a check, and what its text and its JSON share.

use super::args::{CheckArgs, MEGABYTE};
use super::retry::Failure;
use super::search::Record;
use super::verdict::Fault;
use super::visible;
use crate::program::{Ending, MOST_OUTPUT, Run, signal_name};
use crate::question::name_of;

pub struct Report<'a> {
    pub args: &'a CheckArgs,
    pub records: Vec<Record>,
    pub hurried: bool,
    pub failure: Option<Failure>,
}

impl Report<'_> {
    pub fn slowest(&self) -> Option<&Record> {
        self.records.iter().max_by_key(|record| record.time)
    }

    pub fn peak_memory(&self) -> Option<u64> {
        self.records.iter().filter_map(|record| record.memory).max()
    }

    pub fn families(&self) -> Vec<String> {
        let mut names: Vec<_> = self.records.iter().map(|it| name_of(it.recipe.family)).collect();
        names.sort();
        names.dedup();
        names
    }

    pub fn sides(&self) -> [usize; 2] {
        let sides = self.records.iter().map(|record| record.recipe.side);
        [sides.clone().min(), sides.max()].map(Option::unwrap_or_default)
    }

    pub fn headline(&self, failure: &Failure) -> String {
        let (side, program) = (failure.trial.grid.side, self.args.program());
        let place = format!("on a grid of {side} × {side}");
        match (&failure.fault, failure.trial.run.ending) {
            (Fault::Timeout, _) => {
                let limit = program.time_limit.as_secs_f64();
                format!("Time-out {place}: the program ran for over {limit} s.")
            }
            (Fault::Memory, Ending::OverMemory) => {
                let limit = program.memory_limit / MEGABYTE;
                format!("Memory limit exceeded {place}: the program used over {limit} MB.")
            }
            (Fault::Memory, _) => format!("Memory limit exceeded {place}: an allocation failed."),
            (_, Ending::Signalled(signal)) => match signal_name(signal) {
                Some(name) => format!("Crash {place}: {name}."),
                None => format!("Crash {place}: signal {signal}."),
            },
            (_, Ending::Exited(status)) if status != 0 => {
                format!("Crash {place}: exit status {status}.")
            }
            (Fault::Flood, _) => {
                format!(
                    "Wrong answer {place}: over {} MB of output.",
                    MOST_OUTPUT as u64 / MEGABYTE
                )
            }
            _ => format!("Wrong answer {place}."),
        }
    }
}

/// The end of standard error, and the exception if a long trace follows it.
pub fn error_lines(run: &Run) -> Vec<String> {
    let exception = run.exception().map(|(_, line)| line..line + 3).unwrap_or_default();
    let keep = |line: usize, count: usize| line + 8 >= count || exception.contains(&line);
    visible::excerpt(run.stderr.trim_ascii_end(), keep)
}
