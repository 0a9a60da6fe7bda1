//! The wall that proves a pass is the lowest: cells at least as high, one of which every path enters.
//!
//! Flood from one stop through everything lower than the pass. The flood cannot get to the next stop, so
//! the free cells that stop it are such a wall. Only those are kept that can be reached from the next
//! stop without crossing the flood or the wall, which leaves out the islands in the flood.

use crate::base::cell_set::CellSet;
use crate::base::coding::Window;
use crate::base::field::Field;
use crate::base::key_grid::AnyGrid;
use crate::base::memory::{push, zeros};
use crate::base::tiling::{Tile, Tiling, lanes};
use crate::base::work::Work;
use crate::options::Question;
use crate::trip::{Leg, Trip};
use crate::{Cell, Error, Grid, Options, Value};

/// Free cells of `value` or more, one of which every path enters; none if some path stays lower.
pub fn minimax_wall<T: Value>(
    grid: &Grid<'_, T>,
    options: &Options,
    value: T,
) -> Result<Vec<Cell>, Error> {
    wall(AnyGrid::new(grid, options, false).field(), options, (T::RAW.to_bits)(value))
}

/// Free cells of `value` or less, one of which every path enters; none if some path stays higher.
pub fn maximin_wall<T: Value>(
    grid: &Grid<'_, T>,
    options: &Options,
    value: T,
) -> Result<Vec<Cell>, Error> {
    wall(AnyGrid::new(grid, options, true).field(), options, (T::RAW.to_bits)(value))
}

fn wall(field: &dyn Field, options: &Options, value: u64) -> Result<Vec<Cell>, Error> {
    options.check(Question::BottleneckPath)?;
    let trip = Trip::new(field, options)?;
    let pass = field.coding().key(value);
    if let Some(stop) = trip
        .stops
        .iter()
        .find(|stop| stop.cells.patches.iter().all(|patch| patch.span.floor >= pass))
    {
        return Ok(stop.cells.cells().collect());
    }
    Work::run(options, false, |work| {
        for leg in trip.legs() {
            if let Some(wall) = wall_across(field, leg, Window::new(0, pass - 1), work)? {
                return Ok(wall);
            }
        }
        Ok(Vec::new())
    })
}

fn wall_across(
    field: &dyn Field,
    leg: Leg<'_>,
    lower: Window,
    work: &Work<'_>,
) -> Result<Option<Vec<Cell>>, Error> {
    let tiling = field.tiling();
    let [starts, goals] = leg.map(|stop| &stop.cells);
    let near = touched_from(&tiling, starts, |tile| field.open(tile, lower), work)?;
    let near_in = |tile| near[tiling.index(tile)];
    if goals
        .patches
        .iter()
        .any(|patch| patch.bits & near_in(patch.tile) & field.open(patch.tile, lower) != 0)
    {
        return Ok(None);
    }
    let far =
        touched_from(&tiling.reversed(), goals, |tile| field.free(tile) & !near_in(tile), work)?;
    let mut wall = Vec::new();
    for (tile, far) in tiling.tiles().zip(far).filter(|&(tile, far)| far & near_in(tile) != 0) {
        for lane in lanes(far & near_in(tile) & field.free(tile) & !field.open(tile, lower)) {
            push(&mut wall, tile.cell(lane))?;
        }
    }
    wall.sort_unstable();
    Ok(Some(wall))
}

/// For each tile, the cells that are in `seeds` or one move from a cell that they reach through `open`.
fn touched_from(
    tiling: &Tiling,
    seeds: &CellSet,
    open: impl Fn(Tile) -> u64,
    work: &Work<'_>,
) -> Result<Vec<u64>, Error> {
    let mut touched: Vec<u64> = zeros(tiling.tile_count())?;
    let (mut stack, mut count) = (Vec::new(), 0);
    for patch in &seeds.patches {
        touched[tiling.index(patch.tile)] = patch.bits;
        stack.push(patch.tile);
    }
    while let Some(tile) = stack.pop() {
        work.tick(&mut count)?;
        let open = open(tile);
        let flooded = tiling.fill(touched[tiling.index(tile)] & open, open);
        touched[tiling.index(tile)] |= tiling.spread(flooded);
        tiling.for_exits(tile, flooded, |_, exit, bits| {
            let known = &mut touched[tiling.index(exit.tile)];
            if bits & !*known != 0 {
                *known |= bits;
                stack.push(exit.tile);
            }
        });
    }
    Ok(touched)
}
