"""The rooms that this process has sockets on, and how they are kept up to date.

Notices from other processes can be lost, so the hub also compares its rooms with the database: recently
changed ones every few seconds, and all of them in rotation.
"""

from typing import cast

from django.conf import settings

from core import background, clock
from core.background import Backlog
from core.bus import Notice, bus
from core.lanes import UPKEEP
from mastermind.instants import SECOND
from rooms import socket_store
from rooms.actions import presence
from rooms.live.feed import Feed
from rooms.live.snapshots import Snapshots
from rooms.timeouts.arrivals import arrivals
from rooms.updates import Update

SWEEP_SECONDS = 3
_MOST_UNSAVED_ROUND_TRIPS = 20_000
_RECENT = 10 * SECOND
_ROOMS_PER_TURN = 200


class Hub:
    def __init__(self) -> None:
        self.round_trips = Backlog[tuple[str, str, int]](
            lambda trips: UPKEEP.run(socket_store.add_round_trips, trips), _MOST_UNSAVED_ROUND_TRIPS
        )
        self.departures = Backlog[presence.RoomSocket](lambda sockets: UPKEEP.run(presence.depart, sockets))
        self.rechecks = Backlog[str](self._check_codes, delay=0.1)
        self._feeds: dict[str, Feed] = {}
        self._unchecked: list[str] = []

    def hold_feed(self, code: str) -> Feed:
        if code not in self._feeds:
            self._feeds[code] = Feed(code, self.rechecks.add)
        self._feeds[code].holders += 1
        return self._feeds[code]

    def release_feed(self, feed: Feed) -> None:
        feed.holders -= 1
        if not feed.holders:
            del self._feeds[feed.code]

    def on_update(self, notice: Notice) -> None:
        if feed := self._feeds.get(notice["code"]):
            snapshots = Snapshots(feed.code, *notice["room"]) if "room" in notice else None
            background.attempt(feed.push(cast(Update, notice), snapshots))

    def on_presence(self, notice: Notice) -> None:
        """In these rooms, someone has come, gone or been renamed."""
        for code in notice["codes"]:
            if code in self._feeds:
                self.rechecks.add(code)

    def note_closing(self) -> None:
        """Gives time back to the games whose sockets this process is about to close."""
        for feed in self._feeds.values():
            if feed.in_play:
                arrivals.note_failure(feed.code, clock.now())

    async def sweep(self) -> None:
        await self._sweep_changed_since(clock.now() - _RECENT)

    async def sweep_if_redis_is_down(self) -> None:
        """Without notices it polls far more often, since a player's clock runs while an event is late."""
        if settings.REDIS_URL and bus.is_down:
            await self._sweep_changed_since(clock.now() - SWEEP_SECONDS * SECOND)

    async def check_in_turn(self) -> None:
        """Checks the next batch of rooms. Checking thousands at once would delay guesses."""
        self._unchecked = self._unchecked or list(self._feeds)
        codes, self._unchecked = self._unchecked[:_ROOMS_PER_TURN], self._unchecked[_ROOMS_PER_TURN:]
        if codes:
            await self._check_codes(codes)

    async def _sweep_changed_since(self, instant: int) -> None:
        if self._feeds:
            self._reconcile(await UPKEEP.run(socket_store.summaries_changed_since, instant))

    async def _check_codes(self, codes: list[str]) -> None:
        if watched := [code for code in set(codes) if code in self._feeds]:
            self._reconcile(await UPKEEP.run(socket_store.summaries_of, watched))

    def _reconcile(self, summaries: list[socket_store.RoomSummary]) -> None:
        for summary in summaries:
            if (feed := self._feeds.get(summary.code)) and not feed.agrees_with(summary):
                background.attempt(feed.reconcile(summary))


hub = Hub()
