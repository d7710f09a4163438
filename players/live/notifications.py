"""A player's own socket, which sends their notifications from the stored stream."""

import asyncio
from uuid import UUID, uuid4

from core.background import spawn
from core.lanes import REQUESTS
from core.refusals import as_refusal
from core.sockets import frames
from players.actions import listeners
from players.actions.callers import callers
from players.live.consumer import PlayerConsumer
from players.live.frames import CLIENT_FRAMES, Notified, PlayerHello, PlayerWelcome
from players.live.inboxes import Inbox, inboxes
from players.queries import notifications_after


class NotificationConsumer(PlayerConsumer):
    client_frames = CLIENT_FRAMES
    _listener_id: UUID | None = None
    _inbox: Inbox | None = None
    _sending: asyncio.Task[None] | None = None

    async def welcome(self, hello: PlayerHello, token: str) -> None:
        self._listener_id = uuid4()
        async with REQUESTS.turn_of(await callers.player_of(token, REQUESTS.run)):
            player, seq = await REQUESTS.run(listeners.add, self._listener_id, token)
        self.player_id, self.device_id = str(player.id), player.device_id
        self._inbox = inboxes.open(self.player_id, seq)
        await self.send_text(frames.write(PlayerWelcome(seq)))
        after = seq if hello.after is None else min(hello.after, seq)
        self._sending = spawn(self._send_stream(self.player_id, self._inbox, after))
        await self.pinger.ping()

    async def disconnect(self, code: int) -> None:
        await super().disconnect(code)
        if self._sending:
            self._sending.cancel()
        if self._inbox and self.player_id:
            inboxes.close(self.player_id, self._inbox)
        if self._listener_id:
            inboxes.departures.add(self._listener_id)

    async def _send_stream(self, player_id: str, inbox: Inbox, sent: int) -> None:
        try:
            while not self.closed:
                await inbox.wait_beyond(sent)
                await self.wait_for_reader()
                latest = inbox.latest
                async with REQUESTS.turn_of(player_id):
                    page = await REQUESTS.run(notifications_after, UUID(player_id), sent, latest)
                for notification in page:
                    await self.send_text(frames.write(Notified(notification)))
                sent = page[-1].seq if page else latest  # With none, they have been pruned.
        except Exception as error:
            await self.dismiss(as_refusal(error))
