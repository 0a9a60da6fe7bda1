//! The command line of `check`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Command};
use levelpath::internal::thread_count;

use super::objective::ObjectiveParser;
use crate::program::{Launch, Program};
use crate::question::{Moves, Objective, Question};
use crate::shell::line;
use crate::span::Span;

const LARGEST_SIDE: usize = 3000;
const TIME_LIMIT: &str = "10";
const MEMORY_LIMIT: u32 = 256;
const BUDGET: &str = "60";
pub const MEGABYTE: u64 = 1 << 20;

const AFTER_HELP: &str = "\
PROGRAM reads n and then n rows of n integers, and prints the answer. It runs many times, with your
own rights and without a shell. The exit status is 0 if no fault is found, and 1 if one is.

Default limits:
  range, minimax, maximin         n 2..100, values 0..200       (BOJ 1981)
  those with --moves right-down   n 1..100, values 1..100       (Codetree)
  longest                         n 1..500, values 1..1000000   (BOJ 1937)

Examples:
  levelpath check range -- python3 mine.py
  levelpath check range --moves right-down -- ./a.out
  levelpath check longest --time-limit 2 -- java -Xss256m Main
  levelpath check minimax --size 1..50 --values 0..2499 --save failing.txt -- ./a.out";

/// Find a small input that a contest program gets wrong
#[derive(Clone, Debug, Args)]
#[command(after_help = AFTER_HELP)]
pub struct CheckArgs {
    /// What the program is meant to compute
    #[arg(value_parser = ObjectiveParser)]
    objective: Objective,

    /// The steps that a path may take
    #[arg(long, default_value = "4")]
    moves: Moves,

    /// For longest: strictly falling in place of rising
    #[arg(long)]
    falling: bool,

    /// The least and greatest n [default: the judge's]
    #[arg(long, value_name = "LO..HI", value_parser = sides)]
    size: Option<Span<usize>>,

    /// The least and greatest value of a cell [default: the judge's]
    #[arg(long, value_name = "LO..HI", value_parser = values, allow_hyphen_values = true)]
    values: Option<Span<i64>>,

    /// The time allowed for one run
    #[arg(long, value_name = "SECONDS", default_value = TIME_LIMIT, value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Duration,

    /// The peak resident memory allowed, which is also the stack limit
    #[arg(long, value_name = "MB", default_value_t = MEMORY_LIMIT, value_parser = megabytes)]
    #[arg(allow_negative_numbers = true)]
    memory_limit: u32,

    /// The time for the search, and once more for shrinking
    #[arg(long, value_name = "SECONDS", default_value = BUDGET, value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    pub(super) budget: Duration,

    /// The same seed gives the same grids; another gives others
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,

    /// Write the failing input to FILE
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,

    /// Print the report as one JSON object
    #[arg(long)]
    pub(super) json: bool,

    /// How many runs at a time [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Show no progress
    #[arg(long, short)]
    pub(super) quiet: bool,

    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl CheckArgs {
    pub(super) fn question(&self) -> Question {
        Question { objective: self.objective, moves: self.moves, falling: self.falling }
    }

    pub(super) fn sides(&self) -> Span<usize> {
        self.size.unwrap_or(self.question().sides())
    }

    pub(super) fn values(&self) -> Span<i64> {
        self.values.unwrap_or(self.question().values())
    }

    pub(super) fn program(&self) -> Program<'_> {
        let memory_limit = u64::from(self.memory_limit) * MEGABYTE;
        Program { command: &self.command, time_limit: self.time_limit, memory_limit }
    }

    /// More runs than cores would only slow each other down.
    pub(super) fn threads(&self) -> usize {
        thread_count(self.threads.unwrap_or(0)).min(thread_count(0))
    }

    /// The program and its arguments, quoted for a shell.
    pub(super) fn program_line(&self) -> String {
        line(&self.command)
    }

    pub(super) fn launch(&self) -> Launch<'_> {
        Launch { check: self.options_line(self.question()), command: &self.command }
    }

    /// The options of `check` that stand among the program's arguments.
    pub(super) fn stray_options(&self) -> Vec<String> {
        let is_given = |flag: &String| {
            let mut words = self.command[1..].iter().map(|word| word.to_string_lossy());
            words.any(|word| word.split('=').next() == Some(flag))
        };
        let check = Self::augment_args(Command::new("check"));
        let flags = check.get_arguments().filter_map(|arg| arg.get_long());
        flags.map(|flag| format!("--{flag}")).filter(is_given).collect()
    }

    /// A command that repeats this check.
    pub(super) fn command_line(&self) -> String {
        let options = self.options_line(self.question());
        format!("{options} --seed {} -- {}", self.seed, self.program_line())
    }

    /// The start of a command that asks `question` within the limits that were given.
    pub(super) fn options_line(&self, question: Question) -> String {
        let unusual = |flag: &str, time: Duration, usual: &str| {
            (seconds(usual) != Ok(time)).then(|| format!("{flag} {}", time.as_secs_f64()))
        };
        let memory = self.memory_limit;
        let words = [
            Some(format!("levelpath check {}", question.words())),
            self.size.map(|size| format!("--size {size}")),
            self.values.map(|values| format!("--values {values}")),
            unusual("--time-limit", self.time_limit, TIME_LIMIT),
            (memory != MEMORY_LIMIT).then(|| format!("--memory-limit {memory}")),
            unusual("--budget", self.budget, BUDGET),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn sides(text: &str) -> Result<Span<usize>, String> {
    let span = Span::parse(text, "the least and greatest n of an n × n grid, such as 2..100")?;
    let allowed = span.low >= 1 && span.high <= LARGEST_SIDE;
    allowed.then_some(span).ok_or_else(|| format!("n has to be within 1..{LARGEST_SIDE}"))
}

fn values(text: &str) -> Result<Span<i64>, String> {
    Span::parse(text, "two signed 64-bit integers, such as 0..200")
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    let expected = "expected a number of seconds from 0.001 to 10000000, such as 2 or 0.5";
    seconds.map(Duration::from_secs_f64).ok_or_else(|| expected.into())
}

fn megabytes(text: &str) -> Result<u32, String> {
    let megabytes = text.parse().ok().filter(|&megabytes| megabytes > 0);
    megabytes.ok_or_else(|| "expected a whole number of megabytes above 0, such as 256".into())
}
