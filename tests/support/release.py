"""An earlier release's code, for the scripts that record what it did. No test needs it."""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import ROOT


@contextmanager
def checked_out(revision):
    """A scratch folder with the files of a git revision."""
    archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
    with TemporaryDirectory(prefix="mastermind-release-") as folder:
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        yield Path(folder)
