"""Throwaway PostgreSQL, PgBouncer, Redis and nginx servers on spare loopback ports."""

import os
import re
import secrets
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import psycopg
import redis

_given = {10_080}  # Browsers refuse this port.


def spare_port():
    """Below the ports that the system hands out, so that no connection takes it while its server is down."""
    # Workers that run side by side draw from different ports, for the same reason.
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    while True:
        port = secrets.choice(range(10_000 + worker, 32_000, workers))
        if port not in _given:
            with suppress(OSError), socket.create_server(("127.0.0.1", port)):
                _given.add(port)
                return port


def wait_until(condition, seconds=30, pause=0.05):
    """Polls until the condition gives something true, and returns that."""
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"Still not so after {seconds} s: {condition}"
        time.sleep(pause)
    return result


def listens(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def find_program(name):
    """Debian keeps servers off an ordinary user's PATH."""
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def self_signed(folder, name="localhost"):
    """The files of a new certificate and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name},IP:127.0.0.1"]
    files = ["-out", certificate, "-keyout", key]
    subprocess.run(["openssl", *request, *names, *files], check=True, capture_output=True)
    return certificate, key


def trusting(certificate):
    context = ssl.create_default_context(cafile=certificate)
    # The socket client reads and writes from two threads, and under TLS 1.3 a rare handshake never arrives.
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context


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


class _Daemon:
    """A server that runs in the foreground from a folder of its own."""

    def __init__(self):
        self.port = spare_port()
        self.folder = Path(tempfile.mkdtemp(prefix="mastermind-service-"))
        self.folder.chmod(0o755)

    def close(self):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.folder)

    def _start(self, program, *arguments, user=None):
        with (self.folder / "log").open("w") as log:
            command = [find_program(program), *arguments]
            self.process = subprocess.Popen(command, cwd=self.folder, user=user, stdout=log, stderr=log)
        wait_until(lambda: self.process.poll() is not None or listens(self.port))
        assert self.process.poll() is None, (self.folder / "log").read_text()


class PgBouncer(_Daemon):
    """Each transaction gets the session that has been idle longest, so whatever is left on one soon shows."""

    def __init__(self, postgres, **settings):
        super().__init__()
        self._postgres_port = postgres.port
        (self.folder / "users").write_text('"postgres" ""\n')
        place = {"listen_addr": "127.0.0.1", "listen_port": self.port, "unix_socket_dir": ""}
        usual = {
            "auth_type": "trust",
            "auth_file": "users",
            "pool_mode": "transaction",
            "server_round_robin": 1,
        }
        lines = "".join(f"{name} = {value}\n" for name, value in (place | usual | settings).items())
        databases = f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
        (self.folder / "pgbouncer.ini").write_text(f"{databases}[pgbouncer]\n{lines}")
        self._start("pgbouncer", "pgbouncer.ini", user="postgres" if os.geteuid() == 0 else None)

    def url(self, direct_url):
        return direct_url.replace(f":{self._postgres_port}/", f":{self.port}/")

    @staticmethod
    def has_max_prepared_statements():
        program = find_program("pgbouncer")
        said = subprocess.check_output([program, "--version"], text=True) if program else "0.0"
        return tuple(map(int, re.search(r"(\d+)\.(\d+)", said).groups())) >= (1, 21)


class Nginx(_Daemon):
    def serve(self, site):
        """`site` is what would stand in a file of sites-enabled."""
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        places = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        main = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        (self.folder / "nginx.conf").write_text(f"{main}\nhttp {{ access_log access.log; {places}\n{site}}}")
        self.start()

    def start(self):
        self._start("nginx", "-e", "stderr", "-p", self.folder, "-c", "nginx.conf")

    def stop(self):
        self.process.terminate()
        self.process.wait()
