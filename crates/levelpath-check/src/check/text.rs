//! The result of a check, as text.

use std::fmt::{self, Write};

use levelpath::Grid;
use levelpath_write::{Drawing, Screen};

use super::args::MEGABYTE;
use super::notes::notes;
use super::report::{Report, error_lines};
use super::retry::Failure;
use super::search::Record;
use super::visible;
use crate::program::Run;
use crate::question::{Objective, name_of};
use crate::shell::line;

/// A larger input goes to a file.
pub const LARGEST_SHOWN: usize = 20;

impl Report<'_> {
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
            Some(file) => Some(format!("{program} < {}", line(&[&**file]))),
            None if grid.side > LARGEST_SHOWN => None,
            None => Some(format!("printf '{}' | {program}", input.replace('\n', "\\n"))),
        };
        writeln!(out)?;
        if let Some(rerun) = rerun {
            writeln!(out, "To run this input:\n  {}", visible::escaped(&rerun))?;
        }
        writeln!(out, "To repeat this check:\n  {}", visible::escaped(&self.args.command_line()))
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
        let values = grid.values(self.args.values());
        let view = Grid::new(&values, grid.side, grid.side).map_err(|_| fmt::Error)?;
        let drawing = Drawing::new(&view, &answer.path);
        // A large grid gets a sketch at most, so that the verdict stays on the screen.
        let screen = Screen::stdout();
        let small = Screen { width: screen.width.min(80), height: screen.height.min(20), ..screen };
        let screen = if grid.side > LARGEST_SHOWN { small } else { screen };
        // Scaled down, a flat grid is all dots, a short path a speck, and a winding one a blot.
        if drawing.render_numbers(screen).is_none() {
            let (row, col) = answer.path[0];
            if values.iter().all(|&value| value == low) {
                return writeln!(out, "\nEvery cell of the grid holds {low}.");
            } else if cells <= grid.side / 4 {
                let start = format!("row {row}, column {col}, counted from 0");
                return writeln!(out, "\nA best path ({facts}) starts at {start}.");
            } else if cells > 8 * grid.side {
                return writeln!(out, "\nA best path ({facts}) winds too much to be drawn.");
            }
        }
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
