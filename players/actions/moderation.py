"""What one player can do about another: report them to staff, or block them."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from mastermind.refusal import Refusal
from players import hooks
from players.actions.players import acting
from players.models import Block, Player, Report
from players.queries import no_such_player

MAX_BLOCKS = 1000
MAX_OPEN_REPORTS = 10  # By one player, of another.


def report(reporter_id: UUID, player_id: UUID, reason: str, contest: str = "", title: str = "") -> None:
    """Adds a report to the staff's queue, unless this reporter has an open one of that name and contest."""
    with _acting_on(reporter_id, player_id) as (reporter, player):
        waiting = Report.objects.filter(reporter=reporter, player=player, status="open")
        subjects = list(waiting.values_list("name", "contest"))
        if (player.name, contest) in subjects:
            return
        if len(subjects) >= MAX_OPEN_REPORTS:
            detail = f"You have {len(subjects)} open reports of this player. Staff will see this with them."
            raise Refusal("conflict", detail)
        Report.objects.create(
            reporter=reporter, player=player, name=player.name, contest=contest, title=title, reason=reason
        )


def block(blocker_id: UUID, player_id: UUID) -> None:
    with _acting_on(blocker_id, player_id) as (blocker, player):
        if blocker.blocks.exclude(blocked=player).count() >= MAX_BLOCKS:
            raise Refusal("conflict", f"You may block {MAX_BLOCKS:,} players at most. Unblock one first.")
        Block.objects.get_or_create(player=blocker, blocked=player)
        hooks.on_block.run(blocker.id, player.id)


def unblock(blocker_id: UUID, player_id: UUID) -> None:
    Block.objects.filter(player=blocker_id, blocked=player_id).delete()


def erase_blocks_and_reports(player: Player) -> None:
    """Reports that the player made stay with staff. Those about them are deleted, as they hold the name."""
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    player.reports.all().delete()


@contextmanager
def _acting_on(asker_id: UUID, player_id: UUID) -> Iterator[tuple[Player, Player]]:
    """As `acting`, and locks the other player too, so that they cannot be deleted meanwhile."""
    if player_id == asker_id:
        raise Refusal("invalid_request", "This is your own id. Give another player's.")
    # Lock in the order of ids, or two who block each other at once would deadlock.
    both = Player.objects.filter(id__in=(asker_id, player_id)).order_by("id").select_for_update(no_key=True)
    with transaction.atomic():
        player = {row.id: row for row in both}.get(player_id)
        if player is None or player.deleted_at:
            raise no_such_player()
        with acting(asker_id) as asker:
            yield asker, player
