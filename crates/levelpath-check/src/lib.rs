//! `levelpath check` and `levelpath generate`.
//!
//! This crate is internal to levelpath, and its interface may change in any release.
//!
//! `family` draws grids, some of them selected to defeat the methods in `shortcut`. `program` runs
//! a user's program within limits. `check` plans the grids, judges the runs, shrinks the first
//! failure and reports it; `generate` writes one grid of a family.

mod check;
mod error;
mod family;
mod generate;
mod program;
mod question;
mod random;
mod shell;
mod shortcut;
mod span;
mod square;
mod stdout;

pub use check::{CheckArgs, Outcome, check};
pub use error::Error;
pub use generate::{GenerateArgs, generate};
pub use program::missing_dashes;
