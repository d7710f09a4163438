"""This app's part of `/me`."""

from dataclasses import dataclass

from mastermind.instants import Instant
from players import store
from players.models import Player


@dataclass(frozen=True)
class AccountProfile:
    """`notification_seq` is the `seq` of your latest notification, or 0.

    `name_reset_at` is null unless staff reset your name and you have not chosen another since.
    """

    has_recovery_key: bool
    notification_seq: int
    time_zone: str
    name_reset_at: Instant | None


def account_profile(player: Player) -> AccountProfile:
    return AccountProfile(*store.account(player.id))
