"""What sets xarray's DataArrays apart. This never imports xarray."""

import sys
from typing import Any

import numpy as np

from ._types import Array, Masked
from ._values import EXACT_IN_FLOAT


def is_data_array(grid: object) -> bool:
    return isinstance(grid, getattr(sys.modules.get("xarray"), "DataArray", ()))


def fill_values(grid: Any) -> list[Any]:
    """The markers of missing cells that are still in the data, as rioxarray leaves them."""
    names = [name for name in ("_FillValue", "missing_value") if grid.attrs.get(name) is not None]
    return [value for name in names for value in np.ravel(grid.attrs[name])]


def with_fill_masked(array: Array, fills: list[Any]) -> Array:
    for fill in fills:
        with np.errstate(all="ignore"):
            stored = array.dtype.type(fill) if array.dtype.kind == "f" else fill
        if not np.isnan(stored):  # NaN is blocked already.
            array = np.ma.masked_array(array, np.asarray(array) == stored)
    return array


def oriented(other: Any, grid: Any) -> Any:
    """`other` with its dimensions in the order of the grid's, if both have names for them."""
    if is_data_array(other) and is_data_array(grid):
        return other.transpose(..., *(dim for dim in grid.dims if dim in other.dims))
    return other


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
