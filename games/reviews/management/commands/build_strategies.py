"""Rebuilds the solver's stored strategies."""

from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from mastermind.pegs import RULE_SETS, all_codes
from mastermind.solver.book import FOLDER
from mastermind.solver.builder import build_book


class Command(BaseCommand):
    help = "Finds perfect play by exhaustive search, and stores it for reviews and the perfect bot."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=RULE_SETS, help="default: all")
        parser.add_argument("--output", type=Path, default=FOLDER, help="a folder; default: the solver's own")

    def handle(self, *args: Any, **options: Any) -> None:
        folder = Path(options["output"])
        if not folder.is_dir():
            raise CommandError(f"{folder} is not a folder.")
        for rules in options["rules"]:
            book = build_book(
                rules, partial(tqdm, desc=rules, unit="position", disable=not options["verbosity"])
            )
            try:
                path = book.save(folder)
            except OSError as error:
                raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from error
            total, codes = book.lines[""][1], len(all_codes(rules))
            self.stdout.write(f"{rules}: {total:,} guesses for {codes:,} codes, proven best. Wrote {path}")
