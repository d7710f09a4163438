"""`make test`: everything on SQLite, then whatever touches storage again on PostgreSQL and Redis."""

import os
import subprocess
import sys

from tests.support.services import missing_programs

ON_BOTH = ["tests/games", "tests/rooms", "tests/config", "tests/contract", "tests/cluster"]


def pytest(backend, *paths):
    print(f"\n==> Tests on {backend}", flush=True)
    environment = os.environ | {"TEST_BACKEND": backend}
    return subprocess.run([sys.executable, "-m", "pytest", "-q", "-rs", *paths], env=environment).returncode


def main():
    failed = pytest("sqlite")
    if missing := missing_programs():
        print(f"\nNOT RUN: the tests on PostgreSQL and Redis. Install {' and '.join(missing)} to run them.")
        return failed or bool(os.environ.get("CI"))
    return pytest("postgres", *ON_BOTH) or failed


if __name__ == "__main__":
    sys.exit(main())
