//! Everything that the `levelpath` command writes: files, pictures and terminal drawings.
//!
//! This crate is internal to levelpath, and its interface may change in any release.
//!
//! Writers see a grid or a map through [`Cells`], so they are compiled once, not once a type.

mod atomic;
mod cells;
mod number;
mod terminal;
mod text;

pub use atomic::{check_writable, write_atomically};
pub use cells::{Cells, Summary};
pub use number::{Digits, Number, NumberType, Scalar};
pub use terminal::{Drawing, Screen};
pub use text::write_rows;
