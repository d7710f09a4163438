"""A real `mastermind serve` process."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.services import wait_until

ROOT = Path(__file__).resolve().parents[2]
MASTERMIND = [sys.executable, str(ROOT / "manage.py")]
_OURS = (
    "MASTERMIND_",
    "DJANGO_",
    "DATABASE_",
    "REDIS_URL",
    "SECRET_KEY",
    "ALLOWED_HOSTS",
    "PUBLIC_URL",
    "PORT",
)


def environment(**settings):
    """This process's environment with none of the service's settings but those given."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_OURS)}
    return inherited | {name: str(value) for name, value in settings.items()}


def mastermind(*words, stdin=None, **settings):
    command = [*MASTERMIND, *map(str, words)]
    return subprocess.run(command, env=environment(**settings), input=stdin, capture_output=True, text=True)


class Server:
    host = "127.0.0.1"
    source = ROOT
    clock = None  # If set, the seconds since 1970 at which each launch's clock starts.

    def __init__(self, folder, port=0, **settings):
        self.settings = {"MASTERMIND_DATA_DIR": folder, "MASTERMIND_RATE_LIMITS": "off"} | settings
        self.port = port
        self._log = Path(folder) / f"serve-{id(self)}.log"

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"

    @property
    def log(self):
        return self._log.read_text()

    @property
    def manage_py(self):
        at_time = [Path(__file__).with_name("set_clock.py"), str(self.clock)] if self.clock else []
        return [sys.executable, *at_time, self.source / "manage.py"]

    @property
    def command(self):
        return [*self.manage_py, "serve", "--port", str(self.port)]

    def launch(self):
        """Returns at once. A later launch takes the same port."""
        with self._log.open("w") as log:
            variables = environment(**self.settings)
            self.process = subprocess.Popen(self.command, env=variables, stdout=log, stderr=log)
        return self

    def wait(self):
        self.port = int(wait_until(self._announcement, seconds=90)[1])
        return self

    def start(self):
        return self.launch().wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *words, **settings):
        """Runs a management command on this server's data, and gives what it printed."""
        done = mastermind(*words, **self.settings | settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def add_superuser(self, name, password):
        words = ("createsuperuser", "--noinput", "--username", name, "--email", "")
        self.manage(*words, DJANGO_SUPERUSER_PASSWORD=password)

    def _announcement(self):
        assert self.process.poll() is None, self.log
        return re.search(r"serving on http://[\d.]+:(\d+)", self.log)


@contextmanager
def serving(folder, **settings):
    """A server that runs for the block, and must log no traceback."""
    running = Server(folder, **settings).start()
    try:
        yield running
    finally:
        running.stop()
    assert "Traceback" not in running.log, running.log[running.log.index("Traceback") :][:5000]


def refused_start(folder, **settings):
    """The one line with which `serve` ends."""
    done = mastermind("serve", **{"MASTERMIND_DATA_DIR": folder, "PORT": 0} | settings)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr
