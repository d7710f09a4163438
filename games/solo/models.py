from typing import Literal

from django.db import models
from django.utils import timezone

from core.choices import choices_of
from core.clock import new_id, time_of
from mastermind import solo
from mastermind.instants import from_datetime
from mastermind.rule_sets import Rules
from players.models import Player

Period = Literal["all", "week", "day"]


class Run(models.Model):
    """`state` is the whole run, secrets included. Other columns copy the parts that queries need."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="runs", db_index=False)
    rules = models.CharField(max_length=10, choices=choices_of(Rules))
    status = models.CharField(max_length=10, choices=choices_of(solo.RunStatus))
    stage = models.PositiveSmallIntegerField()
    total = models.PositiveIntegerField()
    state = models.TextField(editable=False)
    idempotency_key = models.UUIDField(null=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    finished_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        app_label = "games"
        indexes = [
            models.Index(fields=["player", "id"], name="run_history"),
            models.Index(fields=["id"], condition=models.Q(status="won"), name="runs_won"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(status="playing"), name="one_live_run"
            ),
            models.UniqueConstraint(
                fields=["idempotency_key"], condition=models.Q(idempotency_key__isnull=False), name="run_key"
            ),
        ]

    def __str__(self) -> str:
        return f"Run {self.id.hex[-8:]}"

    def load(self) -> solo.Run:
        return solo.RUN_FORMAT.load(self.state)

    def end_time(self) -> int | None:
        """When a run that is over ended. None if it was won or lost before `finished_at` was added."""
        if self.finished_at:
            return from_datetime(self.finished_at)
        if self.status != "abandoned":
            return None
        # A run is abandoned at the moment when the player starts their next one.
        later = Run.objects.filter(player=self.player_id, id__gt=self.id).order_by("id")
        following = later.values_list("id", flat=True).first()
        return time_of(following) if following else None


class Best(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="bests", db_index=False)
    rules = models.CharField(max_length=10, choices=choices_of(Rules))
    stage = models.PositiveSmallIntegerField(default=1)
    score = models.PositiveIntegerField(default=0)
    won = models.BooleanField(default=False, db_default=False)

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["player", "rules"], name="one_best")]

    def __str__(self) -> str:
        return f"Best under {self.rules} rules"


class Standing(models.Model):
    """A player's row on one leaderboard.

    `tiebreak` numbers the players in the order in which they reached this score; the earlier ranks higher.
    `stage` and `won` say how far the run that made the score went. A banned player's row is not `listed`.
    """

    leaderboard = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings", db_index=False)
    score = models.PositiveIntegerField()
    stage = models.PositiveSmallIntegerField()
    won = models.BooleanField(default=False, db_default=False)
    tiebreak = models.PositiveBigIntegerField()
    listed = models.BooleanField(default=True)

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["player", "leaderboard"], name="one_standing")]
        indexes = [
            models.Index(
                fields=["leaderboard", "-score", "tiebreak"], condition=models.Q(listed=True), name="ranking"
            )
        ]

    def __str__(self) -> str:
        return f"{self.score} on {self.leaderboard}"


class Tally(models.Model):
    """Counts the listed standings that have one score, and a tiebreak in one block of `BLOCK_SIZE`.

    A rank is then a sum over a few hundred tallies, where it would otherwise be a count of everyone ahead.
    """

    BLOCK_SIZE = 1024

    leaderboard = models.CharField(max_length=32)
    score = models.PositiveIntegerField()
    block = models.PositiveIntegerField()
    listed = models.PositiveIntegerField(default=0)
    next_tiebreak = models.PositiveBigIntegerField(default=0)  # Only block 0's is used, for all blocks.

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["leaderboard", "score", "block"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.listed} at {self.score} on {self.leaderboard}"
