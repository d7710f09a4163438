"""Times are milliseconds since 1970. A transaction locks a player, then a contest, then its entries."""

from django.db import models

from core.choices import choices_of
from core.clock import new_id
from mastermind.contest import SERIES_FORMAT, ContestStatus, EntryStatus, Series
from mastermind.inputs import CODE_POINTS_PER_CHARACTER
from mastermind.room.codes import CONTEST_LENGTH
from players.models import TITLE_LENGTH, Player


class Contest(models.Model):
    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    code = models.CharField(max_length=CONTEST_LENGTH)
    title = models.CharField(max_length=TITLE_LENGTH * CODE_POINTS_PER_CHARACTER, blank=True)
    host = models.ForeignKey(Player, models.CASCADE, related_name="contests", db_index=False)
    idempotency_key = models.UUIDField(null=True, editable=False)
    # Shared by the contests that a host runs for one group. It is the id of the first of them.
    group_id = models.UUIDField(editable=False)

    rules = models.CharField(max_length=16)
    boards = models.PositiveSmallIntegerField()
    guess_limit = models.PositiveSmallIntegerField()
    seconds = models.PositiveIntegerField()
    codes = models.TextField(editable=False)  # The host's, in `CODES_FORMAT`. Empty if codes are drawn.

    status = models.CharField(max_length=10, choices=choices_of(ContestStatus), default="lobby")
    entrants = models.PositiveIntegerField(default=0)  # How many are in the standings.
    starts_at = models.BigIntegerField(null=True)
    ends_at = models.BigIntegerField(null=True)
    ended_early = models.BooleanField(default=False)  # If so, no outage moves `ends_at`.
    timed_at = models.BigIntegerField(default=0)  # `ends_at` allows for the outages that had ended by then.
    wake_at = models.BigIntegerField(null=True)  # When the timer is to look at it.
    review_at = models.BigIntegerField(null=True)  # Set while it is finished and has boards to review.

    class Meta:
        app_label = "games"
        indexes = [
            models.Index(fields=["host", "id"], name="contests_by_host"),
            models.Index(fields=["group_id", "id"], name="contests_by_group"),
            models.Index(fields=["wake_at"], condition=models.Q(wake_at__isnull=False), name="contests_due"),
            models.Index(
                fields=["timed_at"], condition=models.Q(wake_at__isnull=False), name="contests_to_retime"
            ),
            models.Index(
                fields=["review_at"], condition=models.Q(review_at__isnull=False), name="contests_to_review"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["code"], name="contest_code"),
            models.UniqueConstraint(fields=["idempotency_key"], name="contest_request"),
        ]
        default_permissions = ("view",)
        permissions = [
            ("clear_contest_title", "Can clear contests' titles"),
            ("end_contest", "Can end contests"),
        ]

    def __str__(self) -> str:
        # The admin's history keeps this text for good, so it must not hold the title.
        return f"Contest {self.code}"


class Entry(models.Model):
    """A player's boards in a contest. It outlasts their leaving, so that they cannot draw new codes."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="contest_entries", db_index=False)
    status = models.CharField(max_length=10, choices=choices_of(EntryStatus), default="entered")
    series = models.TextField(editable=False)
    revision = models.PositiveIntegerField(default=0)  # Rises with each change to `status` or `series`.
    # Copied from the series, so that the standings need not read it.
    played_out = models.PositiveSmallIntegerField(default=0)
    cracked = models.PositiveSmallIntegerField(default=0)
    guesses = models.PositiveSmallIntegerField(default=0)
    time_ms = models.BigIntegerField(default=0)
    skill = models.FloatField(null=True)
    review_tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        app_label = "games"
        indexes = [models.Index(fields=["player", "contest"], name="entries_by_player")]
        constraints = [models.UniqueConstraint(fields=["contest", "player"], name="one_entry")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Entry {self.id}"

    def load(self) -> Series:
        return SERIES_FORMAT.load(self.series)


class ContestOutage(models.Model):
    """A time in which a request to this contest failed, or was slow."""

    # No constraint: the heartbeat writes these rows, and must never wait for a lock on a contest.
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="outages", db_constraint=False)
    start = models.BigIntegerField()
    end = models.BigIntegerField(db_index=True)

    class Meta:
        app_label = "games"
        default_permissions = ()

    def __str__(self) -> str:
        return f"Outage of {self.end - self.start} ms"
