"""Getting the database ready. Any number of processes may do this at once."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.exceptions import MigrationSchemaMissing
from filelock import FileLock, Timeout
from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping

from core.database import lift_timeouts, one_line
from core.pooler import leads_to_pooler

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
            with _saying_if_slow("the database to take a connection. A pooler must allow two at once"):
                lift_timeouts()
            with _saying_if_slow("migrations, which may be long, or be held up by another client's lock"):
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (Error, psycopg.Error, MigrationSchemaMissing, OSError) as error:
        raise CommandError(f"Cannot prepare the database. {one_line(error)}") from None
    connection.close()


@contextmanager
def only_server() -> Iterator[None]:
    """Refuses a second server on one SQLite file: it would hear of the first one's moves late."""
    if connection.vendor != "sqlite":
        yield
        return
    advice = (
        "SQLite suits one process: stop that one, set another MASTERMIND_DATA_DIR, "
        "or set DATABASE_URL and REDIS_URL."
    )
    with only_user_of(connection.settings_dict["NAME"], advice):
        yield


@contextmanager
def only_user_of(path: Path, advice: str) -> Iterator[None]:
    try:
        held = FileLock(f"{path}.serving").acquire(blocking=False)
    except Timeout:
        raise CommandError(f"Another server is using {path}. {advice}") from None
    except OSError as error:
        raise CommandError(f"Cannot write beside {path}: {error.strerror}.") from None
    with held:
        yield


@contextmanager
def _only_one_process() -> Iterator[None]:
    if connection.vendor == "sqlite":
        lock = FileLock(f"{connection.settings_dict['NAME']}.migrating")
        with _saying_if_slow(f"another process to let go of {lock.lock_file}"):
            held = lock.acquire()
        with held:
            yield
        return
    with closing(_connect_to_postgres()) as holder:
        with _saying_if_slow("the database at DATABASE_URL to answer. If it is a pooler, see its log"):
            _require_usable(holder)
        _take_migration_lock(holder)
        yield
        holder.rollback()


def _take_migration_lock(holder: "psycopg.Connection[Any]") -> None:
    """The lock is a transaction's, since a pooler would keep a session's after this process had gone."""
    say_at = time.monotonic() + 2
    # Polling holds no snapshot, which a concurrent index build in the other process would wait on.
    while holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK]).fetchone() != (True,):
        if time.monotonic() > say_at and (
            other := holder.execute(_LOCK_HOLDER, [_MIGRATION_LOCK]).fetchone()
        ):
            logger.warning(
                "Waiting for the migration lock, which PostgreSQL's process %d holds. "
                "If no other server is starting, end that one with pg_terminate_backend.",
                *other,
            )
            say_at = time.monotonic() + _REMINDER_SECONDS
        holder.rollback()
        time.sleep(0.1)
    holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")


def _require_usable(database: "psycopg.Connection[Any]") -> None:
    encoding = database.info.parameter_status("server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII", None):
        advice = f"Set DATABASE_URL to a database in UTF8. {encoding} cannot hold every player's name."
        # One that is already in use must still open.
        if database.execute("SELECT to_regclass('rooms_room')").fetchone() == (None,):
            raise CommandError(advice)
        logger.warning(advice)
    if leads_to_pooler(database) and "assume_role" in connection.settings_dict["OPTIONS"]:
        raise CommandError("Take assume_role out of DATABASE_URL: a pooler would pass the role on to others.")


def _connect_to_postgres() -> "psycopg.Connection[Any]":
    """A connection of its own, which waits for a database that is still starting."""
    parameters = connection.get_connection_params()
    psycopgs_own = ("context", "cursor_factory", "prepare_threshold")
    address = make_conninfo(**{name: value for name, value in parameters.items() if name not in psycopgs_own})
    give_up_at, has_said, is_final = time.monotonic() + _WAIT_SECONDS, False, False
    while True:
        try:
            return psycopg.connect(**parameters)
        except psycopg.OperationalError as error:
            if is_final or time.monotonic() > give_up_at:
                raise CommandError(f"Cannot reach the database. {one_line(error)}") from None
            # It gets one more try, in case it came up only just now.
            is_final = _will_refuse_again(address, error)
            if not is_final and not has_said:
                logger.warning("Waiting up to %d s for the database. %s", _WAIT_SECONDS, one_line(error))
                has_said = True
        time.sleep(0.5)


def _will_refuse_again(address: str, error: Exception) -> bool:
    """A server that is up and says no, as to a wrong password, will not change its mind."""
    if any(words in str(error) for words in ("SSL was required", "certificate")):
        return True  # A ping would fail in the same way, and look like a server that is down.
    return Ping(PGconn.ping(address.encode())) in (Ping.OK, Ping.NO_ATTEMPT)


@contextmanager
def _saying_if_slow(awaited: str) -> Iterator[None]:
    done = threading.Event()

    def remind() -> None:
        while not done.wait(_REMINDER_SECONDS):
            logger.warning("Waiting for %s.", awaited)

    threading.Thread(target=remind, daemon=True).start()
    try:
        yield
    finally:
        done.set()
