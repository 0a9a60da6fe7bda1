"""The command on very large grids. Needs 8 GB of memory and 4 GB of disk."""

from collections.abc import Iterator

from common import figure, generated, print_table, require, run_command

GRIDS = [("float32", 20_000, "0.0..3000.0"), ("uint8", 46_400, "0..255")]


def rows() -> Iterator[list[str]]:
    for kind, side, values in GRIDS:
        path, name = generated("terrain", side, "--values", values), f"{side:,}² {kind} terrain"
        near, far = f"{side // 8},{side // 8}", "-1,-1"
        for job in ("range", "minimax", "longest"):
            # The same question from the other end must have the same answer.
            there = [] if job == "longest" else ["--from", near, "--to", far]
            back = ["--falling"] if job == "longest" else ["--from", far, "--to", near]
            runs = [run_command(job, path, *options) for options in (there, back)]
            require(runs[0].output == runs[1].output, f"{job} on {name}")
            spare = (runs[0].peak_bytes - path.stat().st_size) / side**2
            yield [name, job, runs[0].output, figure(runs[0].seconds), figure(spare)]
        path.unlink()


def report() -> None:
    print_table(
        ["grid", "job", "answer", "seconds, with reading", "bytes a cell"], rows(), labels=2
    )
