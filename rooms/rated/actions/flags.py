"""Flags that ask staff to look at a player. An open one keeps the player off the list, and does no more.

Lock the player's ratings before raising a flag, and call `ranking.relist` afterwards.
"""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import QuerySet

from core import clock
from mastermind.rating import boosting, solvers
from players.models import Player
from rooms.rated.actions import ranking
from rooms.rated.models import Flag, FlagKind, RatedBoard
from rooms.rated.queries import as_games


def flag_if_solver(player_id: UUID) -> None:
    boards = _unseen_boards(player_id, "solver").filter(evidence__isnull=False)
    weighed = list(boards.values_list("id", "evidence")[: solvers.BOARDS_WEIGHED])[::-1]
    _flag_if_suspect(
        player_id, "solver", [(key, weight or 0.0) for key, weight in weighed], solvers.suspect_run
    )


def flag_if_boosted(player_id: UUID, latest: RatedBoard) -> None:
    """Runs in the verdict's own transaction, so that a boosted rating is never listed even for a moment."""
    if boosting.evidence_of(*as_games(player_id, [latest])) <= 0:
        return
    unseen = _unseen_boards(player_id, "boosting").filter(rating=latest.rating_id)
    boards = list(unseen.defer("clues")[: boosting.GAMES_WEIGHED])[::-1]
    weights = map(boosting.evidence_of, as_games(player_id, boards))
    weighed = list(zip((board.id for board in boards), weights, strict=True))
    _flag_if_suspect(player_id, "boosting", weighed, boosting.suspect_run)


@transaction.atomic
def dismiss(flag: Flag, staff_id: int) -> None:
    ratings = ranking.lock_ratings([flag.player_id])
    if Flag.objects.filter(id=flag.id, status="open").update(status="dismissed", closed_at=clock.now()):
        LogEntry.objects.log_actions(staff_id, [flag], CHANGE, "Dismissed.")
        ranking.relist(ratings)


def close_on_ban(player: Player) -> None:
    Flag.objects.filter(player=player, status="open").update(status="banned", closed_at=clock.now())


def _unseen_boards(player_id: UUID, kind: FlagKind) -> QuerySet[RatedBoard]:
    """The boards finished since staff last closed a flag of this kind, under any rule set, newest first."""
    closings = list(Flag.objects.filter(player=player_id, kind=kind).values_list("closed_at", flat=True))
    if None in closings:
        return RatedBoard.objects.none()  # A flag of this kind is open already.
    return RatedBoard.objects.filter(
        rating__player=player_id,
        rating__player__banned_at=None,
        rating__player__deleted_at=None,
        finished_at__gt=max(filter(None, closings), default=0),
    ).order_by("-id")


def _flag_if_suspect(
    player_id: UUID,
    kind: FlagKind,
    weighed: Sequence[tuple[UUID, float]],
    suspect_run: Callable[[list[float]], range | None],
) -> None:
    """`weighed` has each board's id and evidence, oldest first."""
    evidence = [weight for _, weight in weighed]
    if run := suspect_run(evidence):
        found = {
            "first_board": weighed[run[0]][0],
            "last_board": weighed[run[-1]][0],
            "boards": len(run),
            "evidence": sum(evidence[place] for place in run),
            "created_at": clock.now(),
        }
        Flag.objects.get_or_create(player_id=player_id, kind=kind, status="open", defaults=found)
