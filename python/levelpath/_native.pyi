import numpy as np
from numpy.typing import NDArray

from ._grid import Cells
from ._read import Contents, Request
from ._solve import Question
from ._types import Array, Cell, Number, Objective, Transform

__all__ = [
    "MAX_CELLS",
    "VERSION",
    "NoPathError",
    "find_map",
    "find_path",
    "locate",
    "project",
    "read",
    "run_command",
]

MAX_CELLS: int
VERSION: str

class NoPathError(ValueError): ...

def find_path(
    objective: Objective, cells: Cells, question: Question
) -> tuple[Number, Number, Number, NDArray[np.intp]]: ...
def find_map(
    objective: Objective, cells: Cells, question: Question
) -> tuple[Array, NDArray[np.bool_]]: ...
def read(request: Request) -> Contents: ...
def locate(
    point: tuple[float, float], transform: Transform, epsg: int | None, shape: tuple[int, int]
) -> Cell | None: ...
def project(lon: float, lat: float, epsg: int) -> tuple[tuple[float, float], str | None]: ...
def run_command(args: list[str]) -> int: ...
