"""Affine transforms, and paths as lines in their coordinates."""

import math
from typing import Any

import numpy as np

from ._types import Array, Transform

PIXELS: Transform = (1.0, 0.0, -0.5, 0.0, 1.0, -0.5)
"""The coordinates of matplotlib's imshow."""

SLACK_IN_CELLS = 0.1
"""How far apart two grids may lie and still count as the same cells."""


def transform_of(given: Any) -> Transform:
    try:
        terms = [getattr(given, term) for term in "abcdef"] if hasattr(given, "f") else given
        a, b, c, d, e, f, *last_row = map(float, terms)
        if last_row not in ([], [0, 0, 1]):
            raise ValueError(last_row)
    except (TypeError, ValueError):
        raise TypeError(
            f"transform is {given!r}; give rasterio's Affine, or its six terms (a, b, c, d, e, f)"
        ) from None
    if c == e == 0 and b and f and (a or d):
        raise ValueError(f"transform {given!r} is in GDAL's order; give Affine.from_gdal(...)")
    if not all(map(math.isfinite, (a, b, c, d, e, f))) or a * e == b * d:
        raise ValueError(f"transform {given!r} is not finite, or gives the cells no area")
    return a, b, c, d, e, f


def points_at(positions: Array, transform: Transform) -> Array:
    """The (x, y) of each (row, column), where whole numbers are the corners of cells."""
    a, b, c, d, e, f = transform
    rows, cols = positions.T
    return np.column_stack([a * cols + b * rows + c, d * cols + e * rows + f])


def corners(shape: tuple[int, ...], transform: Transform) -> Array:
    return points_at(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) * shape, transform)


def same_cells(shape: tuple[int, ...], ours: Transform, theirs: Transform) -> bool:
    a, b, _, d, e, _ = ours
    slack = min(math.hypot(a, d), math.hypot(b, e)) * SLACK_IN_CELLS
    return bool(np.abs(corners(shape, ours) - corners(shape, theirs)).max() <= slack)


def lines_of(path: Array, transform: Transform) -> list[Array]:
    """The centres of a path's cells, cut where it wraps round the grid."""
    seams = np.flatnonzero(np.abs(np.diff(path, axis=0)).max(axis=1) > 1) + 1
    return np.split(points_at(path + 0.5, transform), seams)


def geometry(path: Array, transform: Transform) -> dict[str, Any]:
    lines = [[tuple(point) for point in line.tolist()] for line in lines_of(path, transform)]
    if len(path) == 1:
        return {"type": "Point", "coordinates": lines[0][0]}
    if len(lines) == 1:
        return {"type": "LineString", "coordinates": lines[0]}
    # A line needs two points, even where a seam leaves it one cell.
    lines = [line if len(line) > 1 else line * 2 for line in lines]
    return {"type": "MultiLineString", "coordinates": lines}
