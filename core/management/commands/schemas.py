from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from core.schemas.documents import DOCUMENTS, document_text


class Command(BaseCommand):
    help = "Writes openapi.json and asyncapi.json into a folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        for name in DOCUMENTS:
            path = folder / f"{name}.json"
            try:
                path.write_bytes(document_text(name))
            except OSError as error:
                raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
            self.stdout.write(f"Wrote {path}")
