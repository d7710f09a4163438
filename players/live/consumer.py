from contextlib import suppress
from uuid import UUID

from core import rate_limits
from core.lanes import REQUESTS
from core.sockets.consumer import GreetedConsumer


class PlayerConsumer(GreetedConsumer):
    """A socket whose `greet` says who it is. It is closed on a ban, a deletion, or its device's removal."""

    player_id: str | None = None
    device_id: UUID | None = None

    async def charge_for_frame(self) -> None:
        with suppress(TimeoutError):  # A busy server is no reason to close a socket.
            await REQUESTS.run(rate_limits.spend, "frames", self.player_id)
