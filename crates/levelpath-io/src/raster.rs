//! A grid that owns its values, with all that its file said about it.

use levelpath::{Grid, Wrap};

use crate::error::{Result, refuse};
use crate::{Georeference, Number, Sample, Values, with_values};

/// What a reader returns. [`with_grid!`](crate::with_grid) views it as a [`levelpath::Grid`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Raster {
    /// The number of rows, at least 1.
    pub rows: usize,
    /// The number of columns, at least 1.
    pub cols: usize,
    /// Rows × columns values.
    pub values: Values,
    /// The value that marks blocked cells. The grid's type holds it exactly.
    pub nodata: Option<Number>,
    /// Rows × columns entries, `false` at blocked cells.
    pub mask: Option<Vec<bool>>,
    /// The form that the file was read as.
    pub format: Format,
    /// How many bands, channels, arrays or value columns the file offers to `--band`.
    pub bands: usize,
    /// Where the cells are, if the file says.
    pub georeference: Option<Georeference>,
    /// The axes that the file declares periodic.
    pub periodic: Periodic,
    /// What the user should be told about how the file was read, one sentence each.
    pub notes: Vec<String>,
}

/// The forms that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `n` or `rows cols`, then the values.
    SizedText,
    /// Rows of numbers.
    Text,
    /// `[[1,2],[3,4]]`.
    NestedLists,
    /// Fields between commas, semicolons or tabs.
    Csv,
    /// Lines of `x y value`.
    Table,
    /// An ESRI ASCII grid.
    AsciiGrid,
    /// A NumPy array.
    Npy,
    /// An archive of NumPy arrays.
    Npz,
    /// An SRTM tile.
    Hgt,
    /// A TIFF without coordinates.
    Tiff,
    /// A TIFF with coordinates.
    GeoTiff,
    /// A PNG image.
    Png,
    /// A JPEG image.
    Jpeg,
}

impl Format {
    /// The name to show.
    pub fn name(self) -> &'static str {
        match self {
            Self::SizedText => "text with a size header",
            Self::Text => "text",
            Self::NestedLists => "nested lists",
            Self::Csv => "CSV",
            Self::Table => "x y value table",
            Self::AsciiGrid => "ESRI ASCII grid",
            Self::Npy => "NumPy .npy",
            Self::Npz => "NumPy .npz",
            Self::Hgt => "SRTM .hgt",
            Self::Tiff => "TIFF",
            Self::GeoTiff => "GeoTIFF",
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
        }
    }
}

/// Which axes close on themselves, in the words of `--wrap`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Periodic {
    /// The last row neighbours the first.
    pub rows: bool,
    /// The last column neighbours the first.
    pub cols: bool,
}

impl Periodic {
    /// The wrap that joins these axes, if there are any.
    pub fn wrap(self) -> Option<Wrap> {
        match (self.rows, self.cols) {
            (false, false) => None,
            (true, false) => Some(Wrap::Rows),
            (false, true) => Some(Wrap::Cols),
            (true, true) => Some(Wrap::Both),
        }
    }
}

impl Raster {
    pub(crate) fn new(values: impl Into<Values>, rows: usize, cols: usize, format: Format) -> Self {
        Self {
            rows,
            cols,
            values: values.into(),
            nodata: None,
            mask: None,
            format,
            bands: 1,
            georeference: None,
            periodic: Periodic::default(),
            notes: Vec::new(),
        }
    }

    /// Views `values`, which are this raster's own, with its nodata value and mask.
    ///
    /// # Panics
    /// `values` or the mask is not rows × columns long, which no reader allows.
    pub fn grid<'a, T: Sample>(&'a self, values: &'a [T]) -> Grid<'a, T> {
        let mut grid = Grid::new(values, self.rows, self.cols).expect("one value a cell");
        if let Some(nodata) = self.nodata.and_then(T::from_number) {
            grid = grid.nodata(nodata);
        }
        match &self.mask {
            Some(mask) => grid.mask(mask).expect("one mask entry a cell"),
            None => grid,
        }
    }

