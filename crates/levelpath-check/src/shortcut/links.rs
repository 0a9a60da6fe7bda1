//! Which cells a method takes for neighbours.

use crate::question::{Moves, Step};

/// What becomes of a step over the edge of the grid.
#[derive(Clone, Copy)]
pub enum Edge {
    Stops,
    /// Index −1 is the last one, as in Python.
    NegativeWraps,
    /// The end of a row leads to the start of the next, as in a flat array.
    RowsJoin,
}

/// For each cell in row-major order, the cells that it leads to.
#[derive(Clone)]
pub struct Links(pub Vec<Vec<usize>>);

impl Links {
    pub fn of(moves: Moves, side: usize) -> Self {
        Self::new(moves.steps(), side, Edge::Stops)
    }

    pub fn new(steps: &[Step], side: usize, edge: Edge) -> Self {
        let side = side as isize;
        let target = |from: isize, (down, right): Step| {
            let (row, col) = (from / side + down, from % side + right);
            let to = match edge {
                Edge::Stops if !(0..side).contains(&col) => return None,
                Edge::NegativeWraps if row >= side || col >= side => return None,
                Edge::NegativeWraps => row.rem_euclid(side) * side + col.rem_euclid(side),
                Edge::Stops | Edge::RowsJoin => row * side + col,
            };
            (0..side * side).contains(&to).then_some(to as usize)
        };
        let targets = |from| steps.iter().filter_map(|&step| target(from, step)).collect();
        Self((0..side * side).map(targets).collect())
    }

    /// The same neighbours, tried in the opposite order.
    pub fn reordered(&self) -> Self {
        Self(self.0.iter().map(|targets| targets.iter().rev().copied().collect()).collect())
    }

    /// Has `relax` look at every link, forwards and backwards in turn, until it changes nothing.
    pub fn sweep(&self, sweeps: usize, mut relax: impl FnMut(usize, usize) -> bool) {
        let cells = self.0.len();
        for sweep in 0..sweeps {
            let mut changed = false;
            for at in 0..cells {
                let from = if sweep % 2 == 0 { at } else { cells - 1 - at };
                for &to in &self.0[from] {
                    changed |= relax(from, to);
                }
            }
            if !changed {
                break;
            }
        }
    }
}
