"""Time whole calls from Python on a 10×10 grid, where the wrapper is most of the cost.

Run it against a release build (`pip install .`). Each answer is checked against another solver's.
"""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np

import levelpath

TARGET_MICROSECONDS = 30


def microseconds(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=500, repeat=9)) / 500 * 1e6


def main() -> None:
    rng = np.random.default_rng(0)
    grids = {"int64": rng.integers(0, 201, (10, 10)), "float64": rng.random((10, 10))}
    yardstick = microseconds(partial(np.median, grids["float64"]))
    print(f"µs a call (target: under {TARGET_MICROSECONDS}; np.median takes {yardstick:.1f})")
    print(f"{'':16}" + "".join(f"{name:>9}" for name in grids))
    for objective in ("min_range", "minimax", "maximin", "longest"):
        path, whole_map = (getattr(levelpath, f"{objective}_{kind}") for kind in ("path", "map"))
        for grid in grids.values():
            answers = whole_map(grid)
            assert path(grid).value == (answers.max() if objective == "longest" else answers[9, 9])
        for function in (path, whole_map):
            times = [microseconds(partial(function, grid)) for grid in grids.values()]
            print(f"{function.__name__:16}" + "".join(f"{time:9.1f}" for time in times))


if __name__ == "__main__":
    main()
