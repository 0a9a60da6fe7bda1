"""Starts, ends and waypoints, from the forms that people give them in."""

import operator
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from . import _xarray
from ._grid import flags_of
from ._types import Array, Cell

Shape: TypeAlias = tuple[int, ...]
Part: TypeAlias = str | Cell | Array
"""An edge's name, a cell, or many cells as positions in row-major order."""

FORMS = "give a cell as (row, column), a list of cells, an edge such as 'top', or a boolean array"


def parts_of(name: str, place: Any, grid: Any, shape: Shape) -> list[Part]:
    """None has no parts, which leaves the place to the solver's default."""
    if type(place) is tuple and len(place) == 2 and type(place[0]) is int:
        return [cell_of(name, place, shape)]
    if place is None:
        return []
    if isinstance(place, str):
        return [place]
    place = array_or_list(name, place, FORMS)
    if is_flags(place):
        parts: list[Part] = [np.flatnonzero(flags_of(name, place, grid, shape))]
    elif is_cell(place):
        parts = [cell_of(name, place, shape)]
    elif isinstance(place, list):
        parts = [part if isinstance(part, str) else cell_of(name, part, shape) for part in place]
    else:
        parts = [positions_of(name, np.asarray(place), shape)]
    if not parts or (isinstance(parts[0], np.ndarray) and not parts[0].size):
        raise ValueError(f"{name} has no cell in it; it needs at least one")
    return parts


def waypoints_of(via: Any, shape: Shape) -> list[Cell]:
    forms = "a waypoint is a single cell, so give (row, column) or a list of them, in order"
    if isinstance(via, set | frozenset) and len(via) > 1:
        raise TypeError(f"via is a set, which has no order; {forms}")
    via = array_or_list("via", via, forms)
    if is_flags(via):
        raise TypeError(f"via is a boolean array; {forms}")
    return [cell_of("via", cell, shape) for cell in ([via] if is_cell(via) else via)]


def array_or_list(name: str, place: Any, forms: str) -> Any:
    if hasattr(place, "ndim") and place.ndim:
        if np.ma.isMaskedArray(place) and not is_flags(place) and np.ma.is_masked(place):
            raise ValueError(f"{name} has masked numbers; {forms}")
        # A DataArray's dimensions say how it lies over the grid.
        return place if _xarray.is_data_array(place) and is_flags(place) else np.asanyarray(place)
    if isinstance(place, str | bytes) or not isinstance(place, Iterable) or hasattr(place, "ndim"):
        raise TypeError(f"{name} is {place!r}; {forms}")
    if isinstance(place, tuple) and len(place) == 2 and all(map(is_vector, place)):
        raise TypeError(
            f"{name} is a tuple of two arrays, which could be two cells or rows and columns; "
            "give a list of cells, or np.argwhere(...) in place of np.nonzero(...)"
        )
    return list(place)


def is_vector(item: object) -> bool:
    return isinstance(item, np.ndarray) and item.ndim == 1


def is_flags(place: Any) -> bool:
    if not isinstance(place, list):
        return bool(place.dtype == np.bool_ and place.ndim > 1)
    row = place[0] if place else None
    is_row = isinstance(row, list | tuple) or is_vector(row)
    return is_row and isinstance(next(iter(place[0]), None), bool | np.bool_)


def is_cell(place: Any) -> bool:
    """Whether this is a flat sequence of numbers, right or wrong."""
    if not len(place):
        return False
    return getattr(place[0], "ndim", None) == 0 or not isinstance(place[0], Iterable)


def cell_of(name: str, cell: Any, shape: Shape) -> Cell:
    try:
        row, col = cell
        if type(row) is not int or type(col) is not int:
            row, col = whole(row), whole(col)
    except TypeError:
        raise TypeError(
            f"{name} has {cell!r}, but a cell is two integers, (row, column); "
            "round a position in pixels, and for coordinates on a map see Raster.index"
        ) from None
    except ValueError:
        raise ValueError(f"{name} has {cell!r}, but a cell is (row, column)") from None
    rows, cols = shape
    if -rows <= row < rows and -cols <= col < cols:
        return row % rows, col % cols
    swapped = -rows <= col < rows and -cols <= row < cols
    hint = "the row comes first" if swapped else f"the last cell is {(rows - 1, cols - 1)}"
    raise IndexError(f"{name} {(row, col)} is outside the grid of shape {shape}; {hint}")


def whole(number: Any) -> int:
    if isinstance(number, bool | np.bool_):
        raise TypeError
    return operator.index(number)


def positions_of(name: str, cells: Array, shape: Shape) -> Array:
    if not cells.size:
        return cells
    if cells.shape[1:] != (2,):
        raise ValueError(
            f"{name} is an array of {cells.dtype} with shape {cells.shape}; "
            f"give cells with shape (n, 2), or booleans with shape {shape}"
        )
    if cells.dtype.kind not in "iu":
        cells = np.array([cell_of(name, cell, shape) for cell in cells.tolist()])
    for extreme in (*cells.argmin(axis=0), *cells.argmax(axis=0)):
        cell_of(name, cells[extreme].tolist(), shape)
    rows, cols = cells.astype(np.intp).T
    return np.asarray(np.ravel_multi_index((rows, cols), shape, mode="wrap"))
