//! Exact best paths through grids of numbers.

mod error;
mod grid;
mod options;
mod results;
mod value;

pub use error::Error;
pub use grid::{Cell, Grid, MAX_CELLS};
pub use options::{Moves, Options, Place, RouteKind, Wrap};
pub use results::{Map, Route};
pub use value::Value;
