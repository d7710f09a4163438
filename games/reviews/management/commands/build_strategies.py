"""Rebuilds the solver's stored strategies."""

from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from mastermind.rule_sets import RULE_SETS
from mastermind.solver.book import FOLDER
from mastermind.solver.builder import EFFORT, build_book


class Command(BaseCommand):
    help = "Searches for the best play, and stores it for reviews and the perfect bot."

    def add_arguments(self, parser: ArgumentParser) -> None:
        proven = [rules for rules, rule_set in RULE_SETS.items() if rule_set.proven]
        parser.add_argument(
            "--rules", nargs="+", choices=RULE_SETS, default=proven, help="default: all that can be proven"
        )
        parser.add_argument(
            "--effort",
            type=int,
            choices=range(6),
            default=EFFORT,
            help=f"for a rule set too big to prove; each step takes four times as long; default: {EFFORT}",
        )
        parser.add_argument("--output", type=Path, default=FOLDER, help="a folder; default: the solver's own")

    def handle(self, *args: Any, **options: Any) -> None:
        folder = Path(options["output"])
        if not folder.is_dir():
            raise CommandError(f"{folder} is not a folder.")
        progress = partial(tqdm, unit="position", disable=not options["verbosity"])
        for rules in options["rules"]:
            rule_set = RULE_SETS[rules]
            book = build_book(rules, progress, options["effort"])
            try:
                path = book.save(folder)
            except OSError as error:
                raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from error
            result = f"{book.total:,} guesses for {len(rule_set.codes):,} codes"
            proof = "proven best" if rule_set.proven else "not proven best"
            self.stdout.write(f"{rules}: {result}, {proof}. Wrote {path}")
