"""This process's sockets on one room. A gap in what it has heard is filled from the log."""

import asyncio
from collections.abc import Callable

from games.runtime.lanes import SOCKETS
from rooms.access import Caller, find_room
from rooms.live.watcher import Reading, Watcher
from rooms.queries import events_after, roster_of
from rooms.updates import Update, make_update


class Feed:
    def __init__(self, code: str, on_reseating: Callable[[str], None]) -> None:
        self.code = code
        self.holders = 0
        self._on_reseating = on_reseating
        self._watchers: list[Watcher] = []
        self._turn = asyncio.Lock()

    async def attach(self, watcher: Watcher, after: int | None) -> None:
        # Updates that come during the read wait their turn, so none falls between history and live events.
        async with self._turn:
            await watcher.welcome(await SOCKETS.query(_read, self.code, after))
            self._watchers = [*self._watchers, watcher]

    def detach(self, watcher: Watcher) -> None:
        self._watchers = [other for other in self._watchers if other is not watcher]

    async def push(self, update: Update) -> None:
        async with self._turn:
            behind = self._behind(update["seq"])
            before_update = update["seq"] - len(update["frames"])
            if any(watcher.snapshots or watcher.seq < before_update for watcher in behind):
                await self._show_from_log(behind)
            elif any([await watcher.show(update) for watcher in behind]):
                self._on_reseating(self.code)

    async def reach(self, seq: int) -> None:
        """Returns once every socket has been sent the events up to `seq`."""
        async with self._turn:
            if behind := self._behind(seq):
                await self._show_from_log(behind)

    def agrees_with(self, seq: int, online: list[bool]) -> bool:
        return not self._turn.locked() and all(w.seq >= seq and w.online == online for w in self._watchers)

    async def reconcile(self, seq: int, online: list[bool]) -> None:
        await self.reach(seq)
        for watcher in self._watchers:
            await watcher.show_presence(seq, online)

    def _behind(self, seq: int) -> list[Watcher]:
        return [watcher for watcher in self._watchers if watcher.seq < seq]

    async def _show_from_log(self, behind: list[Watcher]) -> None:
        reading = await SOCKETS.query(_read, self.code, min(watcher.seq for watcher in behind))
        if any([await watcher.show_reading(reading) for watcher in behind]):
            self._on_reseating(self.code)


def _read(code: str, after: int | None) -> Reading:
    state = find_room(code, Caller()).state
    events = [] if after is None else events_after(state, after)
    return Reading(state, roster_of(state), make_update(code, state, events))
