"""Runs migrations at the start. Several processes may start at once, so they take a lock first."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import psycopg
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.exceptions import MigrationSchemaMissing
from filelock import FileLock
from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping

from core.database.connections import lift_timeouts, one_line

_WAIT_SECONDS = 15
_REMINDER_SECONDS = 15
_MIGRATION_LOCK = 0x6D61_7374_6572  # Any number that nothing else on the database uses.
_LOCK_HOLDER = """
    SELECT pid FROM pg_locks
    WHERE locktype = 'advisory' AND granted AND (classid::bigint << 32) + objid::bigint = %s
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""

logger = logging.getLogger(__name__)


def migrate() -> None:
    try:
        with _only_one_process():
            with _warn_if_slow("the database to take a connection. A pooler must allow two at once"):
                lift_timeouts()
            with _warn_if_slow("migrations, which may be long, or be held up by another client's lock"):
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (Error, psycopg.Error, MigrationSchemaMissing, OSError) as error:
        raise CommandError(f"Cannot prepare the database. {one_line(error)}") from None
    connection.close()


@contextmanager
def _only_one_process() -> Iterator[None]:
    if connection.vendor == "sqlite":
        lock = FileLock(f"{connection.settings_dict['NAME']}.migrating")
        with _warn_if_slow(f"another process to let go of {lock.lock_file}"):
            held = lock.acquire()
        with held:
            yield
        return
    with closing(_connect_to_postgres()) as holder:
        with _warn_if_slow("the database at DATABASE_URL to answer. If it is a pooler, see its log"):
            _require_utf8(holder)
        _take_migration_lock(holder)
        yield
        holder.rollback()


def _take_migration_lock(holder: "psycopg.Connection[Any]") -> None:
    """Locks for a transaction, not a session: a pooler would keep a session's lock if this process died."""
    warn_at = time.monotonic() + 2
    # Polls, since a blocked query would hold a snapshot that the other process's index builds wait for.
    while holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK]).fetchone() != (True,):
        if time.monotonic() > warn_at and (
            other := holder.execute(_LOCK_HOLDER, [_MIGRATION_LOCK]).fetchone()
        ):
            logger.warning(
                "Waiting for the migration lock, which PostgreSQL's process %d holds. "
                "If no other server is starting, end that one with pg_terminate_backend.",
                *other,
            )
            warn_at = time.monotonic() + _REMINDER_SECONDS
        holder.rollback()
        time.sleep(0.1)
    holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")


def _require_utf8(database: "psycopg.Connection[Any]") -> None:
    encoding = database.info.parameter_status("server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII", None):
        advice = f"Set DATABASE_URL to a database in UTF8. {encoding} cannot hold every player's name."
        # A database that already has our tables must still open, so it only gets a warning.
        if database.execute("SELECT to_regclass('rooms_room')").fetchone() == (None,):
            raise CommandError(advice)
        logger.warning(advice)


def _connect_to_postgres() -> "psycopg.Connection[Any]":
    """Opens a connection apart from Django's, and retries while the database is still starting."""
    parameters = connection.get_connection_params()
    psycopgs_own = ("context", "cursor_factory", "prepare_threshold")
    address = make_conninfo(**{name: value for name, value in parameters.items() if name not in psycopgs_own})
    give_up_at, has_warned, is_final = time.monotonic() + _WAIT_SECONDS, False, False
    while True:
        try:
            return psycopg.connect(**parameters)
        except psycopg.OperationalError as error:
            if is_final or time.monotonic() > give_up_at:
                raise CommandError(f"Cannot reach the database. {one_line(error)}") from None
            # Even a refusal gets one more try, in case the server came up just after this attempt.
            is_final = _will_refuse_again(address, error)
            if not is_final and not has_warned:
                logger.warning("Waiting up to %d s for the database. %s", _WAIT_SECONDS, one_line(error))
                has_warned = True
        time.sleep(0.5)


def _will_refuse_again(address: str, error: Exception) -> bool:
    """Whether the server is up and refused the connection, as for a wrong password, so waiting is no use."""
    if any(words in str(error) for words in ("SSL was required", "certificate")):
        return True  # A ping would fail in the same way, and look like a server that is down.
    return Ping(PGconn.ping(address.encode())) in (Ping.OK, Ping.NO_ATTEMPT)


@contextmanager
def _warn_if_slow(awaited: str) -> Iterator[None]:
    done = threading.Event()

    def remind() -> None:
        while not done.wait(_REMINDER_SECONDS):
            logger.warning("Waiting for %s.", awaited)

    threading.Thread(target=remind, daemon=True).start()
    try:
        yield
    finally:
        done.set()
