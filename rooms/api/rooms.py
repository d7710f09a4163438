from dataclasses import dataclass
from inspect import getdoc
from typing import Annotated

from pydantic import Field

from games.actions import reviews
from games.api.endpoint import Endpoint, Operation
from games.api.paging import NewestFirst, newest_first, public_url
from games.api.reading import FromDigits, address_of, idempotency_key_of
from games.runtime import clock
from mastermind.inputs import Body
from mastermind.refusal import Code, Refusal
from mastermind.room.audit import truthful_clues
from mastermind.room.commands import PLAYER_COMMANDS, Configure
from mastermind.room.state import State
from mastermind.solver.report import Review
from rooms.access import Caller, find_room
from rooms.actions.rooms import create_room, perform
from rooms.projection import RoomView, Roster, SentEvent, Viewer, show_room
from rooms.queries import events_after, rooms_of, roster_of

_HOST_ONLY: tuple[Code, ...] = ("not_seated", "not_host", "wrong_status")
_STEP: tuple[Code, ...] = ("not_seated", "wrong_status", "not_owed", "conflict")
REFUSALS: dict[str, tuple[Code, ...]] = {
    "join": ("room_full", "wrong_status"),
    "leave": (),
    "kick": (*_HOST_ONLY, "no_opponent"),
    "start": (*_HOST_ONLY, "no_opponent"),
    "bot": (*_HOST_ONLY, "room_full"),
    "settings": _HOST_ONLY,
    "lock": (*_STEP, "invalid_pegs"),
    "guess": (*_STEP, "invalid_pegs", "too_early"),
    "answer": _STEP,
    "reveal": (*_STEP, "invalid_pegs"),
    "resign": ("not_seated", "wrong_status"),
    "rematch": ("not_seated", "wrong_status"),
    "dispute": ("not_seated", "wrong_status", "conflict"),
}


class EventsQuery(Body):
    after: Annotated[int, Field(ge=0), FromDigits] = 0
    """The last `seq` that you have."""


@dataclass(frozen=True)
class RoomPage:
    results: list[RoomView]
    next: str | None


@dataclass(frozen=True)
class Transcript:
    events: list[SentEvent]
    seq: int


class RoomEndpoint(Endpoint):
    @property
    def caller(self) -> Caller:
        return Caller(str(self.player.id), address_of(self.request))

    def show(self, code: str, state: State, roster: Roster | None = None) -> RoomView:
        viewer = Viewer(str(self.player.id), public_url(self.request))
        return show_room(code, state, roster or roster_of(state), viewer, clock.now())

    def command(self, code: str, body: Body) -> RoomView:
        result = perform(code, self.caller, body, getattr(self.request, "arrived", None))
        return self.show(result.code, result.state)


class Rooms(RoomEndpoint):
    @Operation("listRooms", "The rooms where you have a seat, newest first.", RoomPage, query=NewestFirst)
    def get(self, query: NewestFirst) -> RoomPage:
        rows, following = newest_first(self.request, rooms_of(self.player.id), query)
        states = {row.code: row.load() for row in rows}
        roster = roster_of(*states.values())
        return RoomPage([self.show(code, state, roster) for code, state in states.items()], following)

    @Operation(
        "createRoom", "Open a lobby as its host.", RoomView, Configure, status=201, idempotency_key=True
    )
    def post(self, body: Configure) -> RoomView:
        key = idempotency_key_of(self.request, self.player)
        result = create_room(str(self.player.id), body.with_defaults(), key)
        return self.show(result.code, result.state)


class OneRoom(RoomEndpoint):
    @Operation("getRoom", "A room. Whoever knows the code may watch.", RoomView)
    def get(self, code: str) -> RoomView:
        room = find_room(code, self.caller)
        return self.show(room.code, room.state)

    @Operation(
        "changeRoom", "Change settings. Host only, in the lobby.", RoomView, Configure, refusals=_HOST_ONLY
    )
    def patch(self, code: str, body: Configure) -> RoomView:
        return self.command(code, body)


class RoomEvents(RoomEndpoint):
    @Operation(
        "getEvents", "Every event after a `seq`. From 0 it is the transcript.", Transcript, query=EventsQuery
    )
    def get(self, code: str, query: EventsQuery) -> Transcript:
        state = find_room(code, self.caller).state
        return Transcript(events_after(state, query.after), state.seq)


class BoardReview(RoomEndpoint):
    @Operation(
        "reviewBoard",
        "A finished game's board, held against perfect play.",
        Review,
        refusals=("wrong_status",),
    )
    def get(self, code: str, board: str) -> Review:
        state = find_room(code, self.caller).state
        if state.status != "finished":
            raise Refusal("wrong_status", "A board can be reviewed once its room is finished.")
        if not 1 <= int(board) <= len(state.boards):
            raise Refusal("not_found", f"This game has boards 1 to {len(state.boards)}.")
        return reviews.review(self.player.id, state.settings.rules, truthful_clues(state, int(board)))


def command_endpoint(name: str) -> type[Endpoint]:
    kind = PLAYER_COMMANDS[name]

    class RoomCommand(RoomEndpoint):
        @Operation(name, getdoc(kind) or name, RoomView, kind, refusals=REFUSALS[name])
        def post(self, code: str, body: Body) -> RoomView:
            return self.command(code, body)

    return RoomCommand
