"""From anything that is a grid to the arrays that the solvers borrow."""

import os
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np

from . import _geo, _xarray
from ._native import MAX_CELLS
from ._types import Array, Flags, Masked, Number, Transform
from ._values import from_frame, from_lists, from_objects, nodata_in, solvable


class GridHolder(ABC):
    """A container with its blocked cells masked: `Raster`, which itself needs this module."""

    @property
    @abstractmethod
    def values(self) -> Masked: ...

    @property
    @abstractmethod
    def transform(self) -> Transform | None: ...


class Cells(NamedTuple):
    """A grid in the form that `_native` takes: aligned arrays in C order."""

    values: Array
    nodata: Number | None
    passable: Array | None
    """Bytes, zero at blocked cells."""

    def blocked(self) -> Flags:
        blocked: Flags = ~np.isfinite(self.values)
        if self.nodata is not None:
            blocked |= self.values == self.nodata
        if self.passable is not None:
            blocked |= self.passable == 0
        return blocked


def cells_of(grid: Any, nodata: object = None, mask: Any = None, name: str = "grid") -> Cells:
    array, masked = unpack(name, grid)
    values = solvable(name, array, masked)
    stored = None if nodata is None else nodata_in(array.dtype, nodata)
    passable = None if masked is None else np.logical_not(masked, order="C")
    if mask is not None:
        given = flags_of("mask", mask, grid, values.shape)
        passable = given if passable is None else np.logical_and(passable, given, out=passable)
    return Cells(values, stored, None if passable is None else passable.view(np.uint8))


def flags_of(name: str, given: Any, grid: Any, shape: tuple[int, ...]) -> Flags:
    """Where `given`, laid over `grid`, is true: neither zero nor blocked. In C order."""
    array, masked = unpack(name, _xarray.oriented(name, given, grid))
    if array.shape != shape:
        raise ValueError(f"{name} has shape {array.shape}, but the grid has shape {shape}")
    if isinstance(given, GridHolder) and isinstance(grid, GridHolder):
        ours, theirs = grid.transform, given.transform
        if ours and theirs and not _geo.same_cells(shape, ours, theirs):
            raise ValueError(
                f"{name} has the transform {theirs}, but the grid has {ours}; "
                "resample it, or give its .values to lay it over the grid cell by cell"
            )
    if array.dtype.kind != "b":
        values = solvable(name, array, masked)
        array = (values != 0) & np.isfinite(values)
    if masked is not None:
        array = np.logical_and(array, np.logical_not(masked))
    return np.ascontiguousarray(array)


def unpack(name: str, grid: Any) -> tuple[Array, Flags | None]:
    """A plain 2-D array, and the cells that its container masks."""
    array = grid if type(grid) is np.ndarray else array_of(name, grid)
    if array.ndim != 2 or not array.size:
        array = plane_of(name, array, grid)
    if array.size > MAX_CELLS:
        raise ValueError(f"{name} has {array.size} cells, over the limit of {MAX_CELLS}; crop it")
    masked = None
    if type(array) is not np.ndarray:
        mask = np.ma.getmask(array)
        masked = mask if isinstance(mask, np.ndarray) else None
        array = np.asarray(array)
    return from_objects(name, array, masked) if array.dtype.kind == "O" else (array, masked)


def array_of(name: str, grid: Any) -> Array:
    """An array of any shape, masked if the container can mask cells."""
    if isinstance(grid, np.ndarray):
        return grid
    if isinstance(grid, list | tuple):
        return from_lists(name, grid)
    if isinstance(grid, str | bytes | os.PathLike):
        raise TypeError(f"{name} is {grid!r}, not an array; read a file with levelpath.read()")
    if isinstance(grid, GridHolder):
        return grid.values
    if _xarray.is_data_array(grid):
        return _xarray.with_fill_masked(array_of(name, grid.data), _xarray.fill_values(grid))
    if hasattr(grid, "data_vars"):
        raise TypeError(f"{name} is a Dataset; pick one of its variables, {list(grid.data_vars)}")
    if hasattr(grid, "getpalette") and grid.mode == "P":
        raise ValueError(f'{name} holds indices into a palette; give {name}.convert("L")')
    if hasattr(grid, "__dask_graph__") and grid.__dask_graph__() is not None:
        # The whole grid, since a best path cannot be put together from those of its chunks.
        return array_of(name, grid.compute())
    if hasattr(grid, "iloc"):
        return from_frame(grid)
    array: Array = np.asanyarray(grid)
    return array


def plane_of(name: str, array: Array, grid: object) -> Array:
    """The one band of a 1×H×W array. Any other shape is refused."""
    shape = array.shape
    if not shape:
        remedy = "give a 2-D array or a list of rows"
        if hasattr(grid, "read_masks"):
            remedy = "give dataset.read(1, masked=True)"
        elif hasattr(grid, "toarray"):
            remedy = f"give {name}.toarray()"
        raise TypeError(f"{name} is of type {type(grid).__name__}, not a grid; {remedy}")
    if not array.size:
        remedy = "it needs at least one row and one column"
    elif len(shape) == 1:
        remedy = f"for one row give [{name}], or else reshape it to (rows, columns)"
    elif len(shape) == 3 and shape[0] == 1:
        return array[0, :, :]
    elif hasattr(grid, "getbands"):
        remedy = f'give {name}.convert("L") for gray, or {name}.getchannel(0)'
    elif len(shape) == 3 and shape[2] <= 4:
        remedy = f"for an image, pick a channel ({name}[..., 0]) or convert it to gray"
    else:
        index = ", ".join("0" * (len(shape) - 2))
        remedy = f"pick one band or slice ({name}[{index}]), or solve a stack with levelpath.dask"
    raise ValueError(f"{name} has shape {shape}, not (rows, columns); {remedy}")
