//! The stops of a path: its starts, its waypoints and its goals.

use crate::base::cell_set::{Bounds, CellSet};
use crate::base::field::Field;
use crate::{Error, Options, Place};

/// One stop: any one of its cells will do.
pub struct Stop {
    pub cells: CellSet,
    pub bounds: Bounds,
}

/// The way from one stop to the next.
pub type Leg<'a> = [&'a Stop; 2];

/// The starts, then each waypoint, then the goals.
///
/// A waypoint is a single cell, so legs do not depend on each other: a window admits the whole trip
/// exactly when it admits every leg, and the shortest trip is the shortest legs end to end.
pub struct Trip {
    pub stops: Vec<Stop>,
}

impl Trip {
    pub fn new(field: &dyn Field, options: &Options) -> Result<Self, Error> {
        let tiling = field.tiling();
        let corner = [Place::Cell(tiling.rows.len - 1, tiling.cols.len - 1)];
        let mut sets = vec![starts(field, options)?];
        for &cell in &options.via {
            sets.push(CellSet::new(field, &[cell.into()])?);
        }
        sets.push(CellSet::new(
            field,
            if options.goals.is_empty() { &corner } else { &options.goals },
        )?);
        let stops = sets.into_iter().map(|cells| Stop { bounds: cells.bounds(&tiling), cells });
        Ok(Self { stops: stops.collect() })
    }

    pub fn legs(&self) -> impl Iterator<Item = Leg<'_>> {
        self.stops.windows(2).map(|pair| [&pair[0], &pair[1]])
    }
}

/// The free cells among the starts, by default the top left.
pub fn starts(field: &dyn Field, options: &Options) -> Result<CellSet, Error> {
    CellSet::new(
        field,
        if options.starts.is_empty() { &[Place::Cell(0, 0)] } else { &options.starts },
    )
}
