from typing import Literal, get_args

from django.db import models
from django.utils import timezone

from games.runtime.clock import new_id
from mastermind import solo
from mastermind.pegs import Rules

NAME_LENGTH = 24
DELETED_NAME = "Deleted player"
Period = Literal["all", "week", "day"]


def choices_of(literal: object) -> list[tuple[str, str]]:
    return [(value, value.replace("_", " ")) for value in get_args(literal)]


class Player(models.Model):
    """A deleted player keeps the row, with no name or token, so that opponents keep their games."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    token_hash = models.CharField(max_length=64, null=True, editable=False)  # noqa: DJ001 (null is not unique)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    banned_at = models.DateTimeField(null=True, blank=True, editable=False)
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(banned_at__isnull=False), name="players_banned"),
            models.Index(fields=["id"], condition=models.Q(deleted_at__isnull=False), name="players_deleted"),
        ]
        constraints = [models.UniqueConstraint(fields=["token_hash"], name="player_token")]
        permissions = [("ban_player", "Can ban and unban players")]

    def __str__(self) -> str:
        # The admin's history keeps this text for good, and a name must be able to vanish.
        return f"Player {self.id.hex[-8:]}"

    @property
    def shown_name(self) -> str:
        return self.name or DELETED_NAME


class Run(models.Model):
    """`state` is the whole run, secrets included. The other columns repeat what is searched."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="runs", db_index=False)
    rules = models.CharField(max_length=10, choices=choices_of(Rules))
    status = models.CharField(max_length=10, choices=choices_of(solo.RunStatus))
    stage = models.PositiveSmallIntegerField()
    total = models.PositiveIntegerField()
    state = models.TextField(editable=False)
    idempotency_key = models.UUIDField(null=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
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


class Best(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="bests", db_index=False)
    rules = models.CharField(max_length=10, choices=choices_of(Rules))
    stage = models.PositiveSmallIntegerField(default=1)
    score = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rules"], name="one_best")]

    def __str__(self) -> str:
        return f"Best under {self.rules} rules"


class Standing(models.Model):
    """A player's row on one leaderboard. `ticket` counts arrivals at that score, and so breaks ties."""

    leaderboard = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings", db_index=False)
    score = models.PositiveIntegerField()
    stage = models.PositiveSmallIntegerField()
    ticket = models.PositiveBigIntegerField()
    listed = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "leaderboard"], name="one_standing")]
        indexes = [
            models.Index(
                fields=["leaderboard", "-score", "ticket"], condition=models.Q(listed=True), name="ranking"
            )
        ]

    def __str__(self) -> str:
        return f"{self.score} on {self.leaderboard}"


class Tally(models.Model):
    """How many listed standings hold one score and one block of tickets.

    A rank is then a sum over a few hundred of these, not a count of everyone ahead.
    """

    TICKETS_PER_BLOCK = 1024

    leaderboard = models.CharField(max_length=32)
    score = models.PositiveIntegerField()
    block = models.PositiveIntegerField()
    listed = models.PositiveIntegerField(default=0)
    tickets_issued = models.PositiveBigIntegerField(default=0)  # Kept on block 0 for the whole score.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["leaderboard", "score", "block"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.listed} at {self.score} on {self.leaderboard}"


class StoredReview(models.Model):
    """Keyed by a hash of the rules, clues and hint, which is all that a review depends on."""

    key = models.UUIDField(primary_key=True)
    body = models.TextField()

    def __str__(self) -> str:
        return f"Review {self.key}"
