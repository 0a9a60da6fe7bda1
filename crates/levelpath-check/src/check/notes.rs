//! Advice that goes with a verdict.

use std::time::Duration;

use super::report::Report;
use super::retry::Failure;
use super::sibling::WITNESSES;
use super::verdict::Fault;
use super::{CheckArgs, visible};
use crate::program::Ending;
use crate::question::{Moves, Question, name_of};

const JUDGES_TIME: Duration = Duration::from_secs(2);

pub fn notes(report: &Report<'_>) -> Vec<String> {
    let notes = match &report.failure {
        Some(failure) => on_failure(failure),
        None => on_pass(report),
    };
    let fixed = notes.into_iter().filter(|note| note.0).map(|note| note.1.to_owned());
    let sibling = report.failure.as_ref().and_then(|failure| on_sibling(report.args, failure));
    on_stray_options(report.args).into_iter().chain(sibling).chain(fixed).collect()
}

fn on_stray_options(args: &CheckArgs) -> Option<String> {
    let flags = args.stray_options().join(" and ");
    (!flags.is_empty()).then(|| {
        format!(
            "{flags} went to the program, as does everything after --. Options for check go \
             before the --."
        )
    })
}

fn on_sibling(args: &CheckArgs, failure: &Failure) -> Option<String> {
    let describe = |question: Question| {
        let moves = match question.moves {
            Moves::Four => "in 4 directions",
            Moves::Eight => "in 8 directions",
            Moves::RightDown => "only right and down",
        };
        format!("{} with moves {moves}", name_of(question.objective))
    };
    let (sibling, got) = (failure.sibling?, failure.trial.run.answer());
    let (other, asked) = (describe(sibling), describe(args.question()));
    let command = format!("{} -- {}", args.options_line(sibling), args.program_line());
    Some(format!(
        "On this grid, {got} is the answer for {other}, but this check is for {asked}. The \
         program does the same on {WITNESSES} more grids where the two differ. If the first is \
         your problem, run: {}",
        visible::escaped(&command)
    ))
}

/// Each note, with whether it applies.
type Notes = Vec<(bool, &'static str)>;

fn on_pass(report: &Report<'_>) -> Notes {
    vec![
        (
            report.slowest().is_some_and(|record| record.time > JUDGES_TIME),
            "The slowest run is over the 2 seconds that judges usually allow (some give slower \
             languages more). To get such an input, add --time-limit 2.",
        ),
        (
            report.hurried,
            "The budget ran out before every kind of grid had been tried; raise --budget.",
        ),
    ]
}

fn on_failure(failure: &Failure) -> Notes {
    let Failure { fault, trial, .. } = failure;
    let (run, expected) = (&trial.run, trial.expected.value);
    let right = expected.to_string();
    let right_among_others = run.answer().lines().any(|line| line.trim() == right)
        || run.answer().split_whitespace().next_back() == Some(&right);
    let same_number = run.answer().parse() == Ok(expected as f64);
    let wrong_form = *fault == Fault::WrongForm;
    let exception = run.exception().map_or("", |(name, _)| name);
    // A program that dies before it reads has a better explanation on standard error.
    let ran_on = matches!(run.ending, Ending::Exited(0) | Ending::OverTime | Ending::Flooded);
    vec![
        (
            ran_on && !run.read_input,
            "The program never read its input. The grid comes on standard input: n, then n rows.",
        ),
        (
            wrong_form && same_number,
            "The number is right, but a judge compares text: print it as a plain integer.",
        ),
        (
            wrong_form && !same_number && right_among_others,
            "The right answer is there, but with other text, which a judge rejects. Remove prompts \
             and debug output, or send them to standard error.",
        ),
        (
            wrong_form && !same_number && !right_among_others,
            "A judge expects one integer and nothing else. Debug output belongs on standard error.",
        ),
        (
            *fault == Fault::Flood,
            "The program flooded its output and was stopped. Look for debug output or an endless \
             loop; a judge expects one integer.",
        ),
        (
            matches!(fault, Fault::Crash(Ending::Exited(_), _)) && run.answer() == right,
            "The answer is right, but a judge takes any exit status other than 0 for a crash.",
        ),
        (
            exception == "RecursionError",
            "A search can go as deep as the grid has cells. Raise sys.setrecursionlimit beyond \
             that, or use a loop and a list.",
        ),
        (
            exception == "StackOverflowError",
            "Java sets its own stack size. If your judge raises it, do the same here \
             (java -Xss256m Main); otherwise use a loop, or a Thread with a larger stack.",
        ),
        (
            run.ending == Ending::OverMemory,
            "The stack counts as memory, so a very deep or endless recursion ends this way too.",
        ),
        (
            failure.erratic,
            "Run again on this input, the program did not fail in the same way. Look for \
             uninitialised memory, an index out of bounds, or a use of chance.",
        ),
        (failure.unfinished, "Shrinking was cut short, so a smaller input may fail too."),
    ]
}
