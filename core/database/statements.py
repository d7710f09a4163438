"""Hand-written SQL, for the few statements that a game runs again and again. Everything else uses the ORM.

On a direct connection to PostgreSQL, each is prepared once and then run by a single call into libpq. Django's
cursor gives up the interpreter lock several times in a query, which is slow when other threads want it.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any
from uuid import UUID
from weakref import WeakKeyDictionary

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from psycopg.adapt import Transformer
from psycopg.errors import error_from_result
from psycopg.pq import ExecStatus, TransactionStatus

from core.database import pooler
from mastermind.instants import to_datetime

Value = str | int | None
_numbers = count()


class Statement:
    """SQL that both databases take, with `%(name)s` for each value."""

    def __init__(self, sql: str) -> None:
        self._sql = sql
        self._name = f"mastermind_{next(_numbers)}".encode()
        # libpq numbers its placeholders: $1, $2 and so on.
        self._placeholders: dict[str, str] = defaultdict(lambda: f"${len(self._placeholders) + 1}")
        self._numbered_sql = (sql % self._placeholders).encode()
        # The connections on which this is prepared, each with the object that decodes its rows.
        self._decoders: WeakKeyDictionary[psycopg.Connection[Any], psycopg.abc.Transformer] = (
            WeakKeyDictionary()
        )

    def first(self, **values: Value) -> Any:
        """The first row, or None."""
        return next(iter(self.rows(**values)), None)

    def rows(self, **values: Value) -> Sequence[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        if database.connection is None:
            database.ensure_connection()
        # Django's log of queries, which tests count, sees only what goes through its cursor.
        if database.vendor == "sqlite" or pooler.is_pooled(database.connection) or database.queries_logged:
            with database.cursor() as cursor:
                cursor.execute(self._sql, values)
                return list(cursor.fetchall()) if cursor.description else []
        with database.wrap_database_errors:
            return self._run_prepared(database.connection, [values[name] for name in self._placeholders])

    def _run_prepared(self, connection: psycopg.Connection[Any], values: list[Value]) -> Sequence[Any]:
        libpq = connection.pgconn
        if not connection.autocommit and libpq.transaction_status == TransactionStatus.IDLE:
            _checked(libpq.exec_(b"BEGIN"))  # psycopg would send it only before a cursor's query.
        if connection not in self._decoders:
            _checked(libpq.prepare(self._name, self._numbered_sql))
            self._decoders[connection] = Transformer(connection)
        encoded: list[Any] = [None if value is None else str(value).encode() for value in values]
        result, decoder = _checked(libpq.exec_prepared(self._name, encoded)), self._decoders[connection]
        decoder.set_pgresult(result, set_loaders=decoder.pgresult is None)
        return decoder.load_rows(0, result.ntuples, tuple)


def sql_id(uuid: UUID | str | None) -> str | None:
    """A UUID as bare hex, which is how Django stores it in SQLite. PostgreSQL reads that too."""
    return None if uuid is None else str(uuid).replace("-", "")


def sql_time(instant: int) -> str:
    """A time with no zone. Both databases take it as UTC, the zone that Django gives their connections."""
    return str(to_datetime(instant).replace(tzinfo=None))


def _checked(result: Any) -> Any:
    if result.status in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
        return result
    error = error_from_result(result)
    # An error with no SQLSTATE comes from libpq itself, and means that the connection was lost.
    raise error if error.sqlstate else psycopg.OperationalError(str(error))
