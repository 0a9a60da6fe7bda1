//! `levelpath check`: search, shrink, report.

mod args;
mod json;
mod judge;
mod notes;
mod plan;
mod race;
mod recipe;
mod report;
mod retry;
mod search;
mod shrink;
mod verdict;
mod visible;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish};
use levelpath_write::{check_writable, write_atomically};

use crate::error::{Error, print};
use crate::program::Interrupts;
use crate::question::Objective;
pub use args::CheckArgs;
use judge::Judge;
use report::Report;

/// What a check found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// No fault: exit status 0.
    Pass,
    /// A wrong answer, a time-out, a crash or too much memory: exit status 1.
    Fault,
}

/// Runs `levelpath check`, and prints its report on standard output.
///
/// Ctrl-C ends the running programs first, and then takes its usual course.
///
/// # Errors
/// The options conflict, the program cannot be started, or the input cannot be saved.
pub fn check(args: &CheckArgs) -> Result<Outcome, Error> {
    let question = args.question();
    if question.falling && question.objective != Objective::Longest {
        return Err(Error::Usage("--falling is only for longest; leave it out".into()));
    }
    if let Some(path) = &args.save {
        check_writable(path).map_err(Error::writing(path))?;
    }
    args.program().validate()?;
    let interrupts = Interrupts::hold();
    let judge = Judge { args, program: args.program(), interrupts: &interrupts };
    let mut report = examine(judge)?;
    let saved = report.failure.as_mut().map_or(Ok(()), |failure| {
        failure.file = save(args, &failure.trial.grid)?;
        Ok(())
    });
    // The report is worth having even if the file could not be written.
    let text = if args.json { json::json(&report)? } else { report.text() };
    print(|out| out.write_all(text.as_bytes()))?;
    saved.map(|()| if report.failure.is_some() { Outcome::Fault } else { Outcome::Pass })
}

fn examine(judge: Judge<'_>) -> Result<Report<'_>, Error> {
    let args = judge.args;
    let target = if args.quiet { ProgressDrawTarget::hidden } else { ProgressDrawTarget::stderr };
    let progress = ProgressBar::with_draw_target(None, target())
        .with_style(indicatif::ProgressStyle::default_spinner())
        .with_finish(ProgressFinish::AndClear);
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(200));
    }
    let plan = plan::Plan::new(args.question(), args.sides(), args.seed, args.budget);
    let search::Search { records, failure, hurried } = search::search(judge, &plan, &progress)?;
    if judge.interrupts.arrived() {
        return Err(Error::Interrupted);
    }
    let shrink = |(recipe, trial)| retry::shrink(judge, &plan, recipe, trial, &progress);
    Ok(Report { args, records, hurried, failure: failure.map(shrink).transpose()? })
}

/// Writes the input where `--save` says, or to a new file if it is too large to be shown.
fn save(args: &CheckArgs, grid: &crate::square::Square) -> Result<Option<PathBuf>, Error> {
    let input = grid.input(args.values());
    let write = |path: &Path| {
        let result = write_atomically(path, |out| out.write_all(input.as_bytes()));
        result.map(|()| Some(path.to_owned())).map_err(Error::writing(path))
    };
    if let Some(path) = &args.save {
        return write(path);
    }
    if args.json || grid.side <= report::LARGEST_SHOWN {
        return Ok(None);
    }
    // An earlier file is used again if it holds this very input, and is never replaced.
    let is_free = |path: &PathBuf| match path.symlink_metadata() {
        Ok(file) => file.is_file() && std::fs::read(path).is_ok_and(|old| old == input.as_bytes()),
        Err(cause) => cause.kind() == ErrorKind::NotFound,
    };
    let write_in = |folder: &Path| {
        let names = (1..1000).map(|number| folder.join(format!("levelpath-input-{number}.txt")));
        let crowded = || Error::Usage("found no free name for the input; use --save".into());
        write(&names.into_iter().find(is_free).ok_or_else(crowded)?)
    };
    write_in(Path::new("")).or_else(|_| write_in(&std::env::temp_dir()))
}
