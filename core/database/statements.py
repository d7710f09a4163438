"""Hand-written SQL, for the few statements that games run again and again. Everything else uses the ORM.

On PostgreSQL each is run by a single call into libpq. Django's cursor gives up the interpreter lock several
times in a query, which is slow when other threads want it.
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
from psycopg.pq import Escaping, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

from core.database import pooler
from mastermind.instants import to_datetime

Connection = psycopg.Connection[Any]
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
        # The connections that have run this, each with the object that decodes its rows.
        self._decoders: WeakKeyDictionary[Connection, psycopg.abc.Transformer] = WeakKeyDictionary()

    def first(self, **values: Value) -> Any:
        """The first row, or None."""
        return next(iter(self.rows(**values)), None)

    def rows(self, **values: Value) -> Sequence[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        # Django's log of queries, which tests count, sees only what goes through its cursor.
        if database.vendor == "sqlite" or database.queries_logged:
            with database.cursor() as cursor:
                cursor.execute(self._sql, values)
                return list(cursor.fetchall()) if cursor.description else []
        if database.connection is None:
            database.ensure_connection()
        connection = database.connection
        texts = [None if values[name] is None else str(values[name]).encode() for name in self._placeholders]
        run = self._run_unprepared if pooler.is_pooled(connection) else self._run_prepared
        with database.wrap_database_errors:
            result = _checked(run(connection, texts))
        if connection not in self._decoders:
            self._decoders[connection] = Transformer(connection)
        decoder = self._decoders[connection]
        decoder.set_pgresult(result, set_loaders=decoder.pgresult is None)
        return decoder.load_rows(0, result.ntuples, tuple)

    def _run_prepared(self, connection: Connection, texts: list[Any]) -> PGresult:
        if _needs_begin(connection):
            _checked(connection.pgconn.exec_(b"BEGIN"))
        if connection not in self._decoders:
            _checked(connection.pgconn.prepare(self._name, self._numbered_sql))
            self._decoders[connection] = Transformer(connection)
        return connection.pgconn.exec_prepared(self._name, texts)

    def _run_unprepared(self, connection: Connection, texts: list[Any]) -> PGresult:
        quote = Escaping(connection.pgconn).escape_literal
        literals = ["NULL" if text is None else quote(text).decode() for text in texts]
        sql = pooler.with_settings(
            connection, self._sql % dict(zip(self._placeholders, literals, strict=True))
        )
        return connection.pgconn.exec_((f"BEGIN; {sql}" if _needs_begin(connection) else sql).encode())


def sql_id(uuid: UUID | str | None) -> str | None:
    """A UUID as bare hex, which is how Django stores it in SQLite. PostgreSQL reads that too."""
    return None if uuid is None else str(uuid).replace("-", "")


def sql_time(instant: int) -> str:
    """A time with no zone. Both databases take it as UTC, the zone that Django gives their connections."""
    return str(to_datetime(instant).replace(tzinfo=None))


def _needs_begin(connection: Connection) -> bool:
    """Whether a transaction is due to start. psycopg sends its BEGIN only before a cursor's query."""
    return not connection.autocommit and connection.pgconn.transaction_status == TransactionStatus.IDLE


def _checked(result: PGresult) -> PGresult:
    if result.status in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
        return result
    error = error_from_result(result)
    # An error with no SQLSTATE comes from libpq itself, and means that the connection was lost.
    raise error if error.sqlstate else psycopg.OperationalError(str(error))
