//! A grid as rows of numbers: plain text and CSV.

use std::io::{self, Write};

use crate::{Cells, Digits};

/// Writes a line for each row, with `missing` in place of a cell that has no value.
pub fn write_rows(
    out: &mut dyn Write,
    cells: &dyn Cells,
    separator: u8,
    missing: &str,
    digits: Digits,
) -> io::Result<()> {
    const BATCH: usize = 1 << 16;
    let (rows, cols) = cells.shape();
    let mut text = Vec::new();
    for row in 0..rows {
        for col in 0..cols {
            match cells.value((row, col)) {
                Some(value) => value.append_to(&mut text, digits),
                None => text.extend_from_slice(missing.as_bytes()),
            }
            text.push(if col + 1 < cols { separator } else { b'\n' });
            if text.len() >= BATCH {
                out.write_all(&text)?;
                text.clear();
            }
        }
    }
    out.write_all(&text)
}
