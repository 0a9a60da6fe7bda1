//! Labels that are numbers: pandas writes 0, 1, 2, … above and beside a frame without names,
//! and the two axes around a pivot table.
//!
//! They are dropped when the evidence is strong. Otherwise the user is told, and when the doubt
//! is great the file is refused until `--labels` settles it.

use super::Input;
use super::sheet::{Corner, Sheet};
use crate::error::{Error, Result, refuse};
use crate::read::Labels;

/// This many values that count 0, 1, 2, … are no coincidence, unless the whole grid is a ramp.
const CONVINCING: usize = 8;

const AXES_NOTE: &str = "the first row and column run evenly and were read as values; if they are \
                         labels, give --labels both";

/// The first rows or the first columns.
struct Edge {
    first: Vec<f64>,
    /// Whether the next line inward is evenly spaced too, as in a grid made by a formula.
    is_ramp: bool,
    /// Whether, past the corner, it only rises or only falls, and the next line inward does not.
    stands_out: bool,
}

impl Edge {
    fn new(len: usize, depth: usize, value: impl Fn(usize, usize) -> f64) -> Self {
        let line = |depth| (0..len).map(|at| value(depth, at)).collect::<Vec<_>>();
        let (first, next) = (line(0), (depth > 1).then(|| line(1)));
        let is_ramp = next.as_ref().is_none_or(|next| len > 2 && is_even(next));
        let stands_out = len > CONVINCING
            && is_sorted(&first[1..])
            && next.is_some_and(|next| !is_sorted(&next[1..]));
        Self { first, is_ramp, stands_out }
    }

    /// The first row and the first column.
    fn both(sheet: &Sheet, rows: usize, cols: usize) -> [Self; 2] {
        let numbers = &sheet.lines.numbers;
        [
            Self::new(cols, rows, |row, col| numbers.float(row * cols + col)),
            Self::new(rows, cols, |col, row| numbers.float(row * cols + col)),
        ]
    }

    /// Whether, past the corner, it is evenly spaced, unlike the next line inward.
    fn is_axis(&self) -> bool {
        !self.is_ramp && is_scale(&self.first[1..])
    }

    fn is_long_axis(&self) -> bool {
        self.first.len() > CONVINCING && self.is_axis()
    }
}

/// Whether `values` are 0, 1, 2, … or 1, 2, 3, ….
fn counts(values: &[f64]) -> bool {
    matches!(values, [0.0, ..] | [1.0, _, ..])
        && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

fn is_sorted(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

/// Whether `values` are evenly spaced, or were before they were rounded.
fn is_even(values: &[f64]) -> bool {
    let [first, .., last] = *values else { return true };
    let step = (last - first) / (values.len() - 1) as f64;
    // A few values come near a straight line by chance, so they get less room.
    let slack = match values.len() {
        CONVINCING.. => step.abs() / 10.0 + last_place(values).min(step.abs() / 2.0),
        _ => step.abs() / 1000.0 + last_place(values).min(step.abs() / 20.0),
    };
    values.iter().enumerate().all(|(at, value)| (first + step * at as f64 - value).abs() <= slack)
}

/// The unit of the last decimal that any of `values` has, or 0 if they have many.
fn last_place(values: &[f64]) -> f64 {
    let is_whole = |value: f64| (value - value.round()).abs() < 1e-6;
    let mut units = (0..9).map(|decimals| 0.1f64.powi(decimals));
    units.find(|unit| values.iter().all(|value| is_whole(value / unit))).unwrap_or(0.0)
}

fn is_scale(values: &[f64]) -> bool {
    values.len() > 2 && is_sorted(values) && is_even(values)
}

/// For rows divided by spaces, which seldom have labels and so are never refused for them.
pub(super) fn axes_note(input: &Input, sheet: &Sheet, rows: usize, cols: usize) -> Option<String> {
    let doubtful = input.options.labels == Labels::Auto
        && Edge::both(sheet, rows, cols).iter().all(Edge::is_long_axis);
    doubtful.then(|| AXES_NOTE.into())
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
    let [top, left] = Edge::both(sheet, rows, cols);
    let (drop_row, drop_col) = match sheet.corner.take() {
        Some(corner) => {
            let both = around_corner(corner, &top, &left, notes)?;
            (both, both)
        }
        None => {
            let (named, indexed) = (!sheet.names.is_empty(), sheet.has_label_column);
            let decimals = sheet.lines.numbers.has_decimals();
            let row_flag = if indexed { ("both", "column") } else { ("row", "none") };
            let col_flag = if named { ("both", "row") } else { ("column", "none") };
            let axes = !named && !indexed && top.is_axis() && left.is_axis();
            if axes && rows.max(cols) > CONVINCING {
                refuse!(
                    "the first row and column run evenly, as labels do; give --labels both if \
                     they are labels, or --labels none if they are values"
                );
            }
            let drop_row = !named && along_edge(&top, "row", row_flag, decimals, notes)?;
            let drop_col = !indexed && along_edge(&left, "column", col_flag, decimals, notes)?;
            notes.extend((axes && !drop_row && !drop_col).then(|| AXES_NOTE.into()));
            (drop_row, drop_col)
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
    if counts(above) && counts(beside) || top.is_long_axis() && left.is_long_axis() {
        notes.push(
            "skipped the first row and column, which number the others (--labels none keeps them)"
                .into(),
        );
        return Ok(true);
    }
    let suspect = !top.is_ramp
        && !beside.is_empty()
        && (above.len() > 2 && counts(above) || is_scale(above) && is_scale(beside))
        || top.stands_out && left.stands_out;
    match corner {
        Corner::Word(error) if !suspect => {
            let hint = "if the first row and column are labels, give --labels both";
            return Err(Error::input(format!("{error}; {hint}")));
        }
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
        notes.extend(edge.stands_out.then(|| {
            format!(
                "the first {name} is in order, unlike the next, and was read as values; if it is \
                 labels, give --labels {yes}"
            )
        }));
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
