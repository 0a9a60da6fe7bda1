//! The reason behind an answer of "no path".

use crate::base::key_grid::AnyGrid;
use crate::trip::Trip;
use crate::{Cell, Grid, Options, Place, Value};

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPath {
    /// The grid has no free cell.
    AllBlocked,
    /// Every start is blocked.
    StartBlocked,
    /// Every goal is blocked.
    GoalBlocked,
    /// This waypoint is blocked.
    ViaBlocked(Cell),
    /// The stops are free, but no moves lead from one to the next.
    Cut,
}

/// Why a solver found no path with these options.
///
/// Missing starts and goals count as the corners or, for the `longest` path, as anywhere.
pub fn why_no_path<T: Value>(grid: &Grid<'_, T>, options: &Options, longest: bool) -> NoPath {
    let mut options = options.clone();
    for places in [&mut options.starts, &mut options.goals] {
        if longest && places.is_empty() {
            // The rim has a free cell if the grid has one.
            places.push(Place::Rim);
        }
    }
    let keys = AnyGrid::new(grid, &options, false);
    let field = keys.field();
    let Ok(Trip { stops }) = Trip::new(field, &options) else { return NoPath::Cut };
    match stops.iter().position(|stop| stop.cells.is_empty()) {
        None => NoPath::Cut,
        Some(_) if field.tiling().tiles().all(|tile| field.free(tile) == 0) => NoPath::AllBlocked,
        Some(0) => NoPath::StartBlocked,
        Some(stop) => {
            options.via.get(stop - 1).map_or(NoPath::GoalBlocked, |&cell| NoPath::ViaBlocked(cell))
        }
    }
}
