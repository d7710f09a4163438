from typing import cast

from django.db import models

from core.choices import choices_of
from mastermind.boards import CLUES_FORMAT, Clues
from mastermind.daily import DailyStatus
from mastermind.instants import from_datetime
from mastermind.pegs import Pegs
from players.models import Player


class DailyCode(models.Model):
    """A date's secret, drawn at its first guess. The admin does not show it, since staff play too."""

    date = models.DateField(primary_key=True)
    secret = models.CharField(max_length=32, editable=False)  # Colours, with commas between them.

    class Meta:
        app_label = "games"
        default_permissions = ()

    def __str__(self) -> str:
        return f"The code of {self.date}"

    @property
    def pegs(self) -> Pegs:
        return cast(Pegs, tuple(self.secret.split(",")))


class DailyBoard(models.Model):
    """`status` is written only by a guess, so it stays `playing` after time runs out. See `status_at`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="daily_boards", db_index=False)
    date = models.DateField()
    status = models.CharField(max_length=10, choices=choices_of(DailyStatus))
    clues = models.TextField(editable=False)
    # Set by the first guess and never moved, so that no change of time zone can open the board again.
    closes_at = models.DateTimeField(editable=False)
    begun_late = models.BooleanField(default=False)  # After its date had ended, by moving west.
    listed = models.BooleanField(default=True)  # Whether it counts in the date's results.

    class Meta:
        app_label = "games"
        indexes = [models.Index(fields=["date"], condition=models.Q(status="playing"), name="dailies_open")]
        constraints = [models.UniqueConstraint(fields=["player", "date"], name="one_daily_board")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Board of {self.date}"

    def load(self) -> Clues:
        return CLUES_FORMAT.load(self.clues) if self.clues else ()

    def ran_out_of_time(self, now: int) -> bool:
        return self.status == "playing" and from_datetime(self.closes_at) <= now

    def status_at(self, now: int) -> DailyStatus:
        return "failed" if self.ran_out_of_time(now) else cast(DailyStatus, self.status)


class DailyTally(models.Model):
    """How many listed boards cracked a date's code in `guesses` guesses, or failed if that is `FAILED`."""

    FAILED = 0

    date = models.DateField()
    guesses = models.PositiveSmallIntegerField()
    players = models.PositiveIntegerField(default=0)

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["date", "guesses"], name="one_daily_tally")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.players} in {self.guesses} on {self.date}"
