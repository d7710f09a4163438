from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from core import pruning
from core.database.connections import DATABASE_DOWN
from mastermind.instants import DAY
from mastermind.room.aftermath import COMPLAINT_WINDOW

_MOST_DAYS = 36_500
_RANGES = {
    "days": (1, _MOST_DAYS),
    "finished_days": (COMPLAINT_WINDOW // DAY + 1, _MOST_DAYS),  # Never a game that can still be disputed.
    "batch": (1, 10_000),
}


class Command(BaseCommand):
    help = (
        "Deletes old closed rooms, unused guests and stale rows. "
        "It keeps every game that has a dispute, and is safe to run during play."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=30, help="how old is old (default: 30)")
        parser.add_argument(
            "--finished-days", type=int, help="also delete finished games this old (default: keep them all)"
        )
        parser.add_argument("--batch", type=int, default=200, help="rows to a transaction (default: 200)")
        parser.add_argument("--dry-run", action="store_true", help="count, and delete nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        for name, (least, most) in _RANGES.items():
            if options[name] is not None and not least <= options[name] <= most:
                raise CommandError(f"--{name.replace('_', '-')} must be from {least} to {most}.")
        try:
            for stale in pruning.find_prunable(options["days"], options["finished_days"]):
                if options["dry_run"]:
                    self.stdout.write(f"Would delete {stale.name}: {stale.rows.count()}")
                else:
                    self.stdout.write(f"Deleted {stale.name}: {_delete(stale, options['batch'])}")
        except DATABASE_DOWN as error:
            raise CommandError(f"The database failed: {error}. It is safe to run this again.") from None


def _delete(stale: pruning.Prunable, batch: int) -> int:
    total = 0
    with tqdm(desc=stale.name, unit=" rows", leave=False, disable=None) as progress:
        for count in pruning.delete(stale, batch):
            progress.update(count)
            total += count
    return total
