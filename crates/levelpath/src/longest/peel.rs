//! The length of the longest rising path from every cell, by peeling the grid from the top.
//!
//! Cells with no higher neighbour have length 1. Take them away, and those that now have none have length
//! 2, and so on. For each step, a tile keeps the 64 bits "still waits for the neighbour that way", first
//! set by a vector compare. A round finds the cells that wait for nothing, and clears the bits that
//! pointed at them; only tiles where a bit was cleared take part in the next round.
//!
//! Threads each peel a strip of tiles, and pass what crosses a seam as mail between rounds.
//! With goals, only cells that can climb to one are peeled: then every path ends at a goal.
//!
//! A tile is visited for each distinct length in it or beside it: O(cells). Under a byte a cell with four
//! moves, and one more bit for each binary digit of the answer.

use std::collections::VecDeque;
use std::ops::Range;

use bytemuck::Zeroable;

use super::lengths::{Lengths, Planes};
use crate::Error;
use crate::base::cell_set::CellSet;
use crate::base::field::Field;
use crate::base::memory::zeros;
use crate::base::tiling::{STEPS, Tile, Tiling, opposite, shift};
use crate::base::work::Work;

/// A round with fewer tiles than this is not worth sharing among threads.
const SHARED_ROUND: usize = 256;

pub fn lengths(
    field: &dyn Field,
    goals: Option<&CellSet>,
    work: &Work<'_>,
) -> Result<Lengths, Error> {
    match field.tiling().steps().len() {
        2 => peel::<2>(field, goals, work),
        4 => peel::<4>(field, goals, work),
        _ => peel::<8>(field, goals, work),
    }
}

/// `N` is the number of steps, which are the first of [`STEPS`].
#[derive(Clone, Copy, Zeroable)]
struct TileState<const N: usize> {
    /// Cells not yet peeled.
    left: u64,
    waits: [u64; N],
}

/// Cells of `tile` that need no longer wait for their neighbour by step number `way`.
#[derive(Clone, Copy)]
struct Release {
    tile: Tile,
    way: usize,
    bits: u64,
}

struct Strip<'a, const N: usize> {
    tiling: Tiling,
    rows: Range<u32>,
    states: &'a mut [TileState<N>],
    planes: Planes,
    /// Tiles that may have cells to peel, some more than once.
    due: Vec<Tile>,
    /// What the last round that peeled anything here peeled, and its length.
    peeled: Vec<(Tile, u64)>,
    length: u32,
    mail: Vec<Release>,
}

fn peel<const N: usize>(
    field: &dyn Field,
    goals: Option<&CellSet>,
    work: &Work<'_>,
) -> Result<Lengths, Error> {
    let tiling = field.tiling();
    let mut states = zeros::<TileState<N>>(tiling.tile_count())?;
    work.for_each(&mut strips(tiling, &mut states, work), |strip| strip.read(field, work))?;
    if let Some(goals) = goals {
        keep_climbers(&tiling, &mut states, goals, work)?;
    }
    let mut strips = strips(tiling, &mut states, work);
    let strip_rows = strips[0].rows.len() as u32;
    strips.iter_mut().for_each(|strip| strip.due.extend(tiling.tiles_in(strip.rows.clone())));
    let (mut length, mut unreported, mut mail) = (0, 0, Vec::new());
    while let due @ 1.. = strips.iter().map(|strip| strip.due.len()).sum::<usize>() {
        length = u32::saturating_add(length, 1);
        if due >= SHARED_ROUND || work.tuning.always_threads {
            work.for_each(&mut strips, |strip| strip.round(length))?;
        } else {
            strips.iter_mut().try_for_each(|strip| strip.round(length))?;
        }
        strips.iter_mut().for_each(|strip| mail.append(&mut strip.mail));
        for Release { tile, way, bits } in mail.drain(..) {
            let strip = &mut strips[(tile.row / strip_rows) as usize];
            let index = strip.index(tile);
            strip.states[index].waits[way] &= !bits;
            strip.due.push(tile);
        }
        unreported += due;
        if unreported > 1 << 14 {
            unreported = 0;
            work.report(0.9 - 0.8 * (due as f64 / tiling.tile_count() as f64).min(1.0))?;
        }
    }
    let longest = strips.iter().map(|strip| strip.length).max().unwrap_or(0);
    let last_peeled =
        strips.iter().filter(|strip| strip.length == longest).flat_map(|strip| &strip.peeled);
    let mut longest_in: Vec<Tile> = last_peeled.map(|&(tile, _)| tile).collect();
    longest_in.sort_unstable();
    let strips = strips.into_iter().map(|strip| strip.planes).collect();
    Ok(Lengths { tiling, strip_rows, strips, longest, longest_in })
}

