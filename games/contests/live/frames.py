"""The frames of a contest's socket."""

from dataclasses import dataclass
from typing import Annotated, Literal

import orjson
from pydantic import Field, TypeAdapter

from core.sockets.frames import Error, Ping, Pong
from games.contests.projection import ContestStanding, ContestStandings, ContestView
from mastermind.inputs import Body

PLACES_SENT = 50


class ContestHello(Body):
    """The first frame, within 10 seconds."""

    token: Annotated[str, Field(examples=["the token from POST /players"])]
    after: Annotated[int, Field(ge=0)] | None = None
    """Ignored, as is `snapshots`: every frame has the whole state. So a room's `hello` works here."""
    snapshots: bool = False


@dataclass(frozen=True)
class ContestWelcome:
    """The reply to `hello`. `standings` has the first 50 places."""

    contest: ContestView
    standings: ContestStandings
    type: Literal["welcome"] = "welcome"


@dataclass(frozen=True)
class ContestChanged:
    """The same as the welcome, after any change to it, at most once a second."""

    contest: ContestView
    standings: ContestStandings
    type: Literal["contest"] = "contest"


SERVER_FRAMES = (ContestWelcome, ContestChanged, Error, Ping)
CLIENT_FRAMES: dict[str, type[Body]] = {"hello": ContestHello, "pong": Pong}
_CONTEST = TypeAdapter(ContestView)


def write_places(places: list[ContestStanding]) -> bytes:
    return orjson.dumps(places)


def write_change(
    contest: ContestView, places: bytes, following: str | None, me: ContestStanding | None
) -> str:
    """A `ContestChanged`. Its `places` are the same for everyone, so are written once for all."""
    standings = {"results": orjson.Fragment(places), "next": following, "me": me}
    frame = {
        "contest": orjson.Fragment(_CONTEST.dump_json(contest)),
        "standings": standings,
        "type": "contest",
    }
    return orjson.dumps(frame).decode()
