import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.actions.ranking import set_listed
from games.digests import token_hash
from games.models import Player
from games.names import draw_name
from games.queries import banned, unknown_token
from games.runtime.bus import bus
from games.runtime.clock import CHANCE


def create_player(name: str | None = None) -> tuple[Player, str]:
    token = secrets.token_hex(32)
    return Player.objects.create(name=name or draw_name(CHANCE), token_hash=token_hash(token)), token


@contextmanager
def locked(player_id: UUID | str) -> Iterator[Player]:
    """A transaction in which this player's other writes wait their turn."""
    with transaction.atomic():
        yield Player.objects.select_for_update(no_key=True).get(id=player_id)


@contextmanager
def acting(player_id: UUID | str) -> Iterator[Player]:
    """As `locked`, but refuses a player who was banned or deleted since their token was checked."""
    with locked(player_id) as player:
        if player.deleted_at:
            raise unknown_token()
        if player.banned_at:
            raise banned()
        yield player


def rename(player_id: UUID, name: str) -> Player:
    with acting(player_id) as player:
        player.name = name
        player.save(update_fields=["name"])
    return player


def ban(player_id: UUID) -> None:
    with locked(player_id) as player:
        player.banned_at = player.banned_at or timezone.now()
        player.save(update_fields=["banned_at"])
        _shut_out(player)


def unban(player_id: UUID) -> None:
    with locked(player_id) as player:
        player.banned_at = None
        player.save(update_fields=["banned_at"])
        set_listed(player, player.deleted_at is None)


def erase(player_id: UUID) -> None:
    with locked(player_id) as player:
        player.name, player.token_hash, player.deleted_at = "", None, timezone.now()
        player.save(update_fields=["name", "token_hash", "deleted_at"])
        _shut_out(player)
        for owned in (player.standings, player.bests, player.runs):
            owned.all().delete()


def _shut_out(player: Player) -> None:
    set_listed(player, False)
    transaction.on_commit(lambda: bus.publish({"kind": "shut_out"}))
