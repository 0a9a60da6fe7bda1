//! `levelpath check`: search, shrink, report.

mod args;
mod json;
mod judge;
mod notes;
mod objective;
mod plan;
mod race;
mod recipe;
mod report;
mod retry;
mod save;
mod search;
mod shrink;
mod sibling;
mod text;
mod verdict;
mod visible;

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish};

use crate::Error;
use crate::program::Interrupts;
use crate::question::Objective;
use crate::stdout::print;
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
    save::validate(args)?;
    args.launch().validate()?;
    let interrupts = Interrupts::hold();
    let judge = Judge { args, program: args.program(), interrupts: &interrupts };
    let mut report = examine(judge).map_err(|error| match error {
        Error::Start(cause) => args.launch().explain(&cause),
        error => error,
    })?;
    let saved = report.failure.as_mut().map_or(Ok(()), |failure| {
        failure.file = save::save(args, &failure.trial.grid)?;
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
    let search::Search { records, finding, hurried } = search::search(judge, &plan, &progress)?;
    if judge.interrupts.arrived() {
        return Err(Error::Interrupted);
    }
    let shrink = |finding| retry::shrink(judge, &plan, finding, &progress);
    Ok(Report { args, records, hurried, failure: finding.map(shrink).transpose()? })
}
