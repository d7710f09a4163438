"""Getting the database ready. Any number of processes may do this at once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock

_WAIT_SECONDS = 15
_MIGRATION_LOCK = 0x6D61_7374_6572  # Any number that nothing else on the database uses.


def migrate() -> None:
    with _only_one_process():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    connection.close()


@contextmanager
def _only_one_process() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.migrating"):
            yield
        return
    with _connect_to_postgres() as holder:
        # Polling holds no snapshot, which a concurrent index build in the other process would wait on.
        while holder.execute("SELECT pg_try_advisory_lock(%s)", [_MIGRATION_LOCK]).fetchone() != (True,):
            time.sleep(0.1)
        yield


def _connect_to_postgres() -> "psycopg.Connection[tuple[object, ...]]":
    """A connection from outside the pool, which would hide why it cannot connect."""
    give_up_at = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            return psycopg.connect(**connection.get_connection_params(), autocommit=True)
        except psycopg.OperationalError as error:
            if time.monotonic() > give_up_at:
                raise CommandError(f"Cannot reach the database. Check DATABASE_URL. {error}") from None
            time.sleep(0.5)
