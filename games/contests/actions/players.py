"""What a rename, a ban or a deletion does to a player's contests.

The standings leave a banned or deleted player out as they are read, so these only tidy up, after the commit.
A contest in play goes on without its host, since its entrants have earned their results.
"""

from uuid import UUID

from django.db import transaction

from core.bus import bus
from games.contests.actions.changes import count_entrants, locked_contest
from games.contests.actions.ending import end_if_in_lobby
from games.contests.models import Contest, Entry
from players.models import Player

_CONTESTS_PER_BATCH = 50


def announce_player(player: Player) -> None:
    """Tells the sockets of each contest that shows this player."""
    transaction.on_commit(lambda: bus.publish({"kind": "contest player", "player": str(player.id)}))


def follow_ban(player: Player) -> None:
    """For a ban, and for its lifting."""

    def tidy_up() -> None:
        if player.banned_at:
            _end_lobbies(player.id)
        entered = Entry.objects.filter(player=player, status="entered").order_by("-contest_id")
        for code in entered.values_list("contest__code", flat=True):
            with locked_contest(code) as contest:
                count_entrants(contest)

    transaction.on_commit(tidy_up, robust=True)


def erase_some(player_id: UUID) -> bool:
    """Erases a batch of a deleted player's entries and titles. Says whether more may be left."""
    _end_lobbies(player_id)
    entries = Entry.objects.filter(player=player_id).order_by("-contest_id")
    entered = list(entries.values_list("contest__code", flat=True)[:_CONTESTS_PER_BATCH])
    for code in entered:
        with locked_contest(code) as contest:
            contest.entries.filter(player=player_id).delete()
            count_entrants(contest)
    with_titles = Contest.objects.filter(host=player_id).exclude(title="")
    titled = list(with_titles.values_list("code", flat=True)[:_CONTESTS_PER_BATCH])
    for code in titled:
        with_titles.filter(code=code).update(title="")
    return _CONTESTS_PER_BATCH in (len(entered), len(titled))


def _end_lobbies(host_id: UUID) -> None:
    for code in Contest.objects.filter(host=host_id, status="lobby").values_list("code", flat=True):
        end_if_in_lobby(code)
