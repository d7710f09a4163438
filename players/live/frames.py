"""The frames of a player's own socket."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from core.sockets.frames import Error, Ping, Pong
from mastermind.inputs import Body
from players.projection import NotificationView


class PlayerHello(Body):
    """The first frame, within 10 seconds."""

    token: Annotated[str, Field(examples=["the token from POST /players"])]
    after: Annotated[int, Field(ge=0)] | None = None
    """The last `seq` that you have. By default, your latest."""


@dataclass(frozen=True)
class PlayerWelcome:
    """The reply to `hello`. `seq` is that of your latest notification."""

    seq: int
    type: Literal["welcome"] = "welcome"


@dataclass(frozen=True)
class Notified:
    """Each notification after `after` comes once, in order."""

    notification: NotificationView
    type: Literal["notification"] = "notification"


SERVER_FRAMES = (PlayerWelcome, Notified, Error, Ping)
CLIENT_FRAMES: dict[str, type[Body]] = {"hello": PlayerHello, "pong": Pong}
