"""Deleting a player.

One short transaction revokes their tokens, removes their name everywhere, and stores an `Erasure` row. Their
history may be too long for one transaction, so it is erased afterwards in batches, by any process.
"""

import asyncio
from contextlib import suppress
from uuid import UUID

from django.utils import timezone

from core import clock
from core.database.connections import DATABASE_DOWN
from core.lanes import BULK
from core.pruning import PAUSE_SECONDS
from mastermind.instants import SECOND
from mastermind.refusal import Refusal
from players import hooks
from players.actions.players import close_sockets, locked
from players.models import Erasure

LEASE = 10 * SECOND  # How long a process has for one batch before another may take over.
POLL_SECONDS = 2


def delete_player(player_id: UUID) -> None:
    """Deletes the player, and the first batch of their history. If it fails, their token can still retry."""
    hooks.before_deletion.run(player_id)
    with locked(player_id) as player:
        player.name, player.deleted_at = "", player.deleted_at or timezone.now()
        player.save(update_fields=["name", "deleted_at"])
        hooks.on_erase.run(player)
        Erasure.objects.update_or_create(player=player, defaults={"due_at": clock.now() + LEASE})
        close_sockets()
    with suppress(*DATABASE_DOWN):  # The player is deleted, and `erase_next` will do the rest.
        _erase_batch(player_id)


def erase_next() -> bool:
    """Does one batch of the erasure that has waited longest. Returns whether there was one."""
    now = clock.now()
    due = Erasure.objects.filter(due_at__lte=now)
    erasure = due.order_by("due_at").first()
    if erasure and due.filter(player=erasure.player_id).update(due_at=now + LEASE):
        _erase_batch(erasure.player_id)
    return erasure is not None


def _erase_batch(player_id: UUID) -> None:
    erasure = Erasure.objects.filter(player=player_id)
    with suppress(Refusal):  # One of their rooms is busy. The batch is retried when the lease expires.
        if any(hooks.erase_batch.run(player_id)):
            erasure.update(due_at=clock.now())
        else:
            erasure.delete()


async def finish_erasures() -> None:
    while await BULK.run(erase_next):  # noqa: ASYNC110 (the pause is for other writers)
        await asyncio.sleep(PAUSE_SECONDS)
