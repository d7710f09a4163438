"""This process's sockets on contests. Each contest is read and sent at most once a second, however busy.

A notice on the bus says that a contest has changed. Notices can be lost, so each is also read now and then.
"""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from uuid import UUID

from django.conf import settings

from core.background import spawn
from core.bus import Notice, bus
from core.database.connections import DATABASE_DOWN
from core.lanes import Lane
from games.contests.live.watcher import Snapshot, Watcher, read_snapshot
from mastermind.refusal import Refusal
from players.queries import too_many_sockets

# A little over the second that each socket waits between frames, so that one late round does not delay all
# those after it.
_ROUND_SECONDS = 1.05
_POLL_SECONDS, _POLL_SECONDS_ONCE_FINISHED = 5, 30
# A round's frames go out a few at a time, so that other games' requests are served between them.
_FRAMES_AT_A_TIME, _PAUSE_SECONDS = 8, 0.002
_LANE = Lane("standings", 1, timeout=None)

logger = logging.getLogger(__name__)


class Feed:
    """The sockets on one contest."""

    def __init__(self, code: str) -> None:
        self.watchers: dict[Watcher, None] = {}  # In the order that they came, which each round keeps.
        self._code = code
        self._latest: Snapshot | None = None
        self._changed = asyncio.Event()
        self.task = spawn(self._run())

    def wake(self) -> None:
        self._changed.set()

    def shows(self, player_id: UUID) -> bool:
        latest = self._latest
        return latest is None or player_id in latest.standings or player_id == latest.contest.host_id

    async def _run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._poll_seconds()):
                    await self._changed.wait()
            self._changed.clear()
            began = time.monotonic()
            try:
                await self._send_round()
            except DATABASE_DOWN:
                self.wake()
            except Refusal:
                pass  # The contest has been pruned, so nothing more can change.
            except Exception:
                logger.exception("Contest %s could not be sent to its sockets.", self._code)
            await asyncio.sleep(began + _ROUND_SECONDS - time.monotonic())

    def _poll_seconds(self) -> float:
        contest = self._latest and self._latest.contest
        if contest and contest.status == "finished" and not contest.awaits_review:
            return _POLL_SECONDS_ONCE_FINISHED
        return 0 if settings.REDIS_URL and bus.is_down else _POLL_SECONDS

    async def _send_round(self) -> None:
        watchers = list(self.watchers)  # One that comes during the read may have a newer state already.
        self._latest = snapshot = await _LANE.run(read_snapshot, self._code, watchers)
        for count, watcher in enumerate(watchers, start=1):
            if not await watcher.show(snapshot):
                self.wake()
            if count % _FRAMES_AT_A_TIME == 0:
                await asyncio.sleep(_PAUSE_SECONDS)


class Feeds:
    def __init__(self) -> None:
        self._by_code: dict[str, Feed] = {}
        self._sockets_of = Counter[UUID]()

    def require_room_for(self, player_id: UUID) -> None:
        most = settings.MAX_OPEN_SOCKETS
        if most and self._sockets_of[player_id] >= most:
            raise too_many_sockets(most)

    def attach(self, code: str, watcher: Watcher) -> None:
        self._sockets_of[watcher.player_id] += 1
        feed = self._by_code.get(code) or self._by_code.setdefault(code, Feed(code))
        feed.watchers[watcher] = None
        feed.wake()  # The contest may have changed since its welcome was read.

    def detach(self, code: str, watcher: Watcher) -> None:
        self._sockets_of[watcher.player_id] -= 1
        if not self._sockets_of[watcher.player_id]:
            del self._sockets_of[watcher.player_id]
        del self._by_code[code].watchers[watcher]
        if not self._by_code[code].watchers:
            self._by_code.pop(code).task.cancel()

    def on_change(self, notice: Notice) -> None:
        if feed := self._by_code.get(notice["code"]):
            feed.wake()

    def on_player_change(self, notice: Notice) -> None:
        player_id = UUID(notice["player"])
        for feed in self._by_code.values():
            if feed.shows(player_id):
                feed.wake()


feeds = Feeds()
