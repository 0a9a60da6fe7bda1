//! From a call's arguments to a solver's options.

use levelpath::{Cell, Options, Place};
use levelpath_cli::words::{EDGES, MOVES, ROUTES, WRAPS};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::cells::slice_of;
use crate::words::choose;

/// `levelpath._solve.Question`.
#[derive(FromPyObject)]
pub struct Question<'py> {
    starts: Vec<Bound<'py, PyAny>>,
    ends: Vec<Bound<'py, PyAny>>,
    via: Vec<Cell>,
    moves: Bound<'py, PyAny>,
    wrap: Option<Bound<'py, PyAny>>,
    falling: bool,
    route: Bound<'py, PyAny>,
    pub threads: usize,
    pub progress: Option<Py<PyAny>>,
}

impl Question<'_> {
    /// The options for a grid of `cols` columns.
    pub fn options(&self, cols: usize) -> PyResult<Options> {
        let wrap = self.wrap.as_ref().map(|wrap| choose("wrap", wrap, WRAPS)).transpose()?;
        let options = Options::new()
            .moves(choose("moves", &self.moves, MOVES)?)
            .wrap(wrap.unwrap_or_default())
            .route(choose("route", &self.route, ROUTES)?)
            .falling(self.falling)
            .threads(self.threads);
        let options = add(options, "start", &self.starts, cols, |to, place| to.start(place))?;
        let options = add(options, "end", &self.ends, cols, |to, place| to.end(place))?;
        Ok(self.via.iter().copied().fold(options, Options::via))
    }

    pub fn legs(&self) -> usize {
        self.via.len() + 1
    }

    pub fn direction(&self) -> &'static str {
        if self.falling { "falling" } else { "rising" }
    }
}

/// Each place is an edge's name, a cell, or an array of positions in row-major order.
fn add(
    mut options: Options,
    name: &str,
    places: &[Bound<'_, PyAny>],
    cols: usize,
    add_one: impl Fn(Options, Place) -> Options,
) -> PyResult<Options> {
    for place in places {
        options = if place.is_instance_of::<PyString>() {
            add_one(options, choose(name, place, EDGES)?)
        } else if place.is_instance_of::<PyTuple>() {
            add_one(options, place.extract::<Cell>()?.into())
        } else {
            let positions: PyReadonlyArray1<'_, isize> = place.extract()?;
            let cells = slice_of(&positions)?
                .iter()
                .map(|&at| Place::Cell(at as usize / cols, at as usize % cols));
            cells.fold(options, &add_one)
        };
    }
    Ok(options)
}
