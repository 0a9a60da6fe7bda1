//! Reads grids from the files that people have, and knows where their cells are on the ground.
//!
//! This crate is internal to the `levelpath` command and Python package: it has no stable API.
//!
//! ```
//! use levelpath_io::{ReadOptions, read_bytes, with_grid};
//!
//! let raster = read_bytes(b"2\n1 2\n3 4\n", None, &ReadOptions::default())?;
//! let corner = with_grid!(&raster, |grid| grid.get((1, 1)).map(|value| value.to_string()));
//! assert_eq!(corner.as_deref(), Some("4"));
//! # Ok::<(), levelpath_io::Error>(())
//! ```

mod error;
mod format;
mod geo;
mod memory;
mod nodata;
mod number;
mod raster;
mod read;
mod values;

pub use error::{Error, ErrorKind};
pub use format::Format;
pub use geo::{Crs, Extent, GeoKeys, Georeference};
pub use number::{Digits, Number};
pub use raster::{Periodic, Raster};
pub use read::{Decimal, Header, Labels, Layout, ReadOptions, read_bytes, read_path, read_stdin};
pub use values::{Sample, Values};
