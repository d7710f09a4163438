from contextlib import suppress
from typing import Any
from uuid import UUID

from core import rate_limits
from core.callers import UnknownToken
from core.lanes import REQUESTS
from core.sockets.consumer import GreetedConsumer
from mastermind.refusal import Refusal
from players.actions.callers import callers
from players.queries import unknown_token


class PlayerConsumer(GreetedConsumer):
    """An authenticated socket. It is closed when its player is banned or deleted, or its device removed."""

    player_id: str | None = None
    device_id: UUID | None = None

    async def welcome(self, hello: Any, token: str) -> None:
        """Does the work of `greet`, and sets `player_id` and `device_id`. It may raise UnknownToken."""
        raise NotImplementedError

    async def greet(self, hello: Any, token: str) -> None:
        try:
            await self.welcome(hello, token)
        except UnknownToken:
            raise unknown_token() from None
        except Refusal as refusal:
            if refusal.code == "unauthenticated":
                callers.forget(token)
            raise

    async def charge_for_frame(self) -> None:
        assert self.player_id
        with suppress(TimeoutError):  # A busy server is no reason to close a socket.
            async with REQUESTS.turn_of(self.player_id):
                await REQUESTS.run(rate_limits.spend, "frames", self.player_id)
