from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from core.database.importing import copy_everything, opened_sqlite
from core.database.migrating import migrate
from players.models import Player


class Command(BaseCommand):
    help = "Copies a stopped server's SQLite file into the PostgreSQL at DATABASE_URL, which must be unused."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="mastermind.sqlite3, or the data folder that holds it")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL and REDIS_URL, to say where the data should go.")
        with opened_sqlite(file / "mastermind.sqlite3" if file.is_dir() else file) as source:
            migrate()
            if Player.objects.exists() or User.objects.exists():
                raise CommandError("The database at DATABASE_URL has players or staff. Give an empty one.")
            rows = copy_everything(source)
        self.stdout.write(f"Copied {rows} rows. Players: {Player.objects.count()}.")
