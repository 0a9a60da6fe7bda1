//! `check` and `generate`, with small shell and awk programs as the contestants.
#![cfg(unix)]

mod generate;
mod reports;
mod running;
mod support;
mod usage;
