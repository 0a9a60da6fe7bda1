//! The length of the longest rising path from every cell, by peeling the grid from the top.
//!
//! Cells with no higher neighbour have length 1. Take them away, and those that now have none have length
//! 2, and so on. A round is plain bit logic on 512 cells at a time: a cell stays if, for some step, it
//! rises that way and the neighbour there is still left. Only groups that changed in the last round, and
//! those beside them, take part in the next. A round reads one plane and writes another, so threads can
//! share its chunks freely. With goals, only the cells that can climb to one take part.
//!
//! Every round peels a cell, and each peeled cell causes a few visits at most: O(cells). Under a byte a
//! cell with four moves, and one more bit for each binary digit of the answer.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::agenda::{Agenda, Task};
use super::groups::{CHUNK_GROUPS, Group, Plane};
use super::lengths::{Counters, Lengths};
use super::rises::Rises;
use crate::Error;
use crate::base::cell_set::CellSet;
use crate::base::field::Field;
use crate::base::tiling::{FIRST_COL, LAST_COL, STEPS, Step, lanes};
use crate::base::vectors::dispatch;
use crate::base::work::{CHECK_EVERY, Work};

/// A round with fewer groups than this is not worth sharing among threads.
const SHARED_ROUND: u32 = 1024;

pub fn lengths(
    field: &dyn Field,
    goals: Option<&CellSet>,
    work: &Work<'_>,
) -> Result<Lengths, Error> {
    work.among_threads(|| peel(field, goals, work))
}

fn peel(field: &dyn Field, goals: Option<&CellSet>, work: &Work<'_>) -> Result<Lengths, Error> {
    let (rises, free) = Rises::read(field, work)?;
    let layout = rises.layout;
    let mut left = goals.map_or(Ok(free), |goals| rises.climbers(goals, work))?;
    let mut next = Plane::new(layout)?;
    let mut chunks: Vec<_> =
        next.groups_mut().chunks(CHUNK_GROUPS).map(|groups| Counters::new(groups.len())).collect();
    let (mut agenda, mut unreported) = (Agenda::new(layout), 0);
    for length in 1..=u32::MAX {
        let Some(size) = agenda.size() else { break };
        let round = Round { field, rises: &rises, left: &left, length };
        let mut parts = chunks.iter_mut().zip(next.groups_mut().chunks_mut(CHUNK_GROUPS));
        let mut skipped = 0;
        let tasks = agenda.tasks.iter_mut().filter_map(|task| {
            let part = parts.nth(task.chunk - std::mem::replace(&mut skipped, task.chunk + 1))?;
            Some((task, part))
        });
        if work.threads() > 1 && (size >= SHARED_ROUND || work.tuning.always_threads) {
            work.for_each(&mut tasks.collect::<Vec<_>>(), |(task, (counters, next))| {
                round.peel(task, counters, next)
            })?;
        } else {
            { tasks }.try_for_each(|(task, (counters, next))| round.peel(task, counters, next))?;
        }
        agenda.advance();
        std::mem::swap(&mut left, &mut next);
        unreported += u64::from(size);
        if unreported > 4 * CHECK_EVERY {
            unreported = 0;
            work.report(0.9 - 0.8 * f64::from(size) / layout.groups() as f64)?;
        }
    }
    Ok(Lengths { layout, chunks })
}

struct Round<'a> {
    field: &'a dyn Field,
    rises: &'a Rises,
    left: &'a Plane,
    length: u32,
}

impl Round<'_> {
    /// Peels the task's groups of one chunk into `next`.
    fn peel(
        &self,
        task: &mut Task,
        counters: &mut Counters,
        next: &mut [Group],
    ) -> Result<(), Error> {
        counters.make_room_for(self.length)?;
        let (mut changed, mut emptied) = (0, 0);
        dispatch!(self.field.level(), simd => for at in lanes(task.groups) {
            let group = task.chunk * CHUNK_GROUPS + at;
            let left = u64x8::from_slice(simd, self.left.beside(group, 0, 0));
            let stay = left & self.waiting(simd, group);
            stay.store_slice(&mut next[at].0);
            let peeled = stay.simd_ne(left).any_true();
            changed |= u64::from(peeled) << at;
            emptied |= u64::from(left.simd_eq(0).all_true()) << at;
            if peeled {
                counters.raise(simd, at, left, self.length);
            }
        });
        (task.changed, task.emptied) = (changed, emptied);
        Ok(())
    }

    /// The cells of a group that have a higher neighbour left.
    #[inline(always)]
    fn waiting<S: Simd>(&self, simd: S, group: usize) -> u64x8<S> {
        let rises = self.rises.of_group(group);
        macro_rules! by {
            ($($way:literal)*) => {
                $(u64x8::from_slice(simd, &rises[$way].0) & self.left_beside(simd, group, STEPS[$way]))|*
            };
        }
        let mut waiting = by!(0 1);
        if rises.len() > 2 {
            waiting |= by!(2 3);
        }
        if rises.len() > 4 {
            waiting |= by!(4 5 6 7);
        }
        if self.rises.layout.tiling.wraps() {
            waiting |= u64x8::from_slice(simd, &self.waiting_across_seams(group).0);
        }
        waiting
    }

    /// The cells of a group whose neighbour by `step` is left, unless it lies across a seam.
    #[inline(always)]
    fn left_beside<S: Simd>(&self, simd: S, group: usize, (down, right): Step) -> u64x8<S> {
        let level = self.left_along(simd, group, 0, right);
        match down {
            0 => level,
            1 => level >> 8 | self.left_along(simd, group, down, right) << 56,
            _ => level << 8 | self.left_along(simd, group, down, right) >> 56,
        }
    }

    /// The same for a step along the row, in the group that is `down` rows of tiles lower.
    #[inline(always)]
    fn left_along<S: Simd>(&self, simd: S, group: usize, down: i8, right: i8) -> u64x8<S> {
        let own = u64x8::from_slice(simd, self.left.beside(group, down, 0));
        let other = u64x8::from_slice(simd, self.left.beside(group, down, right));
        match right {
            0 => own,
            1 => own >> 1 & !LAST_COL | other << 7 & LAST_COL,
            _ => own << 1 & !FIRST_COL | other >> 7 & FIRST_COL,
        }
    }

    #[inline(never)]
    fn waiting_across_seams(&self, group: usize) -> Group {
        let (layout, mut waiting) = (self.rises.layout, Group([0; 8]));
        for (lane, tile) in
            layout.tiles_of(group).enumerate().filter(|&(_, tile)| layout.tiling.is_on_seam(tile))
        {
            for (rises, &step) in self.rises.of_group(group).iter().zip(layout.tiling.steps()) {
                waiting.0[lane] |=
                    rises.0[lane] & layout.tiling.fetch(tile, step, |other| self.left[other]);
            }
        }
        waiting
    }
}
