"""A server of any release at any date, and its database as SQL text."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg

from tests.support.server import ROOT, Server
from tests.support.services import postgres_programs

SAMPLES = Path(__file__).with_name("samples")
# Comments, psql's own commands, and settings that not every version of PostgreSQL knows.
_NOT_PORTABLE = re.compile(r"^(--.*|\\.*|SET \w+ = .*;|)\n", re.MULTILINE)


class Deployment(Server):
    """Runs the code in `source`, with its clock starting at `clock` seconds since 1970 if that is given."""

    def __init__(self, folder, source=ROOT, clock=None, **storage):
        super().__init__(folder, PUBLIC_URL="http://play.example.com", **storage)
        self.source, self.clock = source, clock
        self._postgres_url = storage.get("DATABASE_URL")
        self._sqlite_file = Path(folder) / "mastermind.sqlite3"

    @property
    def backend(self):
        return "postgres" if self._postgres_url else "sqlite"

    def rows(self, query):
        with closing(self._connect()) as database:
            return database.execute(query).fetchall()

    def stored(self, table, row_id):
        ((state,),) = self.rows(f"SELECT state FROM {table} WHERE id = '{row_id.replace('-', '')}'")
        return json.loads(state)["data"]

    def kept_codes(self, room):
        """The codes that the server holds, by board."""
        return {code["board"]: code["pegs"] for code in self.stored("rooms_room", room["id"])["kept"]}

    def dump(self):
        if self._postgres_url:
            command = [postgres_programs() / "pg_dump", "--inserts", "--no-owner", "--no-privileges"]
            return _NOT_PORTABLE.sub("", subprocess.check_output([*command, self._postgres_url]).decode())
        with closing(self._connect()) as database:
            return "".join(f"{statement}\n" for statement in database.iterdump())

    def load(self, dump):
        with closing(self._connect()) as database:
            (database.execute if self._postgres_url else database.executescript)(dump)

    def _connect(self):
        if self._postgres_url:
            return psycopg.connect(self._postgres_url, autocommit=True)
        return sqlite3.connect(self._sqlite_file)
