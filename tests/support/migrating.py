"""Rows stored under an earlier schema, and then migrated."""

from contextlib import contextmanager

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

RELEASE_830BED9 = [("games", "0004_daily_code"), ("players", "0004_devices_and_notifications")]


@contextmanager
def stored_at(migrations):
    """Takes the database back, and gives the models of that time. Needs `transactional_db`."""
    try:
        for target in migrations:
            executor = MigrationExecutor(connection)
            executor.migrate([target])
        yield executor.loader.project_state(migrations).apps
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
