//! The textbook methods that the benchmarks measure levelpath against.

pub mod textbook;

/// Runs the README's Rust example as a test, from a crate that is never packaged without it.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
