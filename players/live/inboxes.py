"""Tells this process's notification sockets when their players have new notifications.

A notice on the bus says so at once. Notices can be lost, so the database is also polled every few seconds.
"""

import asyncio
from uuid import UUID

from django.conf import settings

from core import clock
from core.background import Backlog
from core.bus import Notice, bus
from core.lanes import UPKEEP
from mastermind.instants import SECOND
from players.actions import listeners
from players.queries import too_many_sockets

TICK_SECONDS = 0.5
_SWEEP_EVERY = 3 * SECOND
_OVERLAP = 10 * SECOND  # Polls overlap, since a transaction may commit well after the time that it stored.


class Inbox:
    """`latest` is the highest `seq` that one socket has heard of."""

    def __init__(self, latest: int) -> None:
        self.latest = latest
        self._grown = asyncio.Event()

    def hear(self, seq: int) -> None:
        if seq > self.latest:
            self.latest = seq
            self._grown.set()

    async def wait_beyond(self, seq: int) -> None:
        while self.latest <= seq:
            self._grown.clear()
            await self._grown.wait()


class Inboxes:
    def __init__(self) -> None:
        # A hello that timed out may still be storing its row. The delay lets it finish before the delete.
        self.departures = Backlog[UUID](lambda ids: UPKEEP.run(listeners.remove, ids), delay=0.5)
        self._by_player: dict[str, set[Inbox]] = {}
        self._swept_at = clock.now()
        self._has_newcomer = False

    def open(self, player_id: str, seq: int) -> Inbox:
        most = settings.MAX_OPEN_SOCKETS
        if most and len(self._by_player.get(player_id, ())) >= most:
            raise too_many_sockets(most)
        self._by_player.setdefault(player_id, set()).add(inbox := Inbox(seq))
        self._has_newcomer = True  # Poll soon: a notice may have come while the socket was being greeted.
        return inbox

    def close(self, player_id: str, inbox: Inbox) -> None:
        self._by_player[player_id].remove(inbox)
        if not self._by_player[player_id]:
            del self._by_player[player_id]

    def hear(self, notice: Notice) -> None:
        self._tell(notice["player"], notice["seq"])

    async def sweep(self) -> None:
        now = clock.now()
        is_urgent = self._has_newcomer or (settings.REDIS_URL and bus.is_down)
        if not is_urgent and 0 <= now - self._swept_at < _SWEEP_EVERY:
            return
        self._has_newcomer = False
        if self._by_player:
            since = min(self._swept_at, now) - _OVERLAP
            for player_id, seq in await UPKEEP.run(listeners.notified_since, since):
                self._tell(str(player_id), seq)
        self._swept_at = now

    def _tell(self, player_id: str, seq: int) -> None:
        for inbox in self._by_player.get(player_id, ()):
            inbox.hear(seq)


inboxes = Inboxes()
