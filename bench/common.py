"""What the benchmarks share: timing, generated inputs, running the command, and tables."""

import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
COMMAND = ROOT / "target/release/levelpath"
INPUTS = ROOT / "target/bench-inputs"

Result = TypeVar("Result")

# A child's peak memory starts at its parent's, so a small interpreter launches the command.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def best_time(
    job: Callable[[], Result], seconds: float = 0.3, least: int = 2
) -> tuple[float, Result]:
    """The best time of `least` runs, or as many as start within `seconds`, and the result."""
    first, best, runs = time.perf_counter(), math.inf, 0
    while True:
        start = time.perf_counter()
        result = job()
        best, runs = min(best, time.perf_counter() - start), runs + 1
        if runs >= least and time.perf_counter() - first > seconds:
            return best, result


def require(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"wrong answer: {what}")


def generated(kind: str, side: int, *options: str, suffix: str = ".npy") -> Path:
    """A grid from `levelpath generate`, kept between runs."""
    path = INPUTS / ("_".join([kind, str(side), *options]) + suffix)
    if not path.exists():
        INPUTS.mkdir(parents=True, exist_ok=True)
        subprocess.run(
            [COMMAND, "generate", kind, "--size", str(side), *options, "-o", path], check=True
        )
    return path


@dataclass
class Run:
    output: str
    seconds: float
    peak_bytes: int


def run_command(*arguments: str | Path) -> Run:
    launch = [sys.executable, "-S", "-c", LAUNCHER, COMMAND, *arguments]
    *output, usage = subprocess.run(
        launch, check=True, stdout=subprocess.PIPE, text=True
    ).stdout.splitlines()
    seconds, peak = usage.split()
    return Run("\n".join(output), float(seconds), int(peak))


def print_table(heads: Sequence[str], rows: Iterable[Sequence[str]], labels: int) -> None:
    """Prints Markdown, with all but the first `labels` columns aligned right."""
    print("| " + " | ".join(heads) + " |")
    print("|" + "---|" * labels + "--:|" * (len(heads) - labels))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print()


def figure(value: float) -> str:
    """Two or three significant digits."""
    return f"{value:,.{0 if value >= 20 else 1 if value >= 1 else 2}f}"


def times(ratio: float) -> str:
    return figure(ratio) + "×"
