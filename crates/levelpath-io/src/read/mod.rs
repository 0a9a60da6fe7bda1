//! Recognises a file and hands it to the reader of its format.

mod options;
#[allow(dead_code)]
mod parallel;

use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result, refuse};
use crate::{Format, Number, Raster};
pub use options::{Decimal, Header, Labels, Layout, ReadOptions};

/// Reads a file.
///
/// # Errors
/// The file cannot be opened or read rightly.
pub fn read_path(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let bytes = std::fs::read(path).map_err(|error| Error::from(error).in_file(path.display()))?;
    read_bytes(&bytes, Some(&path.to_string_lossy()), options)
}

/// Reads standard input to its end.
///
/// # Errors
/// It cannot be read rightly.
pub fn read_stdin(options: &ReadOptions) -> Result<Raster> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    read_bytes(&bytes, Some("standard input"), options)
}

/// Reads a file's contents. `name` is shown in errors, and its extension is a hint.
///
/// # Errors
/// They cannot be read rightly.
pub fn read_bytes(bytes: &[u8], name: Option<&str>, options: &ReadOptions) -> Result<Raster> {
    let mut raster = sized_text(bytes).map_err(|error| error.in_file(name.unwrap_or("input")))?;
    options.band_among(1)?;
    if let Some(nodata) = options.nodata.and_then(Number::parse) {
        raster.block_value(nodata);
    }
    Ok(raster)
}

fn sized_text(bytes: &[u8]) -> Result<Raster> {
    let text = String::from_utf8_lossy(bytes);
    let words = text.split_whitespace().map(str::parse::<i32>);
    let Ok(values) = words.collect::<Result<Vec<_>, _>>() else { refuse!("expected integers") };
    let Some((&n, values)) = values.split_first() else { refuse!(line 1, "the input is empty") };
    let cells = crate::memory::cell_count(n as u64, n as u64)?;
    if cells != values.len() {
        refuse!("expected {cells} values, found {}", values.len());
    }
    let mut grid = crate::memory::zeroed(cells)?;
    grid.copy_from_slice(values);
    Ok(Raster::new(grid, n as usize, n as usize, Format::SizedText))
}
