"""Flags that ask staff to look at a player who plays like a solver. A flag does nothing to the player."""

from uuid import UUID

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction

from core import clock
from mastermind.rating.solvers import BOARDS_WEIGHED, suspect_run
from players.models import Player
from rooms.rated.models import RatedBoard, SolverFlag


def flag_if_suspect(player_id: UUID) -> None:
    """Weighs the boards, under all rule sets, that the player has finished since staff last looked."""
    closings = list(SolverFlag.objects.filter(player=player_id).values_list("closed_at", flat=True))
    if None in closings:
        return  # One is open.
    boards = RatedBoard.objects.filter(
        rating__player=player_id,
        rating__player__banned_at=None,
        evidence__isnull=False,
        finished_at__gt=max(filter(None, closings), default=0),
    )
    weighed = list(boards.order_by("-id").values_list("id", "evidence")[:BOARDS_WEIGHED])[::-1]
    evidence = [weight or 0.0 for _, weight in weighed]
    if run := suspect_run(evidence):
        found = {
            "first_board": weighed[run[0]][0],
            "last_board": weighed[run[-1]][0],
            "boards": len(run),
            "evidence": sum(evidence[place] for place in run),
            "created_at": clock.now(),
        }
        SolverFlag.objects.get_or_create(player_id=player_id, status="open", defaults=found)


@transaction.atomic
def dismiss(flag: SolverFlag, staff_id: int) -> None:
    if SolverFlag.objects.filter(id=flag.id, status="open").update(status="dismissed", closed_at=clock.now()):
        LogEntry.objects.log_actions(staff_id, [flag], CHANGE, "Dismissed.")


def close_on_ban(player: Player) -> None:
    SolverFlag.objects.filter(player=player, status="open").update(status="banned", closed_at=clock.now())
