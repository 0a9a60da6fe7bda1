"""Progress, Ctrl-C, threads, forks and memory."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import levelpath
from levelpath import _running


@pytest.fixture(scope="module")
def noise():
    """Its map from the border takes seconds, so the tests stop it early."""
    return np.random.default_rng(1).random((3000, 3000), np.float32)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_a_call(noise, threads):
    # `append` runs no Python, so only the solver's own check can see the signal. The thread that
    # sends it can do so only if the GIL is released.
    shares = []
    sender = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    solve = levelpath.min_range_map
    sender.start()
    with pytest.raises(KeyboardInterrupt):
        solve(noise, "border", threads=threads, progress=shares.append)
    assert 1.0 not in shares


@pytest.mark.parametrize("threads", [1, 2])
def test_a_callback_runs_on_the_calling_thread_and_can_end_the_call(noise, threads):
    calls = []

    def callback(share):
        calls.append((share, threading.current_thread()))
        assert levelpath.minimax_path([[1, 2]]).value == 2
        if len(calls) == 2:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        levelpath.min_range_map(noise, "border", threads=threads, progress=callback)
    (first, one_thread), (second, other_thread) = calls
    assert 0 <= first <= second < 1
    assert one_thread is other_thread is threading.current_thread()


def test_a_short_call_reports_its_end_and_shows_no_bar(capsys):
    shares = []
    levelpath.longest_path([[1, 2]], progress=shares.append)
    levelpath.longest_path([[1, 2]], progress=True)
    assert (shares[-1], shares.count(1.0)) == (1.0, 1)
    assert capsys.readouterr() == ("", "")


def test_the_bar_is_on_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(_running, "PATIENCE_SECONDS", 0)
    levelpath.longest_path([[1, 2]], progress=True)
    out, err = capsys.readouterr()
    assert not out
    assert f"\rlongest [{'=' * 30}] 100%" in err
    assert err.endswith("\n")


def test_calls_from_many_threads_agree(noise):
    grid = noise[:150, :150].copy()
    starts = [(row, 0) for row in range(16)]
    with ThreadPoolExecutor(8) as pool:
        maps = list(pool.map(lambda start: levelpath.min_range_map(grid, start), starts))
    for start, found in zip(starts, maps, strict=True):
        assert np.array_equal(found, levelpath.min_range_map(grid, start, threads=1))


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_use_threads(noise):
    grid = noise[:400, :400].copy()
    expected = levelpath.minimax_map(grid, threads=2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        found = pool.apply_async(levelpath.minimax_map, (grid,), {"threads": 2}).get(timeout=120)
    assert np.array_equal(found, expected)


OUT_OF_MEMORY = """
import resource, numpy, levelpath
grid, solve = numpy.zeros((8000, 8000), "f4"), levelpath.min_range_map
with open("/proc/self/statm") as file:
    used = int(file.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**27, -1))
try:
    solve(grid)
except MemoryError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_too_little_memory_is_a_memory_error():
    output = subprocess.check_output([sys.executable, "-c", OUT_OF_MEMORY], text=True)
    assert "not enough memory" in output
