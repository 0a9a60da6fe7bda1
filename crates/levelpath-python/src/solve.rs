//! The eight solvers, for grids of any type.

use std::sync::Arc;

use levelpath::internal::{NoPath, why_no_path};
use levelpath::{Cell, Error, Grid, Map, Options, Route};
use levelpath_io::{Number, Sample, Values};
use pyo3::prelude::*;

use crate::cells::{Cells, array_of, array_of_values, scalar_of, with_type};
use crate::errors::{NoPathError, from_solver, no_path};
use crate::question::Question;
use crate::watch::Watch;
use crate::words::choose;

#[derive(Clone, Copy, PartialEq)]
enum Objective {
    Range,
    Minimax,
    Maximin,
    Longest,
}

const OBJECTIVES: &[(&str, Objective)] = &[
    ("range", Objective::Range),
    ("minimax", Objective::Minimax),
    ("maximin", Objective::Maximin),
    ("longest", Objective::Longest),
];

// While the core's own threads work, the calling thread sleeps and is deaf to Ctrl-C. A thread in
// between cures that, but costs 0.1 to 0.4 ms. Up to these sizes in cells a call does without one,
// because it is over within a second in any case.
const BRIEF: usize = 1 << 20;
/// Its worst case is not linear.
const BRIEF_RANGE_MAP: usize = 1 << 16;
/// It keeps to the calling thread.
const BRIEF_BOTTLENECK_PATH: usize = 1 << 24;

/// A route of any type: its value, low and high, and its path.
type AnyRoute = ([Number; 3], Vec<Cell>);

/// A map of any type: its values, and where it has none.
type AnyMap = (Values, Vec<bool>);

type Object = Py<PyAny>;

/// Returns the value, the low, the high and the path.
#[pyfunction]
pub fn find_path(
    objective: &Bound<'_, PyAny>,
    cells: Cells<'_>,
    question: Question<'_>,
) -> PyResult<(Object, Object, Object, Object)> {
    let (py, objective) = (objective.py(), choose("objective", objective, OBJECTIVES)?);
    let bottleneck = matches!(objective, Objective::Minimax | Objective::Maximin);
    let brief = if bottleneck { BRIEF_BOTTLENECK_PATH } else { BRIEF };
    let ([value, low, high], path) = with_type!(cells, |T| cells.with_grid::<T, _>(|grid| {
        let solve = |options: &Options| route_through(grid, objective, options);
        let (route, options) = run(py, &question, shape_of(grid), brief, &solve)?;
        route.ok_or_else(|| match why_no_path(grid, &options, objective == Objective::Longest) {
            NoPath::Cut if objective == Objective::Longest => NoPathError::new_err(format!(
                "no strictly {} path leads from the start to the end",
                question.direction()
            )),
            reason => no_path(reason),
        })
    }))?;
    // This reuses the memory of the path.
    let path: Vec<_> = path.into_iter().map(|(row, col)| [row as isize, col as isize]).collect();
    let path = array_of(py, path.into_flattened(), 2)?;
    Ok((scalar_of(py, value)?, scalar_of(py, low)?, scalar_of(py, high)?, path))
}

/// Returns the values, and where there are none.
#[pyfunction]
pub fn find_map(
    objective: &Bound<'_, PyAny>,
    cells: Cells<'_>,
    question: Question<'_>,
) -> PyResult<(Object, Object)> {
    let (py, objective) = (objective.py(), choose("objective", objective, OBJECTIVES)?);
    let brief = if objective == Objective::Range { BRIEF_RANGE_MAP } else { BRIEF };
    let ((values, missing), cols) = with_type!(cells, |T| cells.with_grid::<T, _>(|grid| {
        let solve = |options: &Options| map_of(grid, objective, options);
        Ok((run(py, &question, shape_of(grid), brief, &solve)?.0, grid.cols()))
    }))?;
    Ok((array_of_values(py, values, cols)?, array_of(py, missing, cols)?))
}

/// Runs `solve` under watch. Returns its answer and the options that it was given.
fn run<R: Send>(
    py: Python<'_>,
    question: &Question<'_>,
    (rows, cols): (usize, usize),
    brief: usize,
    solve: &(dyn Fn(&Options) -> Result<R, Error> + Sync),
) -> PyResult<(R, Options)> {
    let watch = Watch::new(py, question.progress.as_ref());
    let told = Arc::clone(&watch);
    let options = question.options(cols)?.progress(move |share| told.report(share));
    let may_leave = rows * cols > brief / question.legs() && question.threads != 1;
    let answer = watch.run(py, may_leave, &|| solve(&options).map_err(from_solver))?;
    Ok((answer, options))
}

fn shape_of<T: Sample>(grid: &Grid<'_, T>) -> (usize, usize) {
    (grid.rows(), grid.cols())
}

fn route_through<T: Sample<Width: Sample>>(
    grid: &Grid<'_, T>,
    objective: Objective,
    options: &Options,
) -> Result<Option<AnyRoute>, Error> {
    fn any<T: Sample, V: Copy>(
        route: Option<Route<T, V>>,
        number: fn(V) -> Number,
    ) -> Option<AnyRoute> {
        let route = route?;
        let (low, high) = (route.low().to_number(), route.high().to_number());
        Some(([number(route.value()), low, high], route.into_path()))
    }
    Ok(match objective {
        Objective::Range => any(levelpath::min_range_path(grid, options)?, Sample::to_number),
        Objective::Minimax => any(levelpath::minimax_path(grid, options)?, Sample::to_number),
        Objective::Maximin => any(levelpath::maximin_path(grid, options)?, Sample::to_number),
        Objective::Longest => {
            any(levelpath::longest_path(grid, options)?, |cells| Number::Int(cells as i128))
        }
    })
}

fn map_of<T: Sample<Width: Sample>>(
    grid: &Grid<'_, T>,
    objective: Objective,
    options: &Options,
) -> Result<AnyMap, Error> {
    fn any<V: Sample>(map: Map<V>) -> AnyMap {
        let (values, missing) = map.into_parts();
        (values.into(), missing)
    }
    match objective {
        Objective::Range => levelpath::min_range_map(grid, options).map(any),
        Objective::Minimax => levelpath::minimax_map(grid, options).map(any),
        Objective::Maximin => levelpath::maximin_map(grid, options).map(any),
        Objective::Longest => levelpath::longest_map(grid, options).map(any),
    }
}
