"""The one way from a public function's arguments to a solver, and back."""

from typing import Any, NamedTuple

import numpy as np

from . import _native, _xarray
from ._grid import cells_of
from ._places import Part, parts_of, waypoints_of
from ._route import Route, Source
from ._running import callback_of, thread_count
from ._types import Callback, Cell, Objective, Progress
from ._values import FILL_VALUES


class Question(NamedTuple):
    """The options in the form that `_native` takes. It checks those that are words."""

    starts: list[Part]
    ends: list[Part]
    via: list[Cell]
    moves: object
    wrap: object
    falling: bool
    route: object
    threads: int
    progress: Callback | None


def find_path(
    objective: Objective,
    grid: object,
    start: object,
    end: object,
    moves: object,
    wrap: object,
    nodata: object,
    mask: object,
    threads: object,
    progress: Progress,
    via: object = None,
    route: object = "shortest",
    falling: object = False,
) -> Route:
    cells = cells_of(grid, nodata, mask)
    shape = cells.values.shape
    question = Question(
        parts_of("start", start, grid, shape),
        parts_of("end", end, grid, shape),
        [] if via is None else waypoints_of(via, shape),
        moves,
        wrap,
        truth_of("falling", falling),
        route,
        thread_count(threads),
        callback_of(progress, objective),
    )
    value, low, high, path = _native.find_path(objective, cells, question)
    return Route(objective, value, low, high, path, Source.of(grid, cells.nodata))


def find_map(
    objective: Objective,
    grid: object,
    start: object,
    moves: object,
    wrap: object,
    nodata: object,
    mask: object,
    threads: object,
    progress: Progress,
    falling: object = False,
) -> Any:
    cells = cells_of(grid, nodata, mask)
    question = Question(
        parts_of("start", start, grid, cells.values.shape),
        [],
        [],
        moves,
        wrap,
        truth_of("falling", falling),
        "shortest",
        thread_count(threads),
        callback_of(progress, objective),
    )
    values, missing = _native.find_map(objective, cells, question)
    answers = np.ma.MaskedArray(values, missing, fill_value=FILL_VALUES[values.dtype])
    if not _xarray.is_data_array(grid):
        return answers
    return _xarray.labelled(_xarray.with_nan(answers) if missing.any() else values, grid)


def truth_of(name: str, given: object) -> bool:
    if isinstance(given, (bool, np.bool_)):
        return bool(given)
    raise TypeError(f"{name} is {given!r}; give True or False")
