"""Deleting a player.

One short transaction ends their tokens, takes their name off every list, and notes an `Erasure`. Their
history may be too long for one transaction, so it follows in batches, which any process can carry on.
"""

import asyncio
from contextlib import suppress
from uuid import UUID

from django.utils import timezone

from core import clock
from core.database import DATABASE_DOWN
from core.lanes import BULK
from core.pruning import PAUSE_SECONDS
from mastermind.instants import SECOND
from mastermind.refusal import Refusal
from players import hooks
from players.actions.players import close_sockets, locked
from players.models import Erasure

LEASE = 10 * SECOND  # Then another process takes the erasure up.
POLL_SECONDS = 2


def delete_player(player_id: UUID) -> None:
    """If this fails, the tokens still work, so it can be sent again. It erases the first batches too."""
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
    """Carries on the erasure that has waited longest. Says whether any was waiting."""
    now = clock.now()
    due = Erasure.objects.filter(due_at__lte=now)
    erasure = due.order_by("due_at").first()
    if erasure and due.filter(player=erasure.player_id).update(due_at=now + LEASE):
        _erase_batch(erasure.player_id)
    return erasure is not None


def _erase_batch(player_id: UUID) -> None:
    erasure = Erasure.objects.filter(player=player_id)
    with suppress(Refusal):  # One of their rooms is busy. It is tried again once the claim has run out.
        if any(hooks.erase_batch.run(player_id)):
            erasure.update(due_at=clock.now())
        else:
            erasure.delete()


async def finish_erasures() -> None:
    while await BULK.run(erase_next):  # noqa: ASYNC110 (the pause is for other writers)
        await asyncio.sleep(PAUSE_SECONDS)
