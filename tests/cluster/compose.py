"""docker-compose.yml as plain processes on loopback.

Commands, variables, health checks and the Caddyfile are the real ones. Only what Docker would provide is
swapped: a folder for each volume, a spare port for each port, and a small DNS server for the replicas.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
import yaml

from tests.cluster.cluster import start_together
from tests.cluster.proxy import Caddy, Directory
from tests.support.server import MASTERMIND, ROOT, Server
from tests.support.services import Postgres, Redis, postgres_programs, spare_port


def read_services(**variables):
    """Compose fills in variables as a shell does, so a shell does it here."""
    text = re.sub(r"[`\\]", r"\\\g<0>", (ROOT / "docker-compose.yml").read_text())
    script = f"cat <<END_OF_FILE\n{text}END_OF_FILE"
    filled = subprocess.check_output(["sh", "-c", script], env={"PATH": os.defpath} | variables)
    return yaml.safe_load(filled)["services"]


def _image_command():
    return json.loads(re.search(r"^CMD (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1])


class Replica(Server):
    def __init__(self, stack, host):
        self.host, self._stack = host, stack
        given = stack.services["app"]["environment"].items()
        variables = {name: stack.placed(value, host) for name, value in given if value is not None}
        super().__init__(stack.folder, stack.app_port)
        self.settings = {"MASTERMIND_DATA_DIR": stack.folder / "data", "PORT": stack.app_port} | variables

    @property
    def command(self):
        program, *words = _image_command()
        assert program == "mastermind"
        return [*MASTERMIND, *(self._stack.placed(word, self.host) for word in words)]

    def is_healthy(self):
        return self._stack.is_healthy("app", self.host)


class Stack(ExitStack):
    def __init__(self, **variables):
        super().__init__()
        self.services = read_services(**variables)
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="mastermind-compose-")))
        self.folder.chmod(0o755)
        (self.folder / "secrets").mkdir()
        self.app_port, self.inner_port = spare_port(), spare_port()
        self._places = {
            "/secrets": f"{self.folder}/secrets",
            "caddy.:2020": f"127.0.0.1:{self.inner_port}",
            "8000": str(self.app_port),
            "9100": str(spare_port()),
        }
        self.replicas = []

    def up(self, caddy_ports=None):
        self.draw_password()
        self.postgres = self._start_postgres()
        self.redis = self.enter_context(closing(Redis(self.services["redis"]["command"])))
        for name, usual, port in (("postgres", 5432, self.postgres.port), ("redis", 6379, self.redis.port)):
            self._places |= {f"{name}:{usual}": f"127.0.0.1:{port}", str(usual): str(port)}
        self.directory = self.enter_context(Directory("app"))
        start_together([self.add_replica() for _ in range(self.services["app"]["deploy"]["replicas"])])
        self.caddy = self.new_caddy(self.services, ports={2020: self.inner_port} | (caddy_ports or {}))
        return self

    def draw_password(self):
        subprocess.run([self.placed(word) for word in self.services["password"]["command"]], check=True)
        return Path(self.placed(self.services["postgres"]["environment"]["POSTGRES_PASSWORD_FILE"]))

    def add_replica(self):
        """As in Docker, it has its name before it has started."""
        self.replicas.append(replica := Replica(self, f"127.0.0.{len(self.replicas) + 2}"))
        self.callback(lambda: hasattr(replica, "process") and replica.kill())
        self.directory.addresses.add(replica.host)
        return replica

    def new_caddy(self, services, **options):
        variables = services["caddy"]["environment"]
        caddy = Caddy(self.folder, variables, self.directory, self.app_port, **options)
        return self.enter_context(closing(caddy))

    def placed(self, text, host="127.0.0.1"):
        """The text with Docker's addresses and paths swapped for this machine's."""
        places = self._places | {"0.0.0.0": host, "127.0.0.1": host}
        return re.sub("|".join(map(re.escape, places)), lambda found: places[found[0]], text)

    def is_healthy(self, service, host="127.0.0.1"):
        _, program, *words = self.services[service]["healthcheck"]["test"]
        program = {"python": sys.executable, "pg_isready": postgres_programs() / program}.get(
            program, program
        )
        command = [program, *(self.placed(word, host) for word in words)]
        return subprocess.run(command, capture_output=True).returncode == 0

    def run_beside_postgres(self, line):
        """As `docker compose exec postgres` would: by its Unix socket, with no password."""
        place = {"PGHOST": self.postgres.folder, "PGPORT": str(self.postgres.port)}
        variables = place | {"PATH": f"{postgres_programs()}:{os.defpath}"}
        subprocess.run(["sh", "-c", line], cwd=self.folder, env=variables, check=True)

    def _start_postgres(self):
        """What the image's entry point does with these variables."""
        service = self.services["postgres"]
        user, database = service["environment"]["POSTGRES_USER"], service["environment"]["POSTGRES_DB"]
        password_file = self.draw_password()
        access = ("-U", user, f"--pwfile={password_file}", "--auth-host=scram-sha-256", "--auth-local=trust")
        postgres = self.enter_context(closing(Postgres(options=service["command"][1:], access=access)))
        local = {"host": str(postgres.folder), "port": postgres.port, "user": user, "dbname": "postgres"}
        with psycopg.connect(**local, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {database}")
        return postgres
