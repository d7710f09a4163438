"""Every change to a room. No event holds a name, or a secret before its reveal."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field, TypeAdapter

from mastermind.allowlist import Allowlisted
from mastermind.instants import Instant
from mastermind.pegs import Pegs
from mastermind.room.state import (
    FIRST_EDITION,
    Dispute,
    Fault,
    Guess,
    Owed,
    Rematch,
    Seat,
    Seating,
    Settings,
    Verdict,
)
from mastermind.stored import Document, Format


@dataclass(frozen=True, kw_only=True)
class Stamped(Allowlisted):
    """Filled in once the command that caused the event has run to its end."""

    seq: int = 0
    at: Instant = 0
    owed: tuple[Owed, ...] = ()

    SENT = ["seq", "at", "owed", "type"]


@dataclass(frozen=True)
class RoomCreated(Stamped):
    """Always the first event. `room` is the id that fingerprints name."""

    room: str
    settings: Settings
    type: Literal["room.created"] = "room.created"

    SENT = ["room", "settings"]


@dataclass(frozen=True)
class SettingsChanged(Stamped):
    """The host changed the settings."""

    room: str
    settings: Settings
    type: Literal["settings.changed"] = "settings.changed"

    SENT = ["room", "settings"]


@dataclass(frozen=True)
class PlayersChanged(Stamped):
    """A seat was taken or freed."""

    players: Seating
    type: Literal["players.changed"] = "players.changed"

    SENT = ["players"]


@dataclass(frozen=True)
class BoardPlan(Allowlisted):
    board: int
    breaker: Seat

    SENT = ["board", "breaker"]


@dataclass(frozen=True)
class GameStarted(Stamped):
    """The game started, under this `edition` of the rules. A transcript without one is of the first.

    `rated` is null before the third edition, which gave rated games rules of their own.
    """

    boards: tuple[BoardPlan, ...]
    edition: int = FIRST_EDITION
    rated: bool | None = None
    type: Literal["game.started"] = "game.started"

    SENT = ["boards", "edition", "rated"]


@dataclass(frozen=True)
class BoardLocked(Stamped):
    """A board's code is fixed."""

    board: int
    fingerprint: str
    type: Literal["board.locked"] = "board.locked"

    SENT = ["board", "fingerprint"]


@dataclass(frozen=True)
class BoardOpened(Stamped):
    """A board takes guesses from `opens_at`, which in a race is the end of the countdown."""

    board: int
    opens_at: Instant
    type: Literal["board.opened"] = "board.opened"

    SENT = ["board", "opens_at"]


@dataclass(frozen=True)
class GuessAsked(Stamped, Guess):
    """A guess waits for the maker's device to answer it."""

    board: int
    type: Literal["guess.asked"] = "guess.asked"

    SENT = ["board"]


@dataclass(frozen=True)
class GuessAnswered(Stamped, Guess):
    """A guess has its answer. No `guess.asked` comes first when the server knows the code."""

    board: int
    clock_ms: int
    type: Literal["guess.answered"] = "guess.answered"

    SENT = ["board", "clock_ms"]


@dataclass(frozen=True)
class BoardEnded(Stamped):
    """A board was cracked, ran out of guesses, or was cut short."""

    board: int
    cracked: bool
    type: Literal["board.ended"] = "board.ended"

    SENT = ["board", "cracked"]


@dataclass(frozen=True)
class PlayEnded(Stamped):
    """No more guesses. The verdict follows the reveals."""

    type: Literal["play.ended"] = "play.ended"


@dataclass(frozen=True)
class PlayResumed(Stamped):
    """The server was away between these times. `owed` has the new deadlines; clocks leave the gap out."""

    down_from: Instant
    down_until: Instant
    type: Literal["play.resumed"] = "play.resumed"

    SENT = ["down_from", "down_until"]


@dataclass(frozen=True)
class BoardRevealed(Stamped):
    """A code and its salt, as its keeper gave them."""

    board: int
    secret: Pegs
    salt: str
    type: Literal["board.revealed"] = "board.revealed"

    SENT = ["board", "secret", "salt"]


@dataclass(frozen=True)
class FaultFound(Stamped):
    """A player lied, missed a deadline or resigned."""

    fault: Fault
    type: Literal["fault.found"] = "fault.found"

    SENT = ["fault"]


@dataclass(frozen=True)
class GameFinished(Stamped):
    """The verdict."""

    verdict: Verdict
    type: Literal["game.finished"] = "game.finished"

    SENT = ["verdict"]


@dataclass(frozen=True)
class VerdictAmended(Stamped):
    """Staff replaced the verdict."""

    verdict: Verdict
    type: Literal["verdict.amended"] = "verdict.amended"

    SENT = ["verdict"]


@dataclass(frozen=True)
class DisputeChanged(Stamped):
    """A dispute was opened or ruled on."""

    dispute: Dispute
    type: Literal["dispute.changed"] = "dispute.changed"

    SENT = ["dispute"]


@dataclass(frozen=True)
class RematchChanged(Stamped):
    """A rematch was offered, agreed or called off."""

    rematch: Rematch
    type: Literal["rematch.changed"] = "rematch.changed"

    SENT = ["rematch"]


@dataclass(frozen=True)
class RoomClosed(Stamped):
    """The lobby emptied or expired."""

    type: Literal["room.closed"] = "room.closed"


# These are sent as they are stored. `PlayersChanged` has the players' names added first.
NamelessEvent = (
    RoomCreated
    | SettingsChanged
    | GameStarted
    | BoardLocked
    | BoardOpened
    | GuessAsked
    | GuessAnswered
    | BoardEnded
    | PlayEnded
    | PlayResumed
    | BoardRevealed
    | FaultFound
    | GameFinished
    | VerdictAmended
    | DisputeChanged
    | RematchChanged
    | RoomClosed
)
Event = NamelessEvent | PlayersChanged
EVENT_KINDS: tuple[type[Event], ...] = get_args(Event)
EVENT_SHAPE: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def _add_edition(event: Document) -> Document:
    return event | {"edition": 1} if event["type"] == "game.started" else event


def _add_rated(event: Document) -> Document:
    return event | {"rated": None} if event["type"] == "game.started" else event


EVENT_FORMAT = Format(EVENT_SHAPE, [_add_edition, _add_rated])
