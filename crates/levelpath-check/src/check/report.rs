//! The result of a check, as text.

use std::fmt::{self, Write};

use levelpath::Grid;
use levelpath_write::{Drawing, Screen};

use super::args::{CheckArgs, MEGABYTE, quoted};
use super::notes::notes;
use super::retry::Failure;
use super::search::Record;
use super::verdict::Fault;
use super::visible;
use crate::program::{Ending, MOST_OUTPUT, Run, signal_name};
use crate::question::{Objective, name_of};

/// A larger input goes to a file.
pub const LARGEST_SHOWN: usize = 20;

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

    pub fn text(&self) -> String {
        let mut out = String::new();
        // Writing to a string cannot fail.
        let _ = match &self.failure {
            Some(failure) => self.write_failure(&mut out, failure),
            None => self.write_pass(&mut out),
        };
        out
    }

    fn write_pass(&self, out: &mut String) -> fmt::Result {
        let (runs, [least, most]) = (self.records.len(), self.sides());
        let plural = if runs == 1 { "" } else { "s" };
        writeln!(out, "No fault found in {runs} run{plural}. That is evidence, not proof.\n")?;
        let (values, seed) = (self.args.values(), self.args.seed);
        writeln!(out, "Tried:       n {least}..{most}, values {values}, seed {seed}")?;
        for (line, names) in self.families().chunks(9).enumerate() {
            writeln!(out, "{:13}{}", if line == 0 { "Families:" } else { "" }, names.join(" "))?;
        }
        if let Some(Record { time, recipe, .. }) = self.slowest() {
            let (seconds, family) = (time.as_secs_f64(), name_of(recipe.family));
            writeln!(out, "Slowest run: {seconds:.2} s ({family}, n = {})", recipe.side)?;
        }
        match self.peak_memory() {
            Some(bytes) => writeln!(out, "Peak memory: {} MB", bytes.div_ceil(MEGABYTE))?,
            None => writeln!(out, "Peak memory: not measured")?,
        }
        self.write_notes(out)
    }

    fn write_failure(&self, out: &mut String, failure: &Failure) -> fmt::Result {
        let (grid, run) = (&failure.trial.grid, &failure.trial.run);
        let input = grid.input(self.args.values());
        let file = failure.file.as_ref().map(|path| path.to_string_lossy());
        writeln!(out, "{}\n", self.headline(failure))?;
        match &file {
            Some(file) if grid.side > LARGEST_SHOWN => {
                writeln!(out, "Input: saved as {}\n", visible::escaped(file))?;
            }
            _ => writeln!(out, "Input:\n{input}")?,
        }
        writeln!(out, "Expected: {}", failure.trial.expected.value)?;
        write_output(out, run)?;
        self.write_path(out, failure)?;
        self.write_notes(out)?;
        let program = self.args.program_line();
        let rerun = match &file {
            Some(file) => Some(format!("{program} < {}", quoted(file))),
            None if grid.side > LARGEST_SHOWN => None,
            None => Some(format!("printf '{}' | {program}", input.replace('\n', "\\n"))),
        };
        writeln!(out)?;
        if let Some(rerun) = rerun {
            writeln!(out, "To run this input:\n  {}", visible::escaped(&rerun))?;
        }
        writeln!(out, "To repeat this check:\n  {}", visible::escaped(&self.args.command_line()))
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
                format!("Wrong answer {place}: over {} MB of output.", MOST_OUTPUT >> 20)
            }
            _ => format!("Wrong answer {place}."),
        }
    }

    fn write_path(&self, out: &mut String, failure: &Failure) -> fmt::Result {
        let (grid, answer) = (&failure.trial.grid, &failure.trial.expected);
        let (low, high, cells) = (answer.low, answer.high, answer.path.len());
        let question = self.args.question();
        let facts = match question.objective {
            Objective::Range => format!("its values lie between {low} and {high}"),
            Objective::Minimax => format!("its highest value is {high}"),
            Objective::Maximin => format!("its lowest value is {low}"),
            Objective::Longest if cells == 1 => "a single cell".into(),
            Objective::Longest if question.falling => {
                format!("{cells} cells, {high} down to {low}")
            }
            Objective::Longest => format!("{cells} cells, {low} up to {high}"),
        };
        // Scaled down, a path that winds through a large grid would cover all of it.
        if grid.side > LARGEST_SHOWN && cells > 8 * grid.side {
            return writeln!(out, "\nA best path ({facts}) winds too much to be drawn.");
        }
        let values = grid.values(self.args.values());
        let cells = Grid::new(&values, grid.side, grid.side).map_err(|_| fmt::Error)?;
        let drawing = Drawing::new(&cells, &answer.path);
        // A large grid gets a sketch at most, so that the verdict stays on the screen.
        let screen = Screen::stdout();
        let small = Screen { width: screen.width.min(80), height: screen.height.min(20), ..screen };
        let screen = if grid.side > LARGEST_SHOWN { small } else { screen };
        write!(out, "\nA best path ({facts}):\n{}", drawing.render(screen))
    }

    fn write_notes(&self, out: &mut String) -> fmt::Result {
        notes(self).iter().try_for_each(|note| writeln!(out, "\nNote: {note}"))
    }
}

fn write_output(out: &mut String, run: &Run) -> fmt::Result {
    let indented = |lines: Vec<String>| lines.join("\n  ");
    match &visible::excerpt(run.answer(), |line, count| line < 5 || line + 3 >= count)[..] {
        [] => writeln!(out, "Received: nothing")?,
        [line] => writeln!(out, "Received: {line}")?,
        lines => writeln!(out, "Received:\n  {}", indented(lines.to_vec()))?,
    }
    match error_lines(run) {
        lines if lines.is_empty() => Ok(()),
        lines => writeln!(out, "\nStandard error:\n  {}", indented(lines)),
    }
}

/// The end of standard error, and the exception if a long trace follows it.
pub fn error_lines(run: &Run) -> Vec<String> {
    let exception = run.exception().map(|(_, line)| line..line + 3).unwrap_or_default();
    let keep = |line: usize, count: usize| line + 8 >= count || exception.contains(&line);
    visible::excerpt(run.stderr.trim_ascii_end(), keep)
}
