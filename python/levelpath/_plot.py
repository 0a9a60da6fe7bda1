"""Drawing a route with matplotlib, which only `Route.plot` imports."""

import warnings
from typing import Any

import numpy as np

try:
    import matplotlib.pyplot as plt
    from matplotlib.axes import Axes
    from matplotlib.transforms import Affine2D
except ImportError as error:
    raise ImportError("plotting needs matplotlib: pip install 'levelpath[plot]'") from error

from . import _geo
from ._grid import Cells, cells_of
from ._route import Route, short
from ._types import Transform


def plot(route: Route, grid: Any, ax: Axes | None, line: dict[str, Any]) -> Axes:
    if isinstance(grid, Axes):
        raise TypeError("the first argument is the grid; give the axes as ax=")
    if ax is None:
        ax = plt.subplots(layout="constrained")[1]
    source = route._source
    transform = source.transform or _geo.PIXELS
    if grid is not None or not ax.images:
        cells = backdrop(route, grid)
        if cells is not None:
            draw_grid(ax, cells, transform)
        frame(ax, route, None if cells is None else cells.values.shape)
    draw_path(ax, route, transform, line)
    return ax


def backdrop(route: Route, grid: Any) -> Cells | None:
    solved = route._source.living_grid()
    if grid is not None and grid is not solved:
        cells = cells_of(grid)
        if (route.path >= cells.values.shape).any():
            raise ValueError(f"the path leaves this grid of shape {cells.values.shape}")
        return cells
    if solved is None:
        message = "the route's grid is gone, so the path is drawn alone; use route.plot(grid)"
        warnings.warn(message, stacklevel=4)
        return None
    return cells_of(solved, route._source.nodata)


def draw_grid(ax: Axes, cells: Cells, transform: Transform) -> None:
    rows, cols = cells.values.shape
    a, b, c, d, e, f = transform
    image = ax.imshow(
        np.ma.MaskedArray(cells.values, cells.blocked()),
        origin="upper",
        extent=(0, cols, rows, 0),
        transform=Affine2D.from_values(a, d, b, e, c, f) + ax.transData,
    )
    ax.figure.colorbar(image, ax=ax)


def frame(ax: Axes, route: Route, shape: tuple[int, ...] | None) -> None:
    """Set the limits, the labels and the title."""
    transform = route._source.transform
    x, y = _geo.corners(shape or tuple(route.path.max(axis=0) + 1), transform or _geo.PIXELS).T
    ax.set(xlim=(x.min(), x.max()), aspect="equal")
    if transform is None:
        ax.set(ylim=(y.max(), y.min()), xlabel="column", ylabel="row")
        ax.locator_params(integer=True)
    else:
        ax.set(ylim=(y.min(), y.max()), xlabel="x", ylabel="y")
        ax.ticklabel_format(style="plain", useOffset=False)
        ax.locator_params(nbins=5)
    value, low, high = (short(number, 6) for number in (route.value, route.low, route.high))
    ax.set_title(f"{route.objective} {value} (values {low} to {high})")


def draw_path(ax: Axes, route: Route, transform: Transform, line: dict[str, Any]) -> None:
    gap = np.full((1, 2), np.nan)
    lines = _geo.lines_of(route.path, transform)
    points = np.concatenate([part for piece in lines for part in (gap, piece)][1:])
    style = line if "c" in line else {"color": "red", **line}
    (drawn,) = ax.plot(*points.T, **style)
    for end, marker in ((0, "o"), (-1, "s")):
        ax.plot(*points[end], marker, color=drawn.get_color(), mec="white", clip_on=False)
