"""Sets a database connection's timeouts, and detects its failures."""

import select
import time
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError, connection

from core.database import pooler

# InternalError is how Django reports a read-only database, and a transaction that was ended for idling.
DATABASE_DOWN = (OperationalError, InterfaceError, InternalError)
# A frozen process must not keep its rows locked, nor may anyone wait long for them.
_TIMEOUTS = {"lock_timeout": "2s", "idle_in_transaction_session_timeout": "5s"}
_NO_TIMEOUTS = dict.fromkeys(_TIMEOUTS, "0")
# Errors that will break every game, though a heartbeat may still succeed. /readyz reports them.
_LASTING_FAILURES = {
    **dict.fromkeys(("53100", "SQLITE_FULL"), "The database's disk is full."),
    "42501": "The database's user lacks a privilege.",
    **dict.fromkeys(("42P01", "42703"), "The database's tables are not those of this release."),
    **dict.fromkeys(("26000", "42P05"), "The database does not keep its prepared statements."),
}
_REMEMBERED_SECONDS = 10

_last_failure: tuple[str | None, float] = None, 0.0


def set_timeouts(connection: Any, **_: Any) -> None:
    """Sets the timeouts of a new connection."""
    if connection.vendor == "postgresql":
        _apply(connection, _TIMEOUTS)


def lift_timeouts() -> None:
    """Lets this thread's connection wait as long as a migration needs."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        _apply(connection, _NO_TIMEOUTS)


def _apply(database: Any, settings: dict[str, str]) -> None:
    held = database.connection
    with database.wrap_database_errors:
        if pooler.leads_to_pooler(held):
            pooler.set_in_each_transaction(held, settings)
        else:
            held.execute("; ".join(f"SET {name} = '{value}'" for name, value in settings.items()))


def close_if_hung_up() -> None:
    """Closes this thread's idle connection if the server has ended it, which makes its socket readable."""
    held = connection.connection
    if (
        held is not None
        and connection.vendor == "postgresql"
        and (held.closed or _is_readable(held.fileno()))
    ):
        connection.close()


def note_failure(error: BaseException) -> None:
    """Remembers an error for /readyz, if it is of a kind that will break other games too."""
    global _last_failure
    for attribute in ("sqlstate", "sqlite_errorname"):
        if reason := _LASTING_FAILURES.get(getattr(error.__cause__, attribute, "")):
            _last_failure = reason, time.monotonic()


def recent_failure() -> str | None:
    reason, at = _last_failure
    return reason if time.monotonic() - at < _REMEMBERED_SECONDS else None


def one_line(error: BaseException) -> str:
    """An error as one line for the operator, which names the setting to check."""
    variable = "DATABASE_URL" if connection.vendor == "postgresql" else "MASTERMIND_DATA_DIR"
    return f"Check {variable}: {' '.join(str(error).split())}"


def _is_readable(descriptor: int) -> bool:
    if not hasattr(select, "poll"):  # Windows. Elsewhere select() fails on high descriptors.
        return bool(select.select([descriptor], [], [], 0)[0])
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(0))
