"""Runs a script with the clock set to another time: `python set_clock.py SECONDS manage.py serve`."""

import runpy
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone


def set_clock(seconds_since_1970):
    real_ns = time.time_ns
    shift = int(seconds_since_1970 * 10**9) - real_ns()
    time.time_ns = lambda: real_ns() + shift
    time.time = lambda: time.time_ns() / 10**9
    timezone.now = lambda: datetime.fromtimestamp(time.time(), UTC)


if __name__ == "__main__":
    set_clock(float(sys.argv[1]))
    del sys.argv[:2]
    sys.path[0] = str(Path(sys.argv[0]).parent)
    runpy.run_path(sys.argv[0], run_name="__main__")
