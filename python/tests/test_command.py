"""The command, as the package installs it."""

import signal
import subprocess
import sys

import pytest

import levelpath

COMMAND = [sys.executable, "-m", "levelpath"]


def run(*arguments, grid=""):
    done = subprocess.run(
        [*COMMAND, *arguments], input=grid, capture_output=True, text=True, check=False
    )
    return done.returncode, done.stdout


def test_output_and_exit_statuses():
    assert run("range", grid="3\n2 4 9\n1 2 2\n9 2 4\n") == (0, "2\n")
    assert run("range", grid="[[1,nan,2]]") == (1, "")
    assert run("range", "--moves", "5") == (2, "")
    assert run("--version") == (0, f"levelpath {levelpath.__version__}\n")


def test_it_does_not_import_numpy():
    code = "import sys, levelpath.__main__; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_ends_it():
    pipe = subprocess.PIPE
    with subprocess.Popen([*COMMAND, "range"], stdin=pipe, stderr=pipe) as process:
        # This is more than a pipe holds, so the command is reading by the time that it is written.
        process.stdin.write(b"1 2 3 4\n" * 200_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
        assert process.stderr.read() == b""