fn strips<'a, const N: usize>(
    tiling: Tiling,
    states: &'a mut [TileState<N>],
    work: &Work<'_>,
) -> Vec<Strip<'a, N>> {
    let strip = |(rows, states): (_, &'a mut [_])| {
        let planes = Planes::new(states.len());
        Strip {
            tiling,
            rows,
            states,
            planes,
            due: Vec::new(),
            peeled: Vec::new(),
            length: 0,
            mail: Vec::new(),
        }
    };
    tiling.split(states, work.threads).map(strip).collect()
}

impl<const N: usize> Strip<'_, N> {
    #[inline(always)]
    fn index(&self, tile: Tile) -> usize {
        self.tiling.index(Tile { row: tile.row - self.rows.start, ..tile })
    }

    fn read(&mut self, field: &dyn Field, work: &Work<'_>) -> Result<(), Error> {
        let mut count = 0;
        for (tile, state) in self.tiling.tiles_in(self.rows.clone()).zip(self.states.iter_mut()) {
            work.tick(&mut count)?;
            state.left = field.rises(tile, &mut state.waits);
        }
        Ok(())
    }

    /// Peels the cells that wait for nothing. Whether a tile goes on a list is a coin toss, so the
    /// lists are written without branching: every candidate is stored, and the end moves or does not.
    fn round(&mut self, length: u32) -> Result<(), Error> {
        if self.due.is_empty() {
            return Ok(());
        }
        let (tiling, first) =
            (self.tiling, self.tiling.index(Tile { row: self.rows.start, col: 0 }));
        let mut peeled = vec![(Tile::default(), 0); self.due.len()];
        let mut count = 0;
        for &tile in &self.due {
            let state = &mut self.states[tiling.index(tile) - first];
            let ready = state.waits.iter().fold(state.left, |ready, waits| ready & !waits);
            state.left ^= ready;
            peeled[count] = (tile, ready);
            count += usize::from(ready != 0);
        }
        self.due.clear();
        if count == 0 {
            return Ok(());
        }
        peeled.truncate(count);
        self.planes
            .set(length, peeled.iter().map(|&(tile, bits)| (tiling.index(tile) - first, bits)))?;

        self.due.resize(count * (2 * N + 1) + 1, Tile::default());
        let mut end = 0;
        for &(tile, ready) in &peeled {
            let state = &mut self.states[tiling.index(tile) - first];
            for way in 0..N {
                state.waits[way] &= !shift(ready, opposite(STEPS[way]));
            }
            self.due[end] = tile;
            end += usize::from(state.left != 0);
            for way in 0..N {
                tiling.carry(
                    tile,
                    ready,
                    opposite(STEPS[way]),
                    #[inline(always)]
                    |tile, bits| {
                        if let Some(state) =
                            self.states.get_mut(tiling.index(tile).wrapping_sub(first))
                        {
                            self.due[end] = tile;
                            end += usize::from(state.waits[way] & bits != 0);
                            state.waits[way] &= !bits;
                        } else if bits != 0 {
                            self.mail.push(Release { tile, way, bits });
                        }
                    },
                );
            }
        }
        self.due.truncate(end);
        (self.peeled, self.length) = (peeled, length);
        Ok(())
    }
}

/// Leaves only the cells from which a rising path leads to one of `goals`.
fn keep_climbers<const N: usize>(
    tiling: &Tiling,
    states: &mut [TileState<N>],
    goals: &CellSet,
    work: &Work<'_>,
) -> Result<(), Error> {
    // A cell waits only for those of its higher neighbours that are climbers too.
    let mut kept = zeros::<TileState<N>>(states.len())?;
    let mut found: VecDeque<_> =
        goals.patches.iter().map(|patch| (patch.tile, patch.bits)).collect();
    let mut count = 0;
    while let Some((tile, bits)) = found.pop_front() {
        work.tick(&mut count)?;
        let new = bits & !kept[tiling.index(tile)].left;
        kept[tiling.index(tile)].left |= new;
        let mut inside = 0;
        for way in 0..N {
            let mut climbers = |tile, bits: u64| {
                let lower = bits & states[tiling.index(tile)].waits[way];
                kept[tiling.index(tile)].waits[way] |= lower;
                lower & !kept[tiling.index(tile)].left
            };
            inside |= climbers(tile, shift(new, opposite(STEPS[way])));
            tiling.carry(tile, new, opposite(STEPS[way]), |tile, bits| {
                found.extend(Some((tile, climbers(tile, bits))).filter(|found| found.1 != 0));
            });
        }
        if inside != 0 {
            found.push_front((tile, inside));
        }
    }
    states.copy_from_slice(&kept);
    Ok(())
}
