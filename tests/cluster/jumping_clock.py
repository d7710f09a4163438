"""Runs a script whose clock goes an hour ahead at SIGUSR1, and an hour back at SIGUSR2."""

import runpy
import signal
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    del sys.argv[0]
    sys.path[0] = str(Path(sys.argv[0]).parent)

    from tests.support.set_clock import set_clock

    set_clock(time.time())  # Now, before any module keeps the real functions.
    signal.signal(signal.SIGUSR1, lambda *_: set_clock(time.time() + 3600))
    signal.signal(signal.SIGUSR2, lambda *_: set_clock(time.time() - 3600))
    runpy.run_path(sys.argv[0], run_name="__main__")
