"""This process's sockets on one room. Events that it was not told of are read from the database."""

import asyncio
from collections.abc import Callable

from core.code_guessing import Caller
from rooms.access import find_room
from rooms.live.snapshots import Snapshots
from rooms.live.watcher import Watcher
from rooms.queries import events_after
from rooms.socket_store import RoomSummary
from rooms.timeouts.arrivals import STEPS
from rooms.updates import Update, make_update


class Feed:
    """`seq` is that of the latest event known here.

    A new socket counts among the `holders` at once, but is attached only once it has been sent its history.
    """

    __slots__ = ("_reading", "_recheck", "_sending", "_watchers", "code", "holders", "in_play", "seq")

    def __init__(self, code: str, recheck: Callable[[str], None]) -> None:
        self.code = code
        self.seq = 0
        self.in_play = False
        self.holders = 0
        self._recheck = recheck
        self._watchers: list[Watcher] = []
        self._sending = asyncio.Lock()
        self._reading = asyncio.Lock()

    def attach(self, watcher: Watcher) -> None:
        self._watchers = [*self._watchers, watcher]

    def detach(self, watcher: Watcher) -> None:
        self._watchers = [other for other in self._watchers if other is not watcher]

    async def push(self, update: Update, snapshots: Snapshots | None) -> None:
        await self._show(update, snapshots)
        await self.reach(update["seq"])

    async def reach(self, seq: int) -> None:
        """Returns once every socket has been sent the room up to `seq`."""
        if all(watcher.has(seq) for watcher in self._watchers):
            return
        async with self._reading:
            if behind := [watcher.seq for watcher in self._watchers if not watcher.has(seq)]:
                await self._show(*await STEPS.run(_read, self.code, min(behind)))

    def agrees_with(self, summary: RoomSummary) -> bool:
        return all(
            watcher.has(summary.seq) and watcher.online == summary.online and watcher.has_names(summary.names)
            for watcher in self._watchers
        )

    async def reconcile(self, summary: RoomSummary) -> None:
        await self.reach(summary.seq)
        for watcher in self._watchers:
            await watcher.show_presence(summary.seq, summary.online)
        if not all(watcher.has_names(summary.names) for watcher in self._watchers):
            await self._show_players()

    async def _show_players(self) -> None:
        """Reads the names again and sends them, since a new socket's may be newer than the sweep's."""
        async with self._reading:
            # A socket that attaches during the read may have newer names still. Its own recheck covers it.
            watchers = self._watchers
            update, snapshots = await STEPS.run(
                _read, self.code, min((w.seq for w in watchers), default=self.seq)
            )
            await self._show(update, snapshots)
            async with self._sending:
                for watcher in watchers:
                    if watcher.seq == snapshots.seq:
                        await watcher.show_players(snapshots)
                    else:
                        self._recheck(self.code)  # The room has moved on since the read.

    async def _show(self, update: Update, snapshots: Snapshots | None) -> None:
        if update["seq"] >= self.seq:
            self.seq, self.in_play = update["seq"], update["in_play"]
        async with self._sending:
            needs_check = [await w.show(update, snapshots) for w in self._watchers if w.is_seated]
            if len(needs_check) < len(self._watchers):
                await asyncio.sleep(0)  # Lets the players' frames be written before the spectators'.
                needs_check += [
                    await w.show(update, snapshots) for w in self._watchers if not w.has(update["seq"])
                ]
        if any(needs_check):
            self._recheck(self.code)


def _read(code: str, after: int) -> tuple[Update, Snapshots]:
    room = find_room(code, Caller())
    return make_update(code, room.state, events_after(room.state, after)), Snapshots(
        code, room.state, room.roster
    )
