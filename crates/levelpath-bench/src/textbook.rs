//! The usual methods, written plainly, for four moves from the top left to the bottom right.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A grid without blocked cells.
pub struct Plain<'a, T> {
    /// Row by row.
    pub values: &'a [T],
    /// The length of a row.
    pub cols: usize,
}

impl<T: Copy + PartialOrd + Into<f64>> Plain<'_, T> {
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<T> {
        let col = cell % self.cols;
        let right = (col + 1 < self.cols).then_some(cell + 1);
        let down = Some(cell + self.cols).filter(|&below| below < self.values.len());
        let left = (col > 0).then(|| cell - 1);
        [right, down, left, cell.checked_sub(self.cols)].into_iter().flatten()
    }

    /// The least range, by two pointers over the distinct values and a BFS for each window.
    pub fn two_pointers(&self) -> f64 {
        let mut levels = self.values.to_vec();
        levels.sort_unstable_by(|&one, &other| one.into().total_cmp(&other.into()));
        levels.dedup();
        let (mut floor, mut ceiling, mut best) = (0, 0, f64::INFINITY);
        while floor < levels.len() && ceiling < levels.len() {
            if self.joins(levels[floor], levels[ceiling]) {
                best = best.min(levels[ceiling].into() - levels[floor].into());
                floor += 1;
            } else {
                ceiling += 1;
            }
        }
        best
    }

    fn joins(&self, floor: T, ceiling: T) -> bool {
        let open = |cell: usize| floor <= self.values[cell] && self.values[cell] <= ceiling;
        let goal = self.values.len() - 1;
        if !open(0) || !open(goal) {
            return false;
        }
        let (mut seen, mut queue) = (vec![false; self.values.len()], VecDeque::from([0]));
        seen[0] = true;
        while let Some(cell) = queue.pop_front() {
            if cell == goal {
                return true;
            }
            for next in self.neighbours(cell) {
                if !seen[next] && open(next) {
                    seen[next] = true;
                    queue.push_back(next);
                }
            }
        }
        false
    }

    /// The range of the path that Dijkstra's method finds with one (low, high) a cell. It may be too wide.
    pub fn one_label_dijkstra(&self) -> f64 {
        let mut labels = vec![(self.values[0], self.values[0]); self.values.len()];
        // The bits of floats that are not negative compare as the floats do.
        let mut widths = vec![u64::MAX; self.values.len()];
        let mut heap = BinaryHeap::from([Reverse((0, 0))]);
        widths[0] = 0;
        while let Some(Reverse((width, cell))) = heap.pop() {
            if cell == self.values.len() - 1 {
                return f64::from_bits(width);
            }
            if width > widths[cell] {
                continue;
            }
            let (low, high) = labels[cell];
            for next in self.neighbours(cell) {
                let value = self.values[next];
                let label = (
                    if value < low { value } else { low },
                    if value > high { value } else { high },
                );
                let width = (label.1.into() - label.0.into()).to_bits();
                if width < widths[next] {
                    (widths[next], labels[next]) = (width, label);
                    heap.push(Reverse((width, next)));
                }
            }
        }
        f64::INFINITY
    }

    /// The cells on the longest rising path, by memoised recursion.
    pub fn memoised_dfs(&self) -> f64 {
        let mut lengths = vec![0; self.values.len()];
        (0..self.values.len())
            .map(|cell| self.climb(cell, &mut lengths))
            .max()
            .map_or(0.0, f64::from)
    }

    fn climb(&self, cell: usize, lengths: &mut [u32]) -> u32 {
        if lengths[cell] == 0 {
            let higher =
                self.neighbours(cell).filter(|&next| self.values[next] > self.values[cell]);
            lengths[cell] = 1 + higher.map(|next| self.climb(next, lengths)).max().unwrap_or(0);
        }
        lengths[cell]
    }
}
