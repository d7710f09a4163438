"""Which changes to a room a player is told of, in their own stream."""

from collections.abc import Iterator

from mastermind.room import commands, events
from mastermind.room.state import IN_PLAY, SEATS, Seat, other
from players.actions.notifications import News, notify
from players.models import NotificationType
from rooms.hooks import Change, Handler


def news_of(change: Change) -> list[News]:
    state, news = change.after, []
    for seat in SEATS:
        player = state.players.person(seat)
        if player is None:
            continue
        if isinstance(change.command, commands.Ruling) and change.has(events.DisputeChanged):
            news.append(News(player, "dispute.ruled", change.code))
        elif state.settings.is_live and (state.id, player) in change.roster.online:
            continue  # With longer turns, an open socket is no sign that anyone is looking at it.
        elif player != change.actor or _ran_out_of_time(change):
            news += (News(player, kind, change.code, due) for kind, due in _happened_to(seat, change))
    return news


def _ran_out_of_time(change: Change) -> bool:
    """A player is not told of their own actions, but is told of a timeout that their request uncovered."""
    found = change.after.faults[len(change.before.faults) :]
    return any(fault.kind in ("timeout", "no_reveal") for fault in found)


def _happened_to(seat: Seat, change: Change) -> Iterator[tuple[NotificationType, int | None]]:
    before, after = change.before, change.after
    if isinstance(change.command, commands.Join) and after.players != before.players:
        yield "guest.joined", None
    if after.boards and not before.boards:
        yield "game.started", None
    if before.status in IN_PLAY:
        known = {(owed.board, owed.step, owed.number) for owed in before.owed}
        own = [owed for owed in after.owed if owed.seat == seat]
        if any((owed.board, owed.step, owed.number) not in known for owed in own):
            yield "turn.owed", min(owed.deadline for owed in own)
    if after.verdict and not before.verdict:
        yield "game.finished", None
    rival = other(seat)
    if rival in after.rematch.offered and rival not in before.rematch.offered and after.players.person(rival):
        yield "rematch.offered", None


HANDLER = Handler(lambda change: bool(news_of(change)), lambda change: notify(news_of(change), change.now))
