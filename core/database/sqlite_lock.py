"""Keeps a second server off a SQLite file. Without Redis, the two could not tell each other of moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout


@contextmanager
def only_server() -> Iterator[None]:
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
