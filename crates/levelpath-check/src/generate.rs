//! `levelpath generate`: one grid of a family, printed or saved.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use levelpath::{Grid, MAX_CELLS};
use levelpath_write::{
    Cells, Digits, GridFormat, Picture, Scalar, check_writable, write_atomically, write_rows,
};
use rayon::prelude::*;

use crate::error::{Error, print};
use crate::family::{Canvas, Family, terrain};
use crate::question::{Moves, Objective, Question, name_of};
use crate::random::Random;
use crate::span::Span;

const AFTER_HELP: &str = "\
A square grid is printed in the judge's form: n, then n rows. Any other begins with ROWS COLS.

Examples:
  levelpath generate noise --size 100x100 --values 0..200 --seed 7 > input.txt
  levelpath generate corridor --size 500x500 | ./a.out
  levelpath generate trap --size 5x5 --for range --moves right-down
  levelpath generate terrain --size 4000x6000 -o terrain.npy -o terrain.png";

/// Make a grid: a test input, or fractal terrain
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct GenerateArgs {
    /// The family of the grid
    kind: Family,

    /// The numbers of rows and columns; one number gives a square
    #[arg(long, value_name = "ROWSxCOLS", value_parser = shape)]
    size: (usize, usize),

    /// The least and greatest value; with a decimal point, 32-bit floats
    /// [default: 0.0..3000.0 for terrain, otherwise the judge's]
    #[arg(long, value_name = "LO..HI", value_parser = values, allow_hyphen_values = true)]
    values: Option<Values>,

    /// The objective that the grid should be hard for
    /// [default: longest for corridor, snake, hook, spiral and slope, otherwise range]
    #[arg(long = "for", value_name = "OBJECTIVE")]
    objective: Option<Objective>,

    /// The moves that the grid should be hard for
    #[arg(long, default_value = "4")]
    moves: Moves,

    /// The same seed gives the same grid, on every machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Write to FILE in place of standard output: .txt .csv .npy .tif .asc .png (repeatable)
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
enum Values {
    Integers(Span<i64>),
    Floats(Span<f32>),
}

/// Runs `levelpath generate`.
///
/// # Errors
/// An output has an unknown extension or cannot be written, or the grid does not fit in memory.
pub fn generate(args: &GenerateArgs) -> Result<(), Error> {
    for path in &args.output {
        format_of(path)?;
        check_writable(path).map_err(Error::writing(path))?;
    }
    match args.values() {
        Values::Floats(span) => args.floats(span),
        Values::Integers(span) => match (span.low, span.high) {
            (0.., ..=0xff) => args.integers(span, |value| value as u8),
            (0.., ..=0xffff) => args.integers(span, |value| value as u16),
            (-0x8000.., ..=0x7fff) => args.integers(span, |value| value as i16),
            (-0x8000_0000.., ..=0x7fff_ffff) => args.integers(span, |value| value as i32),
            _ => args.integers(span, |value| value),
        },
    }
}

impl GenerateArgs {
    fn question(&self) -> Question {
        use Family::*;
        let rises = matches!(self.kind, Corridor | Snake | Hook | Spiral | Slope);
        let usual = if rises { Objective::Longest } else { Objective::Range };
        Question { objective: self.objective.unwrap_or(usual), moves: self.moves, falling: false }
    }

    fn values(&self) -> Values {
        let question = self.question();
        let mut limits = question.limits().1;
        // A path through every cell needs as many values.
        if question.objective == Objective::Longest {
            limits.high = limits.high.max((self.size.0 * self.size.1) as i64);
        }
        self.values.unwrap_or(match self.kind {
            Family::Terrain => Values::Floats(Span { low: 0.0, high: 3000.0 }),
            _ => Values::Integers(limits),
        })
    }

    fn integers<T: Scalar>(&self, span: Span<i64>, narrow: fn(i64) -> T) -> Result<(), Error> {
        self.make(span.top(), |level| narrow(span.value(level)))
    }

    fn floats(&self, span: Span<f32>) -> Result<(), Error> {
        const TOP: u64 = 1 << 40;
        let (low, high) = (f64::from(span.low), f64::from(span.high));
        self.make(TOP, |level| {
            let share = level as i64 as f64 / TOP as f64;
            (low * (1.0 - share) + high * share) as f32
        })
    }

    fn make<T: Scalar>(&self, top: u64, value: impl Fn(u64) -> T + Sync) -> Result<(), Error> {
        let (rows, cols) = self.size;
        let mut values = Vec::new();
        values.try_reserve_exact(rows * cols).map_err(|_| {
            Error::Usage(format!("a grid of {rows}x{cols} does not fit in memory; lower --size"))
        })?;
        let random = Random::new(self.seed);
        if self.kind == Family::Terrain {
            values.par_extend(rayon::iter::repeat_n(T::default(), rows * cols));
            terrain::fill(&mut values, cols, random, |height| value(terrain::level(height, top)));
        } else {
            let canvas = Canvas { rows, cols, top, question: self.question() };
            let field = self.kind.field(canvas, random);
            let cells = (0..rows * cols).into_par_iter();
            values.par_extend(cells.map(|at| value(field(at / cols, at % cols))));
        }
        self.write(&Grid::new(&values, rows, cols)?)
    }

    fn write(&self, cells: &dyn Cells) -> Result<(), Error> {
        if self.output.is_empty() {
            return print(|out| write_text(out, cells));
        }
        self.output.iter().try_for_each(|path| {
            let format = format_of(path)?;
            let written = write_atomically(path, |out| match format {
                GridFormat::Text => write_text(out, cells),
                _ => format.write(out, &picture(self, cells), None, 0),
            });
            written.map_err(Error::writing(path))
        })
    }
}

fn format_of(path: &Path) -> Result<GridFormat, Error> {
    let extension = path.extension().unwrap_or_default();
    let mut known = GridFormat::BY_EXTENSION.iter().chain(&[("in", GridFormat::Text)]);
    let found = known.find(|(name, _)| extension.eq_ignore_ascii_case(name));
    found.map(|&(_, format)| format).ok_or_else(|| {
        Error::Usage(format!(
            "cannot tell a format from the name {}; end it in .txt, .csv, .npy, .tif, .asc or .png",
            path.display()
        ))
    })
}

fn write_text(out: &mut dyn Write, cells: &dyn Cells) -> io::Result<()> {
    match cells.shape() {
        (rows, cols) if rows == cols => writeln!(out, "{rows}")?,
        (rows, cols) => writeln!(out, "{rows} {cols}")?,
    }
    write_rows(out, cells, b' ', "nan", Digits::All)
}

fn picture<'a>(args: &GenerateArgs, cells: &'a dyn Cells) -> Picture<'a> {
    Picture {
        cells,
        georeference: None,
        title: format!("Generated {}", name_of(args.kind)),
        facts: vec![
            format!("{} × {} cells", args.size.0, args.size.1),
            format!("seed {}", args.seed),
        ],
        quantity: "value",
        missing: "blocked",
        relief: args.kind == Family::Terrain,
        overlay: None,
    }
}

fn shape(text: &str) -> Result<(usize, usize), String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let (Ok(rows), Ok(cols)) = (rows.trim().parse::<usize>(), cols.trim().parse()) else {
        return Err("expected rows and columns, such as 100x200".into());
    };
    match rows.checked_mul(cols) {
        Some(0) => Err("a grid needs at least one row and one column".into()),
        Some(..=MAX_CELLS) => Ok((rows, cols)),
        _ => Err(format!("a grid has at most {MAX_CELLS} cells")),
    }
}

fn values(text: &str) -> Result<Values, String> {
    let expected = "two signed 64-bit integers such as 0..200, or two decimals such as 0.0..1.5";
    if !text.split("..").any(|limit| limit.contains('.')) {
        return Span::parse(text, expected).map(Values::Integers);
    }
    let span: Span<f32> = Span::parse(text, expected)?;
    let finite = span.low.is_finite() && span.high.is_finite();
    finite.then_some(Values::Floats(span)).ok_or_else(|| "too large for 32-bit floats".into())
}
