"""Throwaway PostgreSQL and Redis servers on spare loopback ports."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from uuid import uuid4

import psycopg
import redis


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


def wait_until(condition, seconds=30, pause=0.05):
    """Polls until the condition gives something true, and returns that."""
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"Still not so after {seconds} s: {condition}"
        time.sleep(pause)
    return result


def postgres_programs():
    """The folder of initdb and its kin. Debian keeps it off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    return found[-1].parent if found else None


def missing_programs():
    needed = {"PostgreSQL": postgres_programs(), "Redis": shutil.which("redis-server")}
    return [name for name, found in needed.items() if not found]


class Postgres:
    def __init__(self, durable=False, options=(), access=("-A", "trust", "-U", "postgres")):
        self.port = spare_port()
        self.folder = Path(tempfile.mkdtemp(prefix="mastermind-postgres-"))
        self._options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}" + ("" if durable else " -F")
        self._options += "".join(f" {option}" for option in options)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-D", "data", *access, "-E", "UTF8", "--no-sync")
        self.start()

    def url(self, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        return new_database(self.url())

    def start(self):
        self._run("pg_ctl", "-D", "data", "-w", "-l", "log", "-o", self._options, "start")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "-D", "data", "-w", "-m", mode, "stop")

    @property
    def pid(self):
        """None while it is stopped."""
        pid_file = self.folder / "data" / "postmaster.pid"
        return int(pid_file.read_text().split()[0]) if pid_file.exists() else None

    def close(self):
        if self.pid:
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


def new_database(server_url):
    """The URL of a new, empty database on the same server."""
    name = f"mastermind_{uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class Redis:
    def __init__(self, command=("redis-server", "--save", "")):
        self.port = spare_port()
        self._command = [*command, "--bind", "127.0.0.1", "--port", str(self.port)]
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        wait_until(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    close = stop

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False
