"""Runs a script in which loading a room takes as long as it does on a very busy server."""

import runpy
import sys
import time
from pathlib import Path

LOAD_SECONDS = 0.06


def slow_down_loading(**_):
    from rooms import store

    if not hasattr(store, "quick_load"):
        store.quick_load = store.load
        store.load = lambda *values: time.sleep(LOAD_SECONDS) or store.quick_load(*values)


if __name__ == "__main__":
    del sys.argv[0]
    sys.path[0] = str(Path(sys.argv[0]).parent)

    from django.db.backends.signals import connection_created

    connection_created.connect(slow_down_loading)  # By then the apps can be imported.
    runpy.run_path(sys.argv[0], run_name="__main__")
