"""Connections through a pooler, such as PgBouncer.

In transaction mode each transaction may meet another server session, which other clients use too. So nothing
is left on the session: no statement is prepared, and each transaction brings its settings with it.
"""

from typing import Any
from weakref import WeakKeyDictionary

from psycopg import ClientCursor, Connection
from psycopg.pq import TransactionStatus

# For each connection through a pooler, the SQL that opens its transactions.
_openings: WeakKeyDictionary[Connection[Any], str] = WeakKeyDictionary()


def leads_to_pooler(connection: Connection[Any]) -> bool:
    """A pooler greets its clients with a process id that it has made up."""
    return connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,)


def set_in_each_transaction(connection: Connection[Any], settings: dict[str, str]) -> None:
    _openings[connection] = "".join(f"SET LOCAL {name} = '{value}'; " for name, value in settings.items())
    connection.cursor_factory = _PooledCursor


def is_pooled(connection: Connection[Any]) -> bool:
    return connection in _openings


def opening(connection: Connection[Any]) -> str:
    """What must go before the next statement, in the same message, which makes them one transaction."""
    return _openings[connection] if connection.pgconn.transaction_status == TransactionStatus.IDLE else ""


class _PooledCursor(ClientCursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        if not (first := opening(self.connection)):
            return super().execute(query, params, **options)
        super().execute(first + query, params, **options)
        for _ in range(first.count(";")):
            self.nextset()
        return self
