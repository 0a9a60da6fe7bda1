"""What sets xarray's DataArrays apart. This never imports xarray."""

import sys
from typing import Any

import numpy as np

from ._geo import SLACK_IN_CELLS
from ._types import Array, Masked
from ._values import EXACT_IN_FLOAT


def is_data_array(grid: object) -> bool:
    return isinstance(grid, getattr(sys.modules.get("xarray"), "DataArray", ()))


def fill_values(grid: Any) -> list[Any]:
    """The markers of missing cells that are still in the data, as rioxarray leaves them."""
    fills: list[Any] = []
    for name in ("_FillValue", "missing_value", "nodata"):
        if (given := grid.attrs.get(name)) is None:
            continue
        if np.asarray(given).dtype.kind not in "biuf":
            raise TypeError(f"the attribute {name} is {given!r}; make it a number, or delete it")
        fills.extend(np.ravel(given))
    return fills


def with_fill_masked(array: Array, fills: list[Any]) -> Array:
    for fill in fills:
        with np.errstate(all="ignore"):
            stored = array.dtype.type(fill) if array.dtype.kind == "f" else fill
        if not np.isnan(stored):  # NaN is blocked already.
            array = np.ma.masked_array(array, np.asarray(array) == stored)
    return array


def oriented(name: str, other: Any, grid: Any) -> Any:
    """`other` turned and flipped to lie over the grid, if both are DataArrays."""
    if not (is_data_array(other) and is_data_array(grid)):
        return other
    for dim in grid.dims[-2:]:
        if dim not in grid.indexes or dim not in other.indexes:
            continue
        ours, theirs = grid[dim].values, other[dim].values
        if len(ours) != len(theirs) or same_labels(ours, theirs):
            continue
        if not same_labels(ours, theirs[::-1]):
            raise ValueError(
                f"{name} has other {dim!r} coordinates than the grid; match them with "
                ".reindex_like(grid), or give its .values to lay it over the grid cell by cell"
            )
        other = other.isel({dim: slice(None, None, -1)})
    return other.transpose(..., *(dim for dim in grid.dims if dim in other.dims))


def same_labels(ours: Array, theirs: Array) -> bool:
    """Coordinates that two programs worked out may differ by a small part of a cell."""
    if np.array_equal(ours, theirs):
        return True
    if ours.dtype.kind not in "iuf" or theirs.dtype.kind not in "iuf" or len(ours) < 2:
        return False
    ours = ours.astype(float)
    return bool(np.abs(ours - theirs).max() <= np.abs(np.diff(ours)).min() * SLACK_IN_CELLS)


def with_nan(answers: Masked) -> Array:
    """Floats, with NaN for the masked cells: xarray has no other way to mark them."""
    values = answers.data
    if values.dtype.kind == "f":
        return values  # A solver leaves NaN under the mask.
    if values.itemsize == 8 and max(int(values.max()), -int(values.min())) > EXACT_IN_FLOAT:
        raise ValueError(
            "the map needs floats to mark its missing cells, but its integers are too large for "
            "them; give the DataArray's .values, and get a masked array"
        )
    floats = values.astype(np.promote_types(values.dtype, np.float32))
    floats[answers.mask] = np.nan
    return floats


def labelled(values: Any, grid: Any) -> Any:
    """`values` with the grid's coordinates. Its name and attributes describe other data."""
    return type(grid)(values.reshape(grid.shape), coords=grid.coords, dims=grid.dims)
