"""A room's events as a timeline, with a sentence for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import assert_never

from django.utils.html import format_html

from core.admin import markup
from core.templatetags.game_parts import answer, pegs, seconds
from mastermind.instants import to_datetime
from mastermind.room import events
from mastermind.room.state import SEATS, Rematch, Seat
from mastermind.rule_sets import Rules
from rooms.admin import sentences
from rooms.projection import PlayersChanged, SentEvent


@dataclass(frozen=True)
class Line:
    event: SentEvent
    at: datetime
    new_day: bool
    gap_ms: int
    text: str


def timeline(log: Sequence[SentEvent], rules: Rules) -> list[Line]:
    return list(_Narrator(rules).lines(log))


class _Narrator:
    """Remembers who sat where, as a guest may have come and gone before the game."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._names: dict[Seat, str] = {}
        self._breakers: dict[int, Seat] = {}

    def lines(self, log: Sequence[SentEvent]) -> Iterator[Line]:
        for earlier, event in zip([log[0], *log], log, strict=False):
            at = to_datetime(event.at)
            new_day = at.date() != to_datetime(earlier.at).date()
            yield Line(event, at, new_day, event.at - earlier.at, self._tell(event))

    def _tell(self, event: SentEvent) -> str:  # noqa: C901 (a flat table)
        match event:
            case events.RoomCreated():
                return f"The room opens for {sentences.settings(event.settings)}."
            case events.SettingsChanged():
                return f"The host changes the game to {sentences.settings(event.settings)}."
            case PlayersChanged():
                return self._seat(event)
            case events.GameStarted():
                self._breakers = {plan.board: plan.breaker for plan in event.boards}
                return f"The game starts, under edition {event.edition} of the rules."
            case events.BoardLocked():
                return f"Board {event.board} is locked with the fingerprint {event.fingerprint[:12]}…"
            case events.BoardOpened():
                countdown = f" in {seconds(event.opens_at - event.at)}" if event.opens_at > event.at else ""
                return f"Board {event.board} opens{countdown}."
            case events.GuessAsked() | events.GuessAnswered():
                return self._guess(event)
            case events.BoardEnded():
                return f"Board {event.board} ends, {'cracked' if event.cracked else 'not cracked'}."
            case events.PlayEnded():
                return "Play ends."
            case events.PlayResumed():
                away = seconds(event.down_until - event.down_from)
                return f"The server was away for {away}. Deadlines allow for it, and the clocks leave it out."
            case events.BoardRevealed():
                return format_html(
                    "{} is revealed as the code of board {}.", pegs(event.secret, self._rules), event.board
                )
            case events.FaultFound():
                return sentences.fault(event.fault, self._names)
            case events.GameFinished() | events.VerdictAmended():
                return sentences.verdict(event.verdict, self._names)
            case events.DisputeChanged():
                return f"The dispute is {event.dispute.status}."
            case events.RematchChanged():
                return self._rematch(event.rematch)
            case events.RoomClosed():
                return "The room closes."
            case _:
                assert_never(event)

    def _seat(self, event: PlayersChanged) -> str:
        held = zip(SEATS, (event.players.host, event.players.guest), strict=True)
        self._names = {seat: player.name if player else "nobody" for seat, player in held}
        return format_html("Host: {}. Guest: {}.", *map(markup.name, self._names.values()))

    def _guess(self, event: events.GuessAsked | events.GuessAnswered) -> str:
        breaker = sentences.player(self._breakers[event.board], self._names)
        given = (
            format_html("is answered {}", answer(event.answer, self._rules))
            if event.answer
            else "waits for its answer"
        )
        return format_html(
            "{} Guess {} by {} {}", pegs(event.pegs, self._rules), event.number, breaker, given
        )

    def _rematch(self, rematch: Rematch) -> str:
        if rematch.code:
            return f"A rematch is agreed, in room {rematch.code}."
        if rematch.offered:
            return format_html("{} offers a rematch.", sentences.player(rematch.offered[0], self._names))
        return "The rematch is called off."
