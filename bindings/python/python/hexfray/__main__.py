"""The `hexfray` program."""

import signal
import sys

from ._native import run_program


def main() -> None:
    """Runs the program on this process's arguments, and exits with its status."""
    # Python's own handler would hold Ctrl-C back until the program returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_program(["hexfray", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
