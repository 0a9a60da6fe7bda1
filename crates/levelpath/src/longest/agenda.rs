//! Which groups take part in a round of peeling: one bit a group, and a list of the chunks that have any.

use super::groups::{CHUNK_GROUPS, GROUP_TILES, Layout};
use crate::base::tiling::lanes;

/// The groups of one chunk to visit, and what came of it.
pub struct Task {
    pub chunk: usize,
    pub groups: u64,
    /// Those that lost a cell.
    pub changed: u64,
    /// Those that had no cell left: they are now empty in both planes.
    pub emptied: u64,
}

pub struct Agenda {
    layout: Layout,
    /// In the order of their chunks.
    pub tasks: Vec<Task>,
    /// By chunk: the groups that are not emptied, and those marked for the next round.
    alive: Vec<u64>,
    marked: Vec<u64>,
    marked_chunks: Vec<usize>,
}

impl Agenda {
    /// The first round, with every group.
    pub fn new(layout: Layout) -> Self {
        let counts = (0..layout.groups())
            .step_by(CHUNK_GROUPS)
            .map(|first| (layout.groups() - first).min(CHUNK_GROUPS));
        let alive: Vec<u64> = counts.map(|count| u64::MAX >> (CHUNK_GROUPS - count)).collect();
        let tasks = alive.iter().enumerate().map(|(chunk, &groups)| Task {
            chunk,
            groups,
            changed: 0,
            emptied: 0,
        });
        Self {
            layout,
            tasks: tasks.collect(),
            marked: vec![0; alive.len()],
            alive,
            marked_chunks: Vec::new(),
        }
    }

    /// The number of groups in this round, unless there are none.
    pub fn size(&self) -> Option<u32> {
        Some(self.tasks.iter().map(|task| task.groups.count_ones()).sum()).filter(|&size| size > 0)
    }

    /// Goes on to the next round: the groups that changed, and those round them.
    pub fn advance(&mut self) {
        let mut tasks = std::mem::take(&mut self.tasks);
        tasks.iter().for_each(|task| self.alive[task.chunk] &= !task.emptied);
        let (tiling, row) = (self.layout.tiling, (self.layout.stride / GROUP_TILES) as isize);
        for Task { chunk, changed, .. } in tasks.drain(..).filter(|task| task.changed != 0) {
            // Bit 0 is the group before the chunk's first.
            let (first, own) = ((chunk * CHUNK_GROUPS) as isize - 1, u128::from(changed) << 1);
            let wide = own << 1 | own | own >> 1;
            self.mark(first, wide);
            for down in [-row, row] {
                self.mark(first + down, if tiling.diagonal { wide } else { own });
            }
            if tiling.wraps() {
                self.mark_across_seams(chunk, changed);
            }
        }
        self.marked_chunks.sort_unstable();
        let task = |chunk: usize| Task {
            chunk,
            groups: std::mem::take(&mut self.marked[chunk]),
            changed: 0,
            emptied: 0,
        };
        tasks.extend(self.marked_chunks.drain(..).map(task));
        self.tasks = tasks;
    }

    fn mark_across_seams(&mut self, chunk: usize, changed: u64) {
        let layout = self.layout;
        let tiles = lanes(changed).flat_map(|at| layout.tiles_of(chunk * CHUNK_GROUPS + at));
        for tile in tiles.filter(|&tile| layout.tiling.is_on_seam(tile)) {
            layout.tiling.spill(tile, !0, |_, exit, _| {
                self.mark((layout.position(exit.tile) / GROUP_TILES) as isize, 1)
            });
        }
    }

    /// Marks group `first + n` for each bit `n` of `groups`, if it exists and is alive.
    #[inline]
    fn mark(&mut self, first: isize, groups: u128) {
        let (chunk, shift) =
            (first.div_euclid(CHUNK_GROUPS as isize), first.rem_euclid(CHUNK_GROUPS as isize));
        let (low, high) = (u128::from(groups as u64) << shift, groups >> 64 << shift);
        for (chunk, bits) in
            (chunk..).zip([low as u64, (low >> 64 | high) as u64, (high >> 64) as u64])
        {
            let bits = self.alive.get(chunk as usize).map_or(0, |alive| bits & alive);
            if bits != 0 {
                if self.marked[chunk as usize] == 0 {
                    self.marked_chunks.push(chunk as usize);
                }
                self.marked[chunk as usize] |= bits;
            }
        }
    }
}
