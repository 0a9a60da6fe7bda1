"""How time grows with the grid, what a second thread gives, and the command's peak memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from common import INPUTS, best_time, figure, generated, print_table, require, run_command, times

import levelpath

SIDES = (1265, 4000)
SOLVERS: dict[str, Callable[..., Any]] = {
    "range": levelpath.min_range_path,
    "longest": levelpath.longest_path,
    "map minimax": levelpath.minimax_map,
    "map range": levelpath.min_range_map,
}
FLAGS = {"start": "--from", "end": "--to", "moves": "--moves", "nodata": "--nodata"}


def terrain(side: int) -> Path:
    return generated("terrain", side)


def noise(side: int) -> Path:
    """Uniform noise with mid-valued ends."""
    path = INPUTS / f"noise_mid_{side}.npy"
    values = np.load(generated("noise", side, "--values", "0.0..1.0"))
    values[0, 0] = values[-1, -1] = 0.5
    np.save(path, values)
    return path


def ramp(side: int) -> Path:
    return generated("ramp", side, "--values", f"0.0..{side}.0")


def corridor(side: int) -> Path:
    return generated("corridor", side, "--values", f"0..{side * side}")


def staircase(side: int) -> Path:
    """Zeros behind two graded columns, which give every cell one window for each row."""
    path, values = INPUTS / f"staircase_{side}.npy", np.zeros((side, side), np.int16)
    values[:, 1], values[:, 2] = np.arange(side) + 1, np.arange(side) - side
    np.save(path, values)
    return path


@dataclass
class Case:
    job: str
    name: str
    make: Callable[[int], Path]
    options: dict[str, Any] = field(default_factory=dict)
    sides: tuple[int, int] = SIDES
    on_diagonal: bool = False

    def options_for(self, side: int) -> dict[str, Any]:
        ends = {"start": (side // 8,) * 2, "end": (side * 7 // 8,) * 2}
        return self.options | (ends if self.on_diagonal else {})


ACROSS = {"start": "left", "end": "right"}
PATHS = [
    Case("range", "terrain", terrain, on_diagonal=True),
    Case("range", "noise", noise),
    Case("range", "ramp", ramp, ACROSS),
    Case("range", "ramp, right/down", ramp, ACROSS | {"moves": "right-down"}),
    Case("range", "corridor", corridor, {"end": "bottom", "nodata": 0}),
    *(Case("longest", make.__name__, make) for make in (terrain, noise, ramp, corridor)),
]
MAPS = [
    Case("map minimax", "terrain, from the border", terrain, {"start": "border", "moves": 8}),
    Case("map range", "terrain, from one cell", terrain, sides=(632, 2000)),
    Case("map range", "terrain, from the border", terrain, {"start": "border"}, (632, 2000)),
    Case("map range", "noise, from the border", noise, {"start": "border"}, (316, 1000)),
    Case("map range", "staircase", staircase, sides=(316, 1000)),
]


def spare_bytes(case: Case, path: Path, grid: np.ndarray, result: Any) -> float:
    """The command's peak memory beyond the grid and a map's values, in bytes a cell."""
    arguments = [*case.job.split(), str(path)]
    for name, value in case.options_for(len(grid)).items():
        arguments += [
            FLAGS[name],
            ",".join(map(str, value)) if isinstance(value, tuple) else str(value),
        ]
    is_map = isinstance(result, np.ndarray)
    run = run_command(*arguments, *(["-o", INPUTS / "map.npy"] if is_map else []))
    if is_map:
        require(np.array_equal(np.load(INPUTS / "map.npy"), result), f"{case.job} on {case.name}")
    else:
        on_path = grid[tuple(result.path.T)].astype(np.float64)
        value = np.ptp(on_path) if case.job == "range" else len(on_path)
        require(np.allclose([float(run.output), result.value], value), f"{case.job} on {case.name}")
    return (run.peak_bytes - grid.nbytes - (result.nbytes if is_map else 0)) / grid.size


def rows(cases: list[Case]) -> Iterator[list[str]]:
    for case in cases:
        seconds = []
        for side in case.sides:
            grid = np.load(path := case.make(side))
            solve = partial(SOLVERS[case.job], grid, **case.options_for(side))
            time, result = best_time(partial(solve, threads=2))
            seconds.append(time)
        alone, result_alone = best_time(partial(solve, threads=1))
        cells = (getattr(each, "path", each) for each in (result, result_alone))
        require(np.array_equal(*cells), f"threads changed {case.job} on {case.name}")
        yield [
            case.job,
            case.name,
            " → ".join(f"{side * side / 1e6:.2g}" for side in case.sides),
            " → ".join(figure(each * 1e3) for each in seconds),
            times(seconds[1] / seconds[0]),
            times(alone / seconds[1]),
            figure(spare_bytes(case, path, grid, result)),
        ]


def report(cases: list[Case]) -> None:
    heads = ["job", "grid", "million cells", "ms", "growth", "second thread", "bytes a cell"]
    print_table(heads, rows(cases), labels=2)
