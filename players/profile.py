"""This app's part of `/me`."""

from dataclasses import dataclass

from players import store
from players.models import Player


@dataclass(frozen=True)
class AccountProfile:
    """`notification_seq` is the `seq` of your latest notification, or 0."""

    has_recovery_key: bool
    notification_seq: int


def account_profile(player: Player) -> AccountProfile:
    return AccountProfile(*store.key_and_seq(player.id))
