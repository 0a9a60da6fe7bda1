//! The eight solvers, for grids of any type.

use std::sync::Arc;

use levelpath::internal::NoPath;
use levelpath::{Error, Options};
use levelpath_cli::solver::{Found, Objective};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::cells::{Cells, array_of, array_of_values, scalar_of};
use crate::errors::{NoPathError, from_solver, no_path};
use crate::question::Question;
use crate::watch::Watch;

// While the core's own threads work, the calling thread sleeps and is deaf to Ctrl-C. A thread in
// between cures that, but costs 0.1 to 0.4 ms. Up to these sizes in cells a call does without one,
// because it is over within a second in any case.
const BRIEF: usize = 1 << 20;
/// Its worst case is not linear.
const BRIEF_RANGE_MAP: usize = 1 << 16;
/// It keeps to the calling thread.
const BRIEF_BOTTLENECK_PATH: usize = 1 << 24;

type Object = Py<PyAny>;

/// Returns the value, the low, the high and the path.
#[pyfunction]
pub fn find_path(
    py: Python<'_>,
    objective: &str,
    cells: Cells<'_>,
    question: Question<'_>,
) -> PyResult<(Object, Object, Object, Object)> {
    let objective = Objective::named(objective).map_err(PyValueError::new_err)?;
    let brief = if objective.is_bottleneck() { BRIEF_BOTTLENECK_PATH } else { BRIEF };
    let Found { value, low, high, path } = cells.with_grid(&|grid| {
        let solve = |options: &Options| grid.path(objective, options);
        let (route, options) = run(py, &question, grid.shape(), brief, &solve)?;
        route.ok_or_else(|| match grid.why_no_path(objective, &options) {
            NoPath::Cut if objective == Objective::Longest => NoPathError::new_err(format!(
                "no strictly {} path leads from the start to the end",
                question.direction()
            )),
            reason => no_path(reason),
        })
    })?;
    // This reuses the memory of the path.
    let path: Vec<_> = path.into_iter().map(|(row, col)| [row as isize, col as isize]).collect();
    let path = array_of(py, path.into_flattened(), 2)?;
    Ok((scalar_of(py, value)?, scalar_of(py, low)?, scalar_of(py, high)?, path))
}

/// Returns the values, and where there are none.
#[pyfunction]
pub fn find_map(
    py: Python<'_>,
    objective: &str,
    cells: Cells<'_>,
    question: Question<'_>,
) -> PyResult<(Object, Object)> {
    let objective = Objective::named(objective).map_err(PyValueError::new_err)?;
    let brief = if objective == Objective::Range { BRIEF_RANGE_MAP } else { BRIEF };
    let (map, cols) = cells.with_grid(&|grid| {
        let solve = |options: &Options| grid.map(objective, options);
        Ok((run(py, &question, grid.shape(), brief, &solve)?.0, grid.shape().1))
    })?;
    let (values, missing) = map.into_parts();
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
