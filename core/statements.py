"""Hand-written SQL, for the few statements that every request runs. Only an app's `store` uses it.

The ORM takes longer to build one of these than PostgreSQL takes to run it, and a cursor gives up the
interpreter lock several times in each. So on PostgreSQL they are prepared, and run by one call into libpq.
Behind a pooler it is still one call, but with the values quoted into the text, as the ORM's are.
"""

import json
import re
from collections.abc import Sequence
from itertools import count
from typing import Any, overload
from uuid import UUID
from weakref import WeakKeyDictionary

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from psycopg.adapt import Transformer
from psycopg.errors import error_from_result
from psycopg.pq import Escaping, ExecStatus, TransactionStatus

from core import pooler
from mastermind.instants import to_datetime

Value = str | int | list[str] | None
_SUCCESS = (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK)
_numbers = count()
# For each connection, the statements that it has run, with what reads their rows.
_readers: WeakKeyDictionary["psycopg.Connection[Any]", dict[bytes, Any]] = WeakKeyDictionary()


class Statement:
    """SQL for both databases, with `$1`, `$2` and so on for its values. A list is for `= ANY($1::type[])`."""

    def __init__(self, sql: str) -> None:
        self._name = f"mastermind_{next(_numbers)}".encode()
        self._sql = sql.encode()
        self._unprepared_sql = re.sub(rb"\$(\d+)", rb"%(\1)b", self._sql.replace(b"%", b"%%"))
        sql = re.sub(r"= ANY\((\$\d+)::\w+\[]\)", r"IN (SELECT value FROM json_each(\1))", sql)
        self._sqlite_sql = re.sub(r"\$(\d+)", r"%(\1)s", sql)

    def first(self, *values: Value) -> Any:
        """The first row, or None."""
        return next(iter(self.rows(*values)), None)

    def rows(self, *values: Value) -> Sequence[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        if database.vendor != "postgresql":
            with database.cursor() as cursor:
                named = {
                    str(n): json.dumps(v) if isinstance(v, list) else v for n, v in enumerate(values, start=1)
                }
                cursor.execute(self._sqlite_sql, named)
                return list(cursor.fetchall())
        if database.connection is None:
            database.ensure_connection()
        with database.wrap_database_errors:
            return self._run_on_postgres(database.connection, values)

    def _run_on_postgres(
        self, connection: "psycopg.Connection[Any]", values: Sequence[Value]
    ) -> Sequence[Any]:
        texts: list[Any] = [None if value is None else _text(value).encode() for value in values]
        # psycopg leaves BEGIN to the first cursor.
        begins = not connection.autocommit and connection.pgconn.transaction_status == TransactionStatus.IDLE
        known = _readers.setdefault(connection, {})
        if pooler.is_pooled(connection):
            opening = f"{'BEGIN; ' if begins else ''}{pooler.opening(connection)}".encode()
            result = connection.pgconn.exec_(opening + self._unprepared_sql % _literals(connection, texts))
        else:
            if begins:
                _checked(connection.pgconn.exec_(b"BEGIN"))
            if self._name not in known:
                _checked(connection.pgconn.prepare(self._name, self._sql))
            result = connection.pgconn.exec_prepared(self._name, texts)
        if self._name not in known:
            known[self._name] = Transformer(connection)
        reader = known[self._name]
        reader.set_pgresult(_checked(result), set_loaders=reader.pgresult is None)
        rows: Sequence[Any] = reader.load_rows(0, result.ntuples, tuple)
        return rows


@overload
def key(uuid: None) -> None: ...
@overload
def key(uuid: UUID | str) -> str: ...
def key(uuid: UUID | str | None) -> str | None:
    """A UUID as a value. Django keeps one in SQLite as bare hex, and PostgreSQL reads that too."""
    return None if uuid is None else str(uuid).replace("-", "")


def read_key(column: UUID | str) -> UUID:
    """A UUID from a row, which SQLite gives as text."""
    return column if isinstance(column, UUID) else UUID(column)


def timestamp(instant: int) -> str:
    """A time as a value. Both databases take it as UTC, the zone that Django gives their connections."""
    return str(to_datetime(instant).replace(tzinfo=None))


def _text(value: str | int | list[str]) -> str:
    if isinstance(value, list):
        # An array of ids or codes is written as JSON writes it, but for its braces.
        return "{" + json.dumps(value)[1:-1] + "}"
    return str(value)


def _literals(connection: "psycopg.Connection[Any]", texts: Sequence[bytes | None]) -> dict[bytes, bytes]:
    quote = Escaping(connection.pgconn).escape_literal
    return {b"%d" % n: b"NULL" if text is None else quote(text) for n, text in enumerate(texts, start=1)}


def _checked(result: Any) -> Any:
    if result.status in _SUCCESS:
        return result
    error = error_from_result(result)
    # An error with no code is libpq's own: the connection has been lost.
    raise error if error.sqlstate else psycopg.OperationalError(str(error))
