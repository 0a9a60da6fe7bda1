"""A grid that knows where its cells are."""

from __future__ import annotations

import re
import warnings
from typing import Any, get_args

import numpy as np
from numpy.typing import DTypeLike

from . import _geo, _native
from ._docs import public
from ._grid import GridHolder, cells_of
from ._types import Array, Cell, GridLike, Masked, Nodata, Number, Transform, Wrap
from ._values import FILL_VALUES, real_number


@public
class ReadWarning(UserWarning):
    """A file or a coordinate was understood in one of several possible ways."""


@public
class Raster(GridHolder):
    """A grid with its blocked cells and its coordinates. Every solver takes one as its grid.

    `read` makes one from a file. Make one yourself to give routes on an array coordinates.

    Parameters
    ----------
    values : array_like
        The grid. It is not copied if the solvers can use it as it is. Another `Raster` passes
        on its `transform`, `crs` and `wrap`, where they are not given.
    transform : affine.Affine or six floats, optional
        As in rasterio: the outer corner of a cell is at ``x = a * col + b * row + c``,
        ``y = d * col + e * row + f``.
    crs : str, int or CRS, optional
        The coordinate system: an EPSG code, or anything whose ``str`` names it.
    nodata : int or float, optional
        Cells with this value are blocked.
    wrap : {'rows', 'cols', 'both'}, optional
        The axes that are periodic.

    Examples
    --------
    >>> raster = levelpath.Raster([[1, 2], [-9, 4]], transform=(10, 0, 500, 0, -10, 900), nodata=-9)
    >>> raster
    <Raster 2×2 int64, nodata -9>
    >>> levelpath.minimax_path(raster, start=raster.index(512, 898)).__geo_interface__
    {'type': 'LineString', 'coordinates': [(515.0, 895.0), (515.0, 885.0)]}
    """

    def __init__(
        self,
        values: GridLike,
        *,
        transform: Any = None,
        crs: object = None,
        nodata: Nodata = None,
        wrap: Wrap | None = None,
    ) -> None:
        if wrap is not None and wrap not in get_args(Wrap):
            raise ValueError(f"wrap is {wrap!r}; give one of {get_args(Wrap)}")
        if isinstance(values, Raster):
            transform = values.transform if transform is None else transform
            crs = values.crs if crs is None else crs
            wrap = wrap or values.wrap
        cells = cells_of(values, nodata, name="values")
        blocked = cells.blocked()
        mask = blocked if blocked.any() else np.ma.nomask
        fill = FILL_VALUES[cells.values.dtype] if cells.nodata is None else cells.nodata
        self._values: Masked = np.ma.MaskedArray(cells.values, mask, fill_value=fill)
        self._nodata = cells.nodata
        self._transform: Transform | None = (
            None if transform is None else _geo.transform_of(transform)
        )
        self._crs: str | None = f"EPSG:{crs}" if str(crs).isdecimal() else str(crs or "") or None
        self._wrap: Wrap | None = wrap

    @property
    def values(self) -> Masked:
        """The grid, as a masked array in which every blocked cell is masked."""
        return self._values

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        rows, cols = self._values.shape
        return rows, cols

    @property
    def nodata(self) -> Number | None:
        """The value that marked blocked cells, if any."""
        return self._nodata

    @property
    def transform(self) -> Transform | None:
        """The terms (a, b, c, d, e, f) of rasterio's ``Affine``, if the grid has coordinates."""
        return self._transform

    @property
    def crs(self) -> str | None:
        """The coordinate system as ``'EPSG:32632'`` or WKT, if it is known in either form."""
        return self._crs

    @property
    def wrap(self) -> Wrap | None:
        """The axes that the file declares periodic. Paths cross them only if given this `wrap`."""
        return self._wrap

    def index(self, x: float, y: float) -> Cell:
        """Return the (row, column) of the cell that holds a point in the raster's coordinates.

        Raises
        ------
        IndexError
            The point is outside the raster.
        """
        cell = self._locate((real_number("x", x), real_number("y", y)))
        if cell is None:
            hint = "; x comes first" if self._locate((y, x)) else ""
            raise IndexError(f"x {x}, y {y} is outside the raster, {self._extent()}{hint}")
        return cell

    def index_lonlat(self, lon: float, lat: float) -> Cell:
        """Return the (row, column) of the cell at a WGS 84 longitude and latitude, in degrees.

        Raises
        ------
        IndexError
            The point is outside the raster.
        ValueError
            The coordinate system has no EPSG code, or cannot be converted rightly.
        """
        epsg = self._epsg()
        if epsg is None:
            raise ValueError(
                "the raster's coordinate system has no EPSG code; give it one with "
                "read(..., crs=), or convert the point with pyproj and use Raster.index"
            )
        if not (abs(real_number("lon", lon)) <= 360 and abs(real_number("lat", lat)) <= 90):
            raise ValueError(f"longitude {lon}, latitude {lat} is not on the globe")
        point, warning = _native.project(lon, lat, epsg)
        if warning:
            warnings.warn(warning, ReadWarning, stacklevel=2)
        cell = self._locate(point)
        if cell is None:
            raise IndexError(
                f"longitude {lon}, latitude {lat} is x {point[0]:.10g}, y {point[1]:.10g}: "
                f"outside the raster, {self._extent()}"
            )
        return cell

    def _known_transform(self) -> Transform:
        if self._transform is None:
            raise ValueError("the raster has no coordinates; give cells as (row, column)")
        return self._transform

    def _epsg(self) -> int | None:
        match = re.fullmatch(r"(?i)EPSG:(\d+)", self._crs or "")
        return int(match[1]) if match and int(match[1]) < 2**16 else None

    def _locate(self, point: tuple[float, float]) -> Cell | None:
        return _native.locate(point, self._known_transform(), self._epsg(), self.shape)

    def _extent(self) -> str:
        x, y = _geo.corners(self.shape, self._known_transform()).T
        return (
            f"which covers x {x.min():.10g} to {x.max():.10g}, y {y.min():.10g} to {y.max():.10g}"
        )

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        # NumPy 1 never passes `copy`, and refuses None for it.
        options: dict[str, Any] = {} if copy is None else {"copy": copy}
        return np.asarray(self._values, dtype, **options)

    def __repr__(self) -> str:
        facts = [f"{self.shape[0]}×{self.shape[1]} {self._values.dtype}"]
        if self._nodata is not None:
            facts.append(f"nodata {self._nodata}")
        if self._crs:
            facts.append(self._crs if len(self._crs) <= 40 else f"{self._crs[:37]}...")
        return f"<Raster {', '.join(facts)}>"
