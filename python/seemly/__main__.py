"""`python -m seemly` is the seemly command."""

import os
import signal
import sys

from ._program import PROGRAM

if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that.
    os.execv(PROGRAM, ["seemly", *sys.argv[1:]])
