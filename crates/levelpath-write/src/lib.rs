//! Everything that the `levelpath` command writes: files, pictures and terminal drawings.
//!
//! This crate is internal to levelpath, and its interface may change in any release.
//!
//! Writers see a grid or a map through [`Cells`], so they are compiled once, not once a type.

mod atomic;
mod cells;
mod error;
mod grid;
mod identity;
mod number_type;
mod path;
mod picture;
mod terminal;
mod track;
mod upright;

pub use atomic::{Batch, check_writable, write_atomically};
pub use cells::{Cells, Summary};
pub use error::WriteError;
pub use grid::{GridFormat, NestedRows, check_ascii_grid, write_rows};
pub use identity::{Handle, file_at};
pub use levelpath_io::{Digits, Number};
pub use number_type::{NumberType, Scalar};
pub use path::{write_csv, write_geojson, write_json};
pub use picture::{Overlay, Picture};
pub use terminal::{Drawing, Screen};
pub use track::{Landmark, Track, Unit};
