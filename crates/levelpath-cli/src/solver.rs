//! The only code here that is compiled once for each number type.

use levelpath::internal::{self, NoPath};
use levelpath::{Cell, Error, Grid, Options, Route};
use levelpath_io::{Raster, with_grid};
use levelpath_write::{Cells, Number, Scalar};
use serde::Serialize;

use crate::args::Objective;

/// A [`Route`] of any type.
pub struct Found {
    pub value: Number,
    pub low: Number,
    pub high: Number,
    pub path: Vec<Cell>,
}

impl<T: Scalar, V: Copy + Into<Number>> From<Route<T, V>> for Found {
    fn from(route: Route<T, V>) -> Self {
        let (value, low, high) = (route.value().into(), route.low().into(), route.high().into());
        Self { value, low, high, path: route.into_path() }
    }
}

/// A window that joins the start to the goal, and cannot be shrunk.
#[derive(Serialize)]
pub struct TradeOff {
    pub floor: Number,
    pub ceiling: Number,
    pub range: Number,
    pub best: bool,
    /// Whether some were left out between the one before and this.
    pub gap_before: bool,
}

/// A grid of any type, and what can be asked of it.
pub trait Solver: Cells {
    fn path(&self, objective: Objective, options: &Options) -> Result<Option<Found>, Error>;
    fn map(&self, objective: Objective, options: &Options) -> Result<Box<dyn Cells>, Error>;
    fn why_no_path(&self, objective: Objective, options: &Options) -> NoPath;
    fn trade_offs(&self, options: &Options, each_side: usize) -> Result<Vec<TradeOff>, Error>;
    /// Cells as bad as `deciding`, one of which every minimax or maximin path has to enter.
    fn wall(
        &self,
        objective: Objective,
        options: &Options,
        deciding: Cell,
    ) -> Result<Vec<Cell>, Error>;
}

pub fn solver(raster: &Raster) -> Box<dyn Solver + '_> {
    with_grid!(raster, |grid| Box::new(grid))
}

impl<T: Scalar<Width: Scalar>> Solver for Grid<'_, T> {
    fn path(&self, objective: Objective, options: &Options) -> Result<Option<Found>, Error> {
        Ok(match objective {
            Objective::Range => levelpath::min_range_path(self, options)?.map(Found::from),
            Objective::Minimax => levelpath::minimax_path(self, options)?.map(Found::from),
            Objective::Maximin => levelpath::maximin_path(self, options)?.map(Found::from),
            Objective::Longest => levelpath::longest_path(self, options)?.map(Found::from),
        })
    }

    fn map(&self, objective: Objective, options: &Options) -> Result<Box<dyn Cells>, Error> {
        Ok(match objective {
            Objective::Range => Box::new(levelpath::min_range_map(self, options)?),
            Objective::Minimax => Box::new(levelpath::minimax_map(self, options)?),
            Objective::Maximin => Box::new(levelpath::maximin_map(self, options)?),
            Objective::Longest => Box::new(levelpath::longest_map(self, options)?),
        })
    }

    fn why_no_path(&self, objective: Objective, options: &Options) -> NoPath {
        internal::why_no_path(self, options, objective == Objective::Longest)
    }

    fn trade_offs(&self, options: &Options, each_side: usize) -> Result<Vec<TradeOff>, Error> {
        let rows = internal::trade_offs(self, options, each_side)?.into_iter();
        let convert = |row: internal::TradeOff<T>| TradeOff {
            floor: row.floor.into(),
            ceiling: row.ceiling.into(),
            range: row.width.into(),
            best: row.best,
            gap_before: row.gap_before,
        };
        Ok(rows.map(convert).collect())
    }

    fn wall(
        &self,
        objective: Objective,
        options: &Options,
        deciding: Cell,
    ) -> Result<Vec<Cell>, Error> {
        match (objective, self.get(deciding)) {
            (Objective::Minimax, Some(value)) => internal::minimax_wall(self, options, value),
            (Objective::Maximin, Some(value)) => internal::maximin_wall(self, options, value),
            _ => Ok(Vec::new()),
        }
    }
}
