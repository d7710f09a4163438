"""Every socket of this process, and how they are kept up to date.

The hub listens to the channel layer once for all of them. Notices can be lost, so it also holds rooms
against the database: those that changed lately every few seconds, and the rest in turn.
"""

import logging
from collections.abc import Coroutine
from typing import Any, Protocol, cast
from uuid import uuid4

from django.db.models import QuerySet

from games.queries import banned, unknown_token
from games.runtime import clock
from games.runtime.bus import Notice
from games.runtime.lanes import DATABASE_DOWN, UPKEEP
from games.runtime.tasks import spawn
from mastermind.instants import SECOND
from mastermind.refusal import Refusal
from rooms import store
from rooms.actions import presence
from rooms.live.backlog import Backlog
from rooms.live.feed import Feed
from rooms.models import OpenSocket, Room
from rooms.queries import room_pulses, shut_out_players
from rooms.updates import Update

_MOST_UNSAVED_ROUND_TRIPS = 20_000
_RECENT = 10 * SECOND
_ROOMS_PER_TURN = 200

logger = logging.getLogger(__name__)


class Socket(Protocol):
    @property
    def player_id(self) -> str | None: ...

    async def dismiss(self, refusal: Refusal) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.process_id = uuid4()
        self.sockets: set[Socket] = set()
        self.round_trips = Backlog[tuple[str, str, int]](
            lambda trips: UPKEEP.query(store.add_round_trips, trips), _MOST_UNSAVED_ROUND_TRIPS
        )
        self.departures = Backlog[presence.Visit](lambda visits: UPKEEP.query(presence.depart, visits))
        self.rechecks = Backlog[str](self._check_codes)
        self._feeds: dict[str, Feed] = {}
        self._rota: list[str] = []

    def hold_feed(self, code: str) -> Feed:
        if code not in self._feeds:
            self._feeds[code] = Feed(code, self.rechecks.add)
        self._feeds[code].holders += 1
        return self._feeds[code]

    def release_feed(self, feed: Feed) -> None:
        feed.holders -= 1
        if not feed.holders:
            del self._feeds[feed.code]

    def hear(self, notice: Notice) -> None:
        if notice["kind"] == "shut_out":
            spawn(_best_effort(self._dismiss_shut_out()))
        elif feed := self._feeds.get(notice.get("code", "")):
            if notice["kind"] == "update":
                spawn(_best_effort(feed.push(cast(Update, notice))))
            else:
                self.rechecks.add(feed.code)

    async def sweep(self) -> None:
        if self._feeds:
            await self.sweep_changed_since(clock.now() - _RECENT)
            await self._dismiss_shut_out()

    async def take_turns(self) -> None:
        """Checks every room, a few at a time: thousands at once would hold up guesses."""
        self._rota = self._rota or list(self._feeds)
        codes, self._rota = self._rota[:_ROOMS_PER_TURN], self._rota[_ROOMS_PER_TURN:]
        if codes:
            await self._check_codes(codes)

    async def sweep_changed_since(self, instant: int) -> None:
        if self._feeds:
            await self._check(self._watched().filter(changed_at__gte=instant))

    def see_off(self, visit: presence.Visit) -> None:
        visit.is_over = True
        self.departures.add(visit)

    def _watched(self) -> QuerySet[Room]:
        return Room.objects.filter(id__in=OpenSocket.objects.filter(process=self.process_id).values("room"))

    async def _check_codes(self, codes: list[str]) -> None:
        await self._check(Room.objects.filter(code__in=codes))

    async def _check(self, rooms: QuerySet[Room]) -> None:
        for code, seq, *online in await UPKEEP.query(room_pulses, rooms):
            if (feed := self._feeds.get(code)) and not feed.agrees_with(seq, online):
                spawn(_best_effort(feed.reconcile(seq, online)))

    async def _dismiss_shut_out(self) -> None:
        if is_banned := await UPKEEP.query(shut_out_players, self.process_id):
            for socket in list(self.sockets):
                if socket.player_id in is_banned:
                    await socket.dismiss(banned() if is_banned[socket.player_id] else unknown_token())


async def _best_effort(work: Coroutine[Any, Any, None]) -> None:
    try:
        await work
    except (*DATABASE_DOWN, TimeoutError):
        pass  # The next sweep makes up for it.
    except Exception:
        logger.exception("Sockets could not be brought up to date")


hub = Hub()
