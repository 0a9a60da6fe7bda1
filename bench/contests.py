"""The whole process on a judge's largest random input, beside the usual solutions in C++."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean, median

from common import COMMAND, INPUTS, ROOT, generated, print_table, require, times

SEEDS = range(1, 9)
RUNS = 25


def compiled(name: str, source: str, *flags: str) -> list[str]:
    INPUTS.mkdir(parents=True, exist_ok=True)
    program = INPUTS / name
    subprocess.run(
        ["c++", "-O2", "-std=c++17", *flags, ROOT / "bench/judges" / source, "-o", program],
        check=True,
    )
    return [str(program)]


def seconds(command: Sequence[str], text: Path) -> float:
    files = [
        (os.POSIX_SPAWN_OPEN, 0, text, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
    ]
    start = time.perf_counter()
    os.waitpid(os.posix_spawn(command[0], command, {}, file_actions=files), 0)
    return time.perf_counter() - start


def row(problem: str, source: Sequence[str], arguments: str, side: int, values: str) -> list[str]:
    ours = [str(COMMAND), *arguments.split()]
    solvers = [ours, compiled("plain", *source), compiled("static", *source, "-static")]
    commands, medians = [*solvers, compiled("empty", "empty.cpp")], []
    for seed in SEEDS:
        text = generated("noise", side, "--values", values, "--seed", str(seed), suffix=".txt")
        answers = {subprocess.check_output(command, input=text.read_bytes()) for command in solvers}
        require(len(answers) == 1, f"{problem} on {text.name}")
        turns = [[seconds(command, text) for command in commands] for _ in range(RUNS)]
        medians.append([median(column) for column in zip(*turns, strict=True)])
    our_time, plain, static, empty = map(geometric_mean, zip(*medians, strict=True))
    milliseconds = [f"{each * 1e3:.2f}" for each in (plain, our_time, empty)]
    return [problem, *milliseconds, f"**{times(plain / our_time)}**", times(static / our_time)]


def rows() -> Iterator[list[str]]:
    yield row("BOJ 1981", ["range.cpp", "-DMOVES=4"], "range", 100, "0..200")
    yield row("Codetree", ["range.cpp", "-DMOVES=2"], "range --moves right-down", 100, "1..100")
    yield row("BOJ 1937", ["longest.cpp"], "longest", 500, "1..1000000")


def report() -> None:
    heads = ["problem", "C++ ms", "our ms", "empty program ms", "ratio", "to C++ with `-static`"]
    print_table(heads, rows(), labels=1)
