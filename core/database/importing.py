"""Copying a SQLite file into PostgreSQL.

Django's dumpdata and loaddata would cut times to milliseconds, and write over rows that are there already.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import Error, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from tqdm import tqdm

from core.database.connections import lift_timeouts, one_line
from core.database.sqlite_lock import only_user_of

_SOURCE = "imported"


@contextmanager
def opened_sqlite(path: Path) -> Iterator[str]:
    """Gives the file's alias among Django's connections. No server can start on it meanwhile."""
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    with only_user_of(path.resolve(), "Stop it first, or what it stores from now on would be left behind."):
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
        connections.settings[_SOURCE] = connections.configure_settings({"default": sqlite})["default"]
        with closing(connections[_SOURCE]):
            try:
                is_ours = bool(_migrations(_SOURCE))
            except Error as error:
                raise CommandError(f"Cannot read {path}: {error}.") from None
            if not is_ours:
                raise CommandError(f"{path} is not a Mastermind database.")
            yield _SOURCE


def copy_everything(source: str) -> int:
    """Replaces every row in PostgreSQL with the source's, or changes nothing. Gives the number of rows."""
    if _migrations(source) != _migrations(connection.alias):
        raise CommandError(
            "The file is of another release. Start this one on it once, without DATABASE_URL, and stop it."
        )
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    try:
        lift_timeouts()
        with transaction.atomic(), connection.cursor() as cursor:
            # Migrating has made permissions and content types, perhaps with other ids.
            cursor.execute(*connection.ops.sql_flush(no_style(), tables))
            rows = sum(_copy(model, source) for model in models)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    except (Error, psycopg.Error) as error:
        raise CommandError(f"Nothing was copied. {one_line(error)}") from None
    return rows


def _copy(model: type[Model], source: str) -> int:
    fields, quote = model._meta.concrete_fields, connection.ops.quote_name
    table, columns = model._meta.db_table, ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(source).order_by().values_list(*(field.attname for field in fields))
    with connection.cursor() as cursor:
        with cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy:
            for row in tqdm(rows.iterator(), table, rows.count(), leave=False, unit=" rows", disable=None):
                copy.write_row(
                    [f.get_db_prep_save(value, connection) for f, value in zip(fields, row, strict=True)]
                )
        return int(cursor.rowcount)


def _migrations(alias: str) -> set[tuple[str, str]]:
    return set(MigrationRecorder(connections[alias]).applied_migrations())
