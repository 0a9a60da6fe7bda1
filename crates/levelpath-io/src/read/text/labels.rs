//! Labels that are numbers: pandas writes 0, 1, 2, … above and beside a frame without names.
//!
//! They are dropped when the evidence is strong. Otherwise the user is told, and when the doubt
//! is great the file is refused until `--labels` settles it.

use super::Input;
use super::sheet::{Corner, Sheet};
use crate::error::{Result, refuse};
use crate::read::Labels;

/// This many values that count 0, 1, 2, … are no coincidence, unless the whole grid is a ramp.
const CONVINCING: usize = 8;

/// The first rows or the first columns.
struct Edge {
    first: Vec<f64>,
    /// Whether the next line inward is evenly spaced too, as in a grid made by a formula.
    is_ramp: bool,
}

impl Edge {
    fn new(len: usize, depth: usize, value: impl Fn(usize, usize) -> f64) -> Self {
        let line = |depth| (0..len).map(|at| value(depth, at)).collect::<Vec<_>>();
        Self { first: line(0), is_ramp: depth < 2 || len > 2 && is_even(&line(1)) }
    }
}

/// Whether `values` are 0, 1, 2, … or 1, 2, 3, ….
fn counts(values: &[f64]) -> bool {
    matches!(values, [0.0, ..] | [1.0, _, ..])
        && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

fn is_even(values: &[f64]) -> bool {
    values.windows(3).all(|w| (w[2] - 2.0 * w[1] + w[0]).abs() <= 1e-3 * (w[1] - w[0]).abs())
}

fn is_scale(values: &[f64]) -> bool {
    values.len() > 2 && values[0] != values[1] && is_even(values)
}

/// Drops a first row and a first column of numeric labels; gives the size that is left.
pub(super) fn drop_numeric(
    input: &Input,
    sheet: &mut Sheet,
    rows: usize,
    cols: usize,
    notes: &mut Vec<String>,
) -> Result<(usize, usize)> {
    if input.options.labels != Labels::Auto {
        return Ok((rows, cols));
    }
    let numbers = &sheet.lines.numbers;
    let top = Edge::new(cols, rows, |row, col| numbers.float(row * cols + col));
    let left = Edge::new(rows, cols, |col, row| numbers.float(row * cols + col));
    let (drop_row, drop_col) = match sheet.corner.take() {
        Some(corner) => {
            let both = around_corner(corner, &top, &left, notes)?;
            (both, both)
        }
        None => {
            let (named, indexed) = (!sheet.names.is_empty(), sheet.has_label_column);
            let decimals = numbers.has_decimals();
            let row_flag = if indexed { ("both", "column") } else { ("row", "none") };
            let col_flag = if named { ("both", "row") } else { ("column", "none") };
            (
                !named && along_edge(&top, "row", row_flag, decimals, notes)?,
                !indexed && along_edge(&left, "column", col_flag, decimals, notes)?,
            )
        }
    };
    if drop_row {
        sheet.lines.numbers.drop_first(cols);
    }
    if drop_col {
        sheet.lines.numbers.drop_column(0, cols);
    }
    Ok((rows - usize::from(drop_row), cols - usize::from(drop_col)))
}

/// Whether the first row and column are labels, given that the field they share is no value.
fn around_corner(corner: Corner, top: &Edge, left: &Edge, notes: &mut Vec<String>) -> Result<bool> {
    let (above, beside) = (&top.first[1..], &left.first[1..]);
    if counts(above) && counts(beside) {
        notes.push(
            "skipped the first row and column, which number the others (--labels none keeps them)"
                .into(),
        );
        return Ok(true);
    }
    let suspect = !top.is_ramp
        && !beside.is_empty()
        && (above.len() > 2 && counts(above) || is_scale(above) && is_scale(beside));
    match corner {
        Corner::Word(error) if !suspect => return Err(error),
        Corner::Empty if !suspect => notes.push(
            "the first cell is empty, so it is blocked; if the first row and column are labels, give --labels both".into(),
        ),
        _ => refuse!(
            "the first cell holds no value, and the first row and column look like labels; give \
             --labels both if they are, or --labels none if they are values"
        ),
    }
    Ok(false)
}

/// Whether the first row or column is labels. `flags` are the `--labels` for yes and for no.
fn along_edge(
    edge: &Edge,
    name: &str,
    (yes, no): (&str, &str),
    has_decimals: bool,
    notes: &mut Vec<String>,
) -> Result<bool> {
    let (values, len) = (&edge.first, edge.first.len());
    let from_zero = counts(values) && values[0] == 0.0;
    if len < 2 || !(from_zero || is_scale(values) && !edge.is_ramp && (len > 3 || counts(values))) {
        return Ok(false);
    }
    let seen = format!("the first {name} runs evenly from {} to {}", values[0], values[len - 1]);
    if counts(values) && !edge.is_ramp {
        if from_zero && has_decimals && len > 2 {
            notes.push(format!("{seen}, so it was skipped as labels (--labels {no} keeps it)"));
            return Ok(true);
        }
        if len >= CONVINCING {
            refuse!(
                "{seen}, as labels do; give --labels {yes} if it is labels, or --labels {no} if it is values"
            );
        }
    }
    notes.push(format!("{seen} and was read as values; if it is labels, give --labels {yes}"));
    Ok(false)
}
