//! The wall that proves a pass is the lowest: cells at least as high, one of which every path enters.
//!
//! Flood from one stop through everything lower than the pass. The flood cannot get to the next stop, so
//! the free cells that stop it are such a wall. Only those are kept that can be reached from the next
//! stop without crossing the flood or the wall, which leaves out the islands in the flood.
//!
//! A path may touch the wall wherever it skirts the flood. The *deciding* cell is where it leaves the wall for
//! the last time on that leg. Its earlier cells in the wall can all be avoided through the flood.
//!
//! With the floor of a flattest path held, its ceiling is a lowest pass too; and the other way round.

use crate::base::cell_set::CellSet;
use crate::base::coding::Window;
use crate::base::field::Field;
use crate::base::key_grid::AnyGrid;
use crate::base::memory::{push, zeros};
use crate::base::tiling::{Tile, Tiling, lanes};
use crate::base::work::Work;
use crate::options::Question;
use crate::results::span_of;
use crate::trip::{Leg, Trip};
use crate::{Cell, Error, Grid, Options, Value};

/// Why no path beats a minimax or maximin path.
pub struct Wall {
    /// Free cells, none better than the path's value, one of which every path enters.
    pub cells: Vec<Cell>,
    /// The position along the path of the cell at which it crosses them.
    pub deciding: usize,
}

/// The wall of `path`, which [`minimax_path`](crate::minimax_path) gave for these options, or if
/// `maximin`, its mirror.
pub fn wall<T: Value>(
    grid: &Grid<'_, T>,
    options: &Options,
    path: &[Cell],
    maximin: bool,
) -> Result<Wall, Error> {
    find(AnyGrid::new(grid, options, maximin).field(), options, path, 0)
}

/// The positions along a flattest `path` of the cells that decide its floor and its ceiling.
pub fn deciding_of_range<T: Value>(
    grid: &Grid<'_, T>,
    options: &Options,
    path: &[Cell],
) -> Result<[usize; 2], Error> {
    let deciding = |flipped| {
        let keys = AnyGrid::new(grid, options, flipped);
        let floor = span_of(keys.field(), path).floor;
        find(keys.field(), options, path, floor).map(|wall| wall.deciding)
    };
    Ok([deciding(true)?, deciding(false)?])
}

/// Cells under `floor` count as blocked.
fn find(field: &dyn Field, options: &Options, path: &[Cell], floor: u64) -> Result<Wall, Error> {
    options.check(Question::BottleneckPath)?;
    let (trip, pass) = (Trip::new(field, options)?, span_of(field, path).ceiling);
    let lower = Window::new(floor, pass.saturating_sub(1));
    // The position of each stop along the path.
    let mut arrivals = vec![0];
    for waypoint in &options.via {
        let from = arrivals[arrivals.len() - 1];
        arrivals.push(from + path[from..].iter().position(|cell| cell == waypoint).unwrap_or(0));
    }
    arrivals.push(path.len() - 1);

    for (stop, &deciding) in trip.stops.iter().zip(&arrivals) {
        if pass == floor || stop.cells.within(field, lower).is_empty() {
            return Ok(Wall { cells: stop.cells.cells().collect(), deciding });
        }
    }
    Work::run(options, false, |work| {
        for (leg, &end) in trip.legs().zip(&arrivals[1..]) {
            if let Some(cells) = wall_across(field, leg, lower, work)?
                && let Some(deciding) =
                    path[..=end].iter().rposition(|cell| cells.binary_search(cell).is_ok())
            {
                return Ok(Wall { cells, deciding });
            }
        }
        Err(Error::Options("the path is not a best one for these options"))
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
    let free = |tile| field.open(tile, Window::new(lower.floor, field.coding().top));
    let near = touched_from(&tiling, starts, |tile| field.open(tile, lower), work)?;
    let near_in = |tile| near[tiling.index(tile)];
    if goals
        .patches
        .iter()
        .any(|patch| patch.bits & near_in(patch.tile) & field.open(patch.tile, lower) != 0)
    {
        return Ok(None);
    }
    let far = touched_from(&tiling.reversed(), goals, |tile| free(tile) & !near_in(tile), work)?;
    let mut wall = Vec::new();
    for (tile, far) in tiling.tiles().zip(far).filter(|&(tile, far)| far & near_in(tile) != 0) {
        for lane in lanes(far & near_in(tile) & free(tile) & !field.open(tile, lower)) {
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
