"""The levelpath command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Run the command on `sys.argv`, and return its exit status."""
    # Python's own handler would wait for the command to end. If Ctrl-C came ignored, it stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["levelpath", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
