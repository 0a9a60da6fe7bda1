"""levelpath beside the best tools for the same or a nearby job, through its Python package."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any

import cc3d
import dijkstra3d
import dlib
import numba
import numpy as np
import skimage
import topotoolbox
from common import best_time, figure, generated, print_table, require, times

import levelpath

PHOTOGRAPHS = ["camera", "astronaut", "coins", "coffee", "chelsea", "rocket"]


@dataclass
class Race:
    """The seconds taken on one input."""

    peer: float
    ours: float
    one_thread: float
    one_pass: float
    cells: int
    peer_wrong: float = 0.0


def race(
    grid: np.ndarray, peer: Callable[[], Any], ours: Callable[..., Any]
) -> tuple[Race, Any, Any]:
    (peer_time, theirs), (our_time, result) = best_time(peer), best_time(ours)
    alone, result_alone = best_time(partial(ours, threads=1))
    cells = (getattr(each, "path", each) for each in (result, result_alone))
    require(np.array_equal(*cells), "threads changed a result")
    return Race(peer_time, our_time, alone, best_time(grid.max, 0.05)[0], grid.size), theirs, result


def ends(grid: np.ndarray) -> tuple[tuple[int, int], tuple[int, int]]:
    rows, cols = grid.shape
    return (rows // 8, cols // 8), (rows * 7 // 8, cols * 7 // 8)


def values_along(grid: np.ndarray, path: np.ndarray, moves: int) -> np.ndarray:
    steps = np.abs(np.diff(path, axis=0))
    require(((steps.max(axis=1) if moves == 8 else steps.sum(axis=1)) == 1).all(), "a bad move")
    return grid[path[:, 0], path[:, 1]].astype(np.float64)


def range_path(grid: np.ndarray, moves: int) -> Race:
    start, end = ends(grid)
    # dijkstra3d and cc3d are given the order that they work in, at no charge.
    costs = np.asfortranarray(grid - min(grid.min(), 0))
    peer = partial(dijkstra3d.dijkstra, costs, start, end, connectivity=moves)
    result, theirs, route = race(
        grid, peer, partial(levelpath.min_range_path, grid, start, end, moves=moves)
    )
    require((tuple(theirs[0]), tuple(theirs[-1])) == (start, end), "the peer's path")
    # No peer gives this answer; the map finds it by a different method.
    expected = levelpath.min_range_map(grid, start, moves=moves)[end]
    require(route.value == expected == np.ptp(values_along(grid, route.path, moves)), "range path")
    return result


def bisect_components(grid: np.ndarray, moves: int) -> tuple[Any, np.ndarray]:
    start, end = ends(grid)

    def joins(level: Any) -> bool:
        labels = cc3d.connected_components(grid <= level, connectivity=moves)
        return labels[start] == labels[end]

    # The higher end often decides, which spares the sort.
    if not joins(level := max(grid[start], grid[end])):
        levels = np.unique(grid[grid > level])
        level = levels[bisect_left(levels, True, key=joins)]
    return level, dijkstra3d.binary_dijkstra(grid <= level, start, end, connectivity=moves)


def minimax_path(grid: np.ndarray, moves: int) -> Race:
    ours = partial(levelpath.minimax_path, grid, *ends(grid), moves=moves)
    result, (level, path), route = race(
        grid, partial(bisect_components, np.asfortranarray(grid), moves), ours
    )
    require(route.value == level == values_along(grid, route.path, moves).max(), "minimax path")
    require(moves == 8 or len(route.path) == len(path), "the length of the minimax path")
    return result


@numba.njit
def longest_in_order(values: np.ndarray, cols: int, order: np.ndarray) -> int:
    lengths = np.ones(values.size, np.int32)
    for cell in order:
        col, best = cell % cols, 0
        if col > 0 and values[cell - 1] < values[cell]:
            best = max(best, lengths[cell - 1])
        if col + 1 < cols and values[cell + 1] < values[cell]:
            best = max(best, lengths[cell + 1])
        if cell >= cols and values[cell - cols] < values[cell]:
            best = max(best, lengths[cell - cols])
        if cell + cols < values.size and values[cell + cols] < values[cell]:
            best = max(best, lengths[cell + cols])
        lengths[cell] = best + 1
    return lengths.max()


def longest_path(grid: np.ndarray) -> Race:
    # NumPy's stable sort is a radix sort for 16-bit integers, and the faster one there.
    values, kind = grid.ravel(), "stable" if grid.itemsize <= 2 else None
    result, length, route = race(
        grid,
        lambda: longest_in_order(values, grid.shape[1], np.argsort(values, kind=kind)),
        partial(levelpath.longest_path, grid),
    )
    rises = (np.diff(values_along(grid, route.path, 4)) > 0).all()
    require(rises and route.value == length == len(route.path), "longest path")
    return result


def minimax_map(grid: np.ndarray) -> Race:
    model = topotoolbox.GridObject()
    model.z, model.cellsize = np.asfortranarray(grid, np.float32), 1.0
    result, filled, ours = race(
        grid, model.fillsinks, partial(levelpath.minimax_map, grid, "border", moves=8)
    )
    require(np.array_equal(filled.z, ours), "minimax map")
    return result


def range_map(image: np.ndarray) -> Race:
    ours = partial(levelpath.min_range_map, image, "border")
    result, approximate, exact = race(image, partial(dlib.min_barrier_distance, image), ours)
    # dlib's values are those of real paths, so none can be lower.
    require((exact <= approximate).all(), "range map")
    for cell in map(tuple, np.random.default_rng(1).integers(0, image.shape, (50, 2))):
        require(exact[cell] == levelpath.min_range_path(image, "border", cell).value, "range map")
    result.peer_wrong = float((exact != approximate).mean())
    return result


def terrain(path: Path) -> np.ndarray:
    values = levelpath.read(path).values
    if np.ma.is_masked(values) or not np.isfinite(values).all():
        raise SystemExit(f"{path} has blocked cells, which the peers do not take")
    return np.asarray(values)


def photograph(name: str) -> np.ndarray:
    image = getattr(skimage.data, name)()
    return image if image.ndim == 2 else skimage.img_as_ubyte(skimage.color.rgb2gray(image))


def summary(job: str, peer: str, races: Sequence[Race]) -> list[str]:
    if wrong := mean(each.peer_wrong for each in races):
        peer += f", wrong on {wrong:.0%} of cells"
    return [
        job,
        peer,
        figure(geometric_mean(each.peer / each.cells * 1e9 for each in races)),
        figure(geometric_mean(each.ours / each.cells * 1e9 for each in races)),
        figure(geometric_mean(each.ours / each.one_pass for each in races)),
        "**" + times(geometric_mean(each.peer / each.ours for each in races)) + "**",
        times(geometric_mean(each.peer / each.one_thread for each in races)),
        times(min(each.peer / each.ours for each in races)),
    ]


def rows(terrains: Sequence[np.ndarray], images: Sequence[np.ndarray]) -> Iterator[list[str]]:
    for moves in (4, 8):
        peer = "`dijkstra3d.dijkstra`, an ordinary shortest path"
        yield summary(
            f"range path, {moves} moves", peer, [range_path(grid, moves) for grid in terrains]
        )
    for moves in (4, 8):
        peer = "bisection with `cc3d`, then `binary_dijkstra`"
        yield summary(
            f"minimax path, {moves} moves", peer, [minimax_path(grid, moves) for grid in terrains]
        )
    yield summary("longest path", "`argsort` and a numba DP", [*map(longest_path, terrains)])
    yield summary("minimax map, 8 moves", "topotoolbox `fillsinks`", [*map(minimax_map, terrains)])
    yield summary(
        "range map, photographs", "`dlib.min_barrier_distance`", [*map(range_map, images)]
    )


def report(terrains: Sequence[Path]) -> None:
    grids = [terrain(path) for path in [*terrains, generated("terrain", 2048)]]
    heads = [
        "job",
        "peer",
        "its ns a cell",
        "ours",
        "in passes",
        "ratio",
        "one thread",
        "worst input",
    ]
    print_table(heads, rows(grids, [photograph(name) for name in PHOTOGRAPHS]), labels=2)
