"""Connections through a pooler, such as PgBouncer.

In transaction mode, each transaction may get a different server session, which other clients use too. So
nothing may be left on the session: no statement is prepared, and each transaction sets its own timeouts.
"""

from typing import Any
from weakref import WeakKeyDictionary

from psycopg import ClientCursor, Connection
from psycopg.pq import TransactionStatus

_settings: WeakKeyDictionary[Connection[Any], list[str]] = WeakKeyDictionary()


def leads_to_pooler(connection: Connection[Any]) -> bool:
    """PostgreSQL tells a new client its real process id, but a pooler makes one up."""
    return connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,)


def set_in_each_transaction(connection: Connection[Any], settings: dict[str, str]) -> None:
    _settings[connection] = [f"SET LOCAL {name} = '{value}'" for name, value in settings.items()]
    connection.cursor_factory = _PooledCursor


def is_pooled(connection: Connection[Any]) -> bool:
    return connection in _settings


def with_settings(connection: Connection[Any], sql: str) -> str:
    """Puts the settings before SQL that starts a transaction. Sent together, they share that transaction."""
    return "; ".join([*_due_settings(connection), sql])


def _due_settings(connection: Connection[Any]) -> list[str]:
    return _settings[connection] if connection.pgconn.transaction_status == TransactionStatus.IDLE else []


class _PooledCursor(ClientCursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        if not (due := _due_settings(self.connection)):
            return super().execute(query, params, **options)
        super().execute(with_settings(self.connection, query), params, **options)
        for _ in due:
            self.nextset()  # Skips each setting's empty result.
        return self
