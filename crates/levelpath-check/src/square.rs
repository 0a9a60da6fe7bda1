//! A square grid of levels: what `check` feeds a program, and what it shrinks.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::span::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub side: usize,
    /// In row-major order.
    pub levels: Vec<u64>,
}

impl Square {
    pub fn from_fn(side: usize, level: impl Fn(usize, usize) -> u64) -> Self {
        Self { side, levels: (0..side * side).map(|at| level(at / side, at % side)).collect() }
    }

    pub fn get(&self, row: usize, col: usize) -> u64 {
        self.levels[row * self.side + col]
    }

    pub fn map(&self, change: impl Fn(u64) -> u64) -> Self {
        Self { side: self.side, levels: self.levels.iter().map(|&level| change(level)).collect() }
    }

    /// Drops some rows, and as many columns from `first_col` on.
    pub fn without(&self, rows: Range<usize>, first_col: usize) -> Self {
        let skip = |at: usize, first: usize| if at < first { at } else { at + rows.len() };
        Self::from_fn(self.side - rows.len(), |row, col| {
            self.get(skip(row, rows.start), skip(col, first_col))
        })
    }

    /// The levels that occur, in rising order.
    pub fn distinct(&self) -> Vec<u64> {
        let mut levels = self.levels.clone();
        levels.sort_unstable();
        levels.dedup();
        levels
    }

    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }

    pub fn values(&self, span: Span<i64>) -> Vec<i64> {
        self.levels.iter().map(|&level| span.value(level)).collect()
    }

    /// The judge's form: `n`, then n rows, with single spaces and a newline after every line.
    pub fn input(&self, span: Span<i64>) -> String {
        let mut text = format!("{}\n", self.side);
        for (at, &level) in self.levels.iter().enumerate() {
            let end = if (at + 1) % self.side == 0 { '\n' } else { ' ' };
            let _ = write!(text, "{}{end}", span.value(level));
        }
        text
    }
}
