//! The borrowed view of a grid, and which of its cells are blocked.

use crate::{Error, Value};

/// A cell as (row, column), both from 0.
pub type Cell = (usize, usize);

/// The most cells that a grid may have: 2³² − 1.
pub const MAX_CELLS: usize = u32::MAX as usize;

/// A rectangular grid, borrowed from a slice in row-major order.
///
/// NaN, ±infinity, the [`nodata`](Self::nodata) value and cells that are `false` in the
/// [`mask`](Self::mask) are *blocked*: no path enters, starts or ends there.
///
/// ```
/// let grid = levelpath::Grid::new(&[1, 2, -9999, 4, 5, 6], 2, 3)?.nodata(-9999);
/// assert_eq!(grid.get((1, 0)), Some(4));
/// assert_eq!(grid.get((0, 2)), None);
/// # Ok::<(), levelpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a, T> {
    pub(crate) values: &'a [T],
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) nodata: Option<T>,
    pub(crate) mask: Option<&'a [bool]>,
}

impl<'a, T: Value> Grid<'a, T> {
    /// Views `values` as `rows` rows of `cols` cells.
    ///
    /// # Errors
    /// The grid is empty, has over [`MAX_CELLS`] cells, or `values` has another length.
    pub fn new(values: &'a [T], rows: usize, cols: usize) -> Result<Self, Error> {
        match rows.checked_mul(cols) {
            Some(0) => Err(Error::Empty),
            Some(expected @ ..=MAX_CELLS) if expected != values.len() => {
                Err(Error::Length { expected, found: values.len() })
            }
            Some(..=MAX_CELLS) => Ok(Self { values, rows, cols, nodata: None, mask: None }),
            _ => Err(Error::TooLarge),
        }
    }

    /// Blocks the cells that equal `value`, in place of any earlier nodata value.
    #[must_use]
    pub fn nodata(mut self, value: T) -> Self {
        self.nodata = Some(value);
        self
    }

    /// Blocks the cells that are `false` in `passable`, in place of any earlier mask.
    ///
    /// # Errors
    /// `passable` does not have one entry a cell.
    pub fn mask(mut self, passable: &'a [bool]) -> Result<Self, Error> {
        if passable.len() != self.values.len() {
            return Err(Error::Length { expected: self.values.len(), found: passable.len() });
        }
        self.mask = Some(passable);
        Ok(self)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The value of a cell, or `None` if it is blocked or outside the grid.
    #[inline]
    pub fn get(&self, (row, col): Cell) -> Option<T> {
        if row >= self.rows || col >= self.cols {
            return None;
        }
        let index = row * self.cols + col;
        let value = self.values[index];
        let free = (T::RAW.is_finite)(value)
            && self.nodata != Some(value)
            && self.mask.is_none_or(|mask| mask[index]);
        free.then_some(value)
    }
}