    /// Also blocks the cells that are zero or blocked in `mask`.
    ///
    /// # Errors
    /// The two differ in size.
    pub fn block_where_zero(&mut self, mask: &Raster) -> Result<()> {
        if (mask.rows, mask.cols) != (self.rows, self.cols) {
            refuse!(
                "the mask has {} rows and {} columns, but the grid has {} and {}; they must match",
                mask.rows,
                mask.cols,
                self.rows,
                self.cols
            );
        }
        let cols = self.cols;
        let passable = self.passable()?;
        crate::with_grid!(mask, |grid| {
            for (row, line) in passable.chunks_exact_mut(cols).enumerate() {
                for (col, free) in line.iter_mut().enumerate() {
                    *free &= grid.get((row, col)).is_some_and(|value| value != Default::default());
                }
            }
        });
        Ok(())
    }

    /// The mask, made now if there was none.
    pub(crate) fn passable(&mut self) -> Result<&mut [bool]> {
        let mask = match self.mask.take() {
            Some(mask) => mask,
            None => crate::memory::filled(self.rows * self.cols, true)?,
        };
        Ok(self.mask.insert(mask))
    }

    /// Also blocks the cells that equal `number`; none do if the grid's type cannot hold it.
    pub(crate) fn block_value(&mut self, number: Number) {
        fn block<T: Sample>(values: &mut [T], number: Number, nodata: &mut Option<Number>) {
            let Some(new) = T::from_number(number) else { return };
            match nodata.and_then(T::from_number) {
                // A grid has one nodata value, so the second is rewritten as the first.
                Some(old) => values.iter_mut().filter(|v| **v == new).for_each(|v| *v = old),
                None => *nodata = Some(new.to_number()).filter(|n| n.to_f64().is_finite()),
            }
        }
        with_values!(&mut self.values, |values| block(values, number, &mut self.nodata));
        // The greatest f32 is a common marker, and is printed to any number of digits.
        let marker = number.to_f64();
        if (marker.abs() / f64::from(f32::MAX) - 1.0).abs() < 1e-5 {
            let is_near = |value: f64| value != marker && (value - marker).abs() < 1e34;
            match &mut self.values {
                Values::F32(values) => values
                    .iter_mut()
                    .filter(|v| **v != marker as f32 && is_near((**v).into()))
                    .for_each(|v| *v = f32::NAN),
                Values::F64(values) => {
                    values.iter_mut().filter(|v| is_near(**v)).for_each(|v| *v = f64::NAN)
                }
                _ => {}
            }
        }
    }

    /// A free cell's value that is most likely an undeclared nodata marker: -9999, -32768 and
    /// the like, when nothing in the grid is lower. At most one vector pass over the values.
    /// It has every digit, so that it can be given as nodata.
    pub fn undeclared_nodata(&self) -> Option<String> {
        with_values!(&self.values, |values| self.lowest_marker(values)).map(Number::in_full)
    }

    fn lowest_marker<T: Sample>(&self, values: &[T]) -> Option<Number> {
        const MARKERS: [f64; 7] =
            [-9999.0, -32767.0, -32768.0, -99999.0, -999999.0, i32::MIN as f64, f32::MIN as f64];
        let highest = T::from_number(Number::Float(MARKERS[0]))?;
        let nodata = self.nodata.and_then(T::from_number);
        let suspect = |value: T| (value <= highest) & (Some(value) != nodata);
        let mut lowest = f64::INFINITY;
        for (start, chunk) in (0..).step_by(1024).zip(values.chunks(1024)) {
            if !chunk.iter().fold(false, |any, &value| any | suspect(value)) {
                continue;
            }
            for (index, &value) in (start..).zip(chunk) {
                let float = value.to_number().to_f64();
                let free = float.is_finite() && self.mask.as_ref().is_none_or(|mask| mask[index]);
                if free && suspect(value) {
                    lowest = lowest.min(float);
                }
            }
        }
        T::from_number(Number::Float(lowest))
            .filter(|_| MARKERS.contains(&lowest))
            .map(T::to_number)
    }
}

/// Runs `body` on a `&Raster` viewed as a typed [`levelpath::Grid`], nodata and mask applied.
///
/// `body` is compiled once for each type; it is not a closure, so `?` and `return` work.
#[macro_export]
macro_rules! with_grid {
    ($raster:expr, |$grid:pat_param| $body:expr) => {{
        let raster: &$crate::Raster = $raster;
        $crate::with_values!(&raster.values, |values| {
            let $grid = raster.grid(values);
            $body
        })
    }};
}
