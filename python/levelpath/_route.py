"""What a path function returns."""

import weakref
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from . import _geo
from ._docs import public
from ._raster import Raster
from ._types import Array, GridLike, Number, Objective, Transform

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class WeakView:
    """A view that can be made again for as long as its contiguous base lives."""

    def __init__(self, view: Array, base: Array) -> None:
        self.base = weakref.ref(base)
        self.offset = view.ctypes.data - base.ctypes.data
        self.layout = view.shape, view.dtype, view.strides

    def __call__(self) -> Array | None:
        base, (shape, dtype, strides) = self.base(), self.layout
        if base is None:
            return None
        return np.ndarray(shape, dtype, base.ravel("K").view(np.uint8).data, self.offset, strides)


class Source(NamedTuple):
    """What a route knows of its grid.

    An array is held weakly, so that a list of routes does not keep a list of grids in memory.
    For a view, such as one channel of an image, that is the array under it.
    """

    grid: object = None
    nodata: Number | None = None
    transform: Transform | None = None
    crs: str | None = None

    @classmethod
    def of(cls, grid: object, nodata: Number | None) -> Self:
        if isinstance(grid, Raster):
            return cls(weakref.ref(grid.values), nodata, grid.transform, grid.crs)
        if (
            type(grid) is np.ndarray
            and type(base := grid.base) is np.ndarray
            and base.flags.forc
            and not base.dtype.hasobject
        ):
            return cls(WeakView(grid, base), nodata)
        return cls(weakref.ref(grid) if type(grid).__weakrefoffset__ else grid, nodata)

    def living_grid(self) -> Any:
        return self.grid() if isinstance(self.grid, weakref.ref | WeakView) else self.grid


@public
@dataclass(frozen=True, repr=False, eq=False)
class Route:
    """An optimal path and its value. Only the path functions make one.

    Attributes
    ----------
    objective : {'range', 'minimax', 'maximin', 'longest'}
        The question that was asked.
    value : int or float
        Its answer: the range, the highest or lowest value, or the number of cells.
    low, high : int or float
        The least and the greatest value on the path.
    path : numpy.ndarray
        The cells from start to end, both included, as read-only (row, column) pairs.

    Examples
    --------
    >>> grid = np.array([[1, 5], [2, 3]])
    >>> route = levelpath.minimax_path(grid)
    >>> grid[tuple(route.path.T)].tolist()
    [1, 2, 3]
    """

    objective: Objective
    value: Number
    low: Number
    high: Number
    path: NDArray[np.intp]
    _source: Source

    def __post_init__(self) -> None:
        self.path.setflags(write=False)

    @property
    def crs(self) -> str | None:
        """The coordinate system of the `Raster` that the route is on, if that has one."""
        return self._source.crs

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The cells' centres as a GeoJSON-like geometry, in the raster's own coordinates."""
        if self._source.transform is None:
            raise AttributeError(
                "the route has no coordinates; solve a Raster that has a transform, "
                "from levelpath.read(file) or levelpath.Raster(values, transform=...)"
            )
        return _geo.geometry(self.path, self._source.transform)

    def plot(
        self,
        grid: "GridLike | None" = None,
        *,
        ax: "Axes | None" = None,
        cmap: Any = None,
        **line: Any,
    ) -> "Axes":
        """Draw the path over its grid, with matplotlib.

        Parameters
        ----------
        grid : array_like or Raster, optional
            What to draw under the path: a grid or a colour image. By default, the grid that was
            solved, unless `ax` shows an image already. A route does not keep its grid alive, nor
            pickle it: if the grid is gone, the path is drawn alone, with a warning. Colours run
            from 0 to 255, or to the brightest if that is more; floats may run from 0 to 1.
        ax : matplotlib.axes.Axes, optional
            Where to draw; by default, in a new figure. A route on a georeferenced `Raster` is
            drawn in its coordinates, and any other in columns and rows, as by ``imshow``.
        cmap : str or matplotlib.colors.Colormap, optional
            The colours of the grid, such as ``'gray'``.
        **line
            Passed to ``ax.plot`` for the path, such as ``color`` or ``label``.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> grid = np.array([[1, 5], [2, 3]])
        >>> levelpath.minimax_path(grid).plot(color="white").get_title()
        'minimax 3 (values 1 to 3)'
        """
        from ._plot import plot

        return plot(self, grid, ax, cmap, line)

    def _facts(self) -> tuple[Any, ...]:
        place = self._source.transform, self.crs
        return self.objective, self.value, self.low, self.high, self.path.tobytes(), place

    def __eq__(self, other: object) -> bool:
        return self._facts() == other._facts() if isinstance(other, Route) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._facts())

    def __reduce__(self) -> tuple[Any, ...]:
        source = self._source._replace(grid=None)
        return Route, (self.objective, self.value, self.low, self.high, self.path, source)

    def __repr__(self) -> str:
        value, low, high = map(short, (self.value, self.low, self.high))
        first, last = (tuple(self.path[index].tolist()) for index in (0, -1))
        cells = f"{len(self.path)} cells" if len(self.path) > 1 else "1 cell"
        way = f"{cells} from {first} to {last}"
        return f"<Route {self.objective}={value} low={low} high={high}, {way}>"


def short(number: Number, digits: int = 10) -> str:
    return str(number) if isinstance(number, int) else f"{number:.{digits}g}"
