"""Measures levelpath beside its peers, checks the answers, and prints Markdown tables."""

import argparse
import platform
import subprocess
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import contests
import growth
import huge
import peers
from common import ROOT

PACKAGES = "numpy numba dijkstra3d connected-components-3d topotoolbox dlib-bin rasterio"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
    print()


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "peers": lambda: peers.report(arguments.terrain),
        "contests": contests.report,
        "textbook": lambda: run(ROOT / "target/release/levelpath-bench", *arguments.terrain),
        "growth": lambda: growth.report(growth.PATHS),
        "maps": lambda: growth.report(growth.MAPS),
        "reading": lambda: run(sys.executable, ROOT / "bench/reading.py"),
        "calls": lambda: run(sys.executable, ROOT / "bench/call_overhead.py"),
        "huge": huge.report,
    }
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, help="default: all but huge")
    parser.add_argument(
        "terrain", nargs="*", type=Path, help="elevation models without blocked cells"
    )
    arguments = parser.parse_args()
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES.split())
    print(f"{platform.machine()}, Python {platform.python_version()}, {packages}\n")
    for name in arguments.only or [name for name in parts if name != "huge"]:
        print(f"## {name}\n", flush=True)
        parts[name]()


if __name__ == "__main__":
    main()
