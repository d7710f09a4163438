import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from mastermind.verify.checking import check
from mastermind.verify.reading import NotATranscript, UnknownEdition, read_transcript
from mastermind.verify.report import report


class Command(BaseCommand):
    help = (
        "Checks a saved reply of GET /rooms/CODE/events, with no database or network. "
        "Exits with 1 on a discrepancy, and with 2 if the file is not a transcript."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the saved reply, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            raw = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
            finding = check(read_transcript(raw))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.", returncode=2) from None
        except UnknownEdition as error:
            raise CommandError(str(error), returncode=2) from None
        except NotATranscript as error:
            raise CommandError(f"Not a transcript. {error}", returncode=2) from None
        self.stdout.write(report(finding))
        if finding.discrepancy:
            sys.exit(1)
