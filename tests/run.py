"""Runs the tests in parts: `python -m tests.run quick slow postgres`. None runs twice on one database."""

import os
import shutil
import subprocess
import sys

from tests.support.services import missing_programs

# Each part's database, and the marks of its tests. `tests/selection.py` gives most of those.
PARTS = {
    "quick": ("sqlite", "not slow and not postgres"),
    "slow": ("sqlite", "slow and not postgres"),
    "postgres": ("postgres", "postgres or (storage and not frontend)"),
}
# One more than there are cores, since many tests spend their time waiting for a server.
WORKERS = os.environ.get("TEST_WORKERS") or str(min(8, (os.cpu_count() or 1) + 1))


def lacking(part):
    if part == "slow":
        return [] if shutil.which("node") else ["Node"]
    return missing_programs() if part == "postgres" else []


def passes(part):
    backend, marks = PARTS[part]
    print(f"\n==> The {part} tests, on {backend}", flush=True)
    # A file's tests stay in one worker, where they share its server or cluster.
    side_by_side = ["--numprocesses", WORKERS, "--dist", "loadfile", "--no-loadscope-reorder"]
    command = [sys.executable, "-m", "pytest", "-q", "-rfEs", "-m", marks, *side_by_side]
    # Without kept bytecode, every worker and every server would compile the code afresh.
    variables = os.environ | {"TEST_BACKEND": backend, "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.run(command, env=variables).returncode == 0


def main(parts):
    if not parts or not PARTS.keys() >= set(parts):
        return f"Name one or more of {', '.join(PARTS)}."
    problems = []
    for part in parts:
        if missing := lacking(part):
            problems.append(f"NOT RUN: the {part} tests. Install {' and '.join(missing)}.")
        elif not passes(part):
            problems.append(f"FAILED: the {part} tests.")
    return "\n".join(problems) or 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
