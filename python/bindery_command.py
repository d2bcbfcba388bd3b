"""Starts the `bindery` program that the wheel carries. It stands outside the package, so as not to import NumPy."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = Path(__file__).resolve().parent / "bindery" / "bin" / "bindery"
    os.execv(program, ["bindery", *sys.argv[1:]])
