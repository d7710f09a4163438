"""Tracks when each request to a room arrived, and which ones failed, for the heartbeat to store."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings

from core import clock
from core.api.problems import STATUS
from core.callers import Callers, UnknownToken
from core.lanes import ANSWER_WITHIN_SECONDS, Lane, Queues, Reply, Respond
from core.outages import SHORTEST_OUTAGE_MS
from mastermind.refusal import Refusal
from mastermind.room.codes import read_code
from mastermind.room.state import IN_PLAY
from rooms.models import Room, RoomOutage

T = TypeVar("T")


class Report(NamedTuple):
    """What one heartbeat stores for the rooms. See `core.outages.hooks.Report`."""

    answered_until: int
    failed: dict[str, int]  # For each room's code, when its first failed request arrived.

    def store_failures(self, now: int) -> None:
        if self.failed:
            rooms = Room.objects.filter(code__in=self.failed, status__in=IN_PLAY).only("code")
            RoomOutage.objects.bulk_create(
                RoomOutage(room=room, start=self.failed[room.code], end=now) for room in rooms
            )

    def put_back(self) -> None:
        for code, since in self.failed.items():
            arrivals.note_failure(code, since)


def drop_future_outages(now: int) -> None:
    RoomOutage.objects.filter(end__gt=now).delete()


class Arrivals:
    """Used on the event loop only, so it needs no lock."""

    def __init__(self) -> None:
        self.in_flight: dict[object, int] = {}  # When each request arrived.
        self._failed: dict[str, int] = {}

    def note_failure(self, code: str, since: int) -> None:
        self._failed[code] = min(since, self._failed.get(code, since))

    def take_report(self) -> Report:
        """The time of the oldest arrival that is still in flight, and the failures since the last report."""
        failed, self._failed = self._failed, {}
        return Report(min(self.in_flight.values(), default=clock.now()), failed)


@dataclass
class _ServerDelay:
    """The milliseconds taken by those of one player's requests that the server was slow to answer."""

    total: int = 0


class RoomLane(Lane):
    """A lane whose requests are timed from their arrival. One that fails is an outage of its room."""

    # By player. An entry disappears when the player has no request under way.
    _delays: WeakValueDictionary[str, _ServerDelay] = WeakValueDictionary()

    async def serve_player(
        self, callers: Callers, token: str, path: Mapping[str, Any], respond: Respond
    ) -> Reply:
        return await self.run_for_token(callers, token, read_code(path["code"]) or "", respond)

    async def run_for_token(self, callers: Callers, token: str, code: str, work: Callable[[int], T]) -> T:
        """Like `run_in_room`, but may raise UnknownToken. The token's lookup costs the player no time."""
        came = clock.now()
        player_id = callers.known(token) or await _track(code, came, callers.player_of(token, self.run))
        return await self.run_in_room(player_id, code, work, came)

    async def run_in_room(
        self, player_id: str, code: str, work: Callable[[int], T], came: int | None = None
    ) -> T:
        """Runs `work` on a thread, passing it the time at which the request counts as having arrived."""
        queued, delay = clock.now(), self._delays.setdefault(player_id, _ServerDelay())
        came, delay_before = came or queued, delay.total
        try:
            async with self._own_turn(player_id, code):
                began = clock.now()
                # Time spent behind the player's own earlier requests is charged to the player, by moving the
                # arrival later. The exception is time in which the server was slow over those requests.
                arrived = came + max(0, began - queued - (delay.total - delay_before))
                try:
                    return await _track(code, arrived, self._run_in_turn(code, work, arrived))
                finally:
                    if (took := clock.now() - began) > SHORTEST_OUTAGE_MS:
                        delay.total += took
        except TimeoutError:
            arrivals.note_failure(code, came)
            raise

    def _own_turn(self, player_id: str, code: str) -> AbstractAsyncContextManager[None]:
        return self.turn_of(player_id)

    async def _run_in_turn(self, code: str, work: Callable[[int], T], arrived: int) -> T:
        return await self.run(work, arrived)


class StepLane(RoomLane):
    """Runs one command at a time for each room, so that a stuck room blocks one thread at most."""

    _rooms = Queues(concurrency=1)
    _players_in_rooms = Queues(concurrency=1)

    @asynccontextmanager
    async def _own_turn(self, player_id: str, code: str) -> AsyncIterator[None]:
        # Time in the room's queue is not charged to the player, so each may have only one command in it.
        async with (
            self.turn_of(player_id),
            self._players_in_rooms.turn(f"{player_id} {code}", ANSWER_WITHIN_SECONDS),
        ):
            yield

    async def _run_in_turn(self, code: str, work: Callable[[int], T], arrived: int) -> T:
        async with self._rooms.turn(code, ANSWER_WITHIN_SECONDS):
            return await self.run(work, arrived)


async def _track(code: str, arrived: int, work: Awaitable[T]) -> T:
    """Counts the work as in flight until it ends. If it fails or is slow, notes an outage of the room."""
    request, failed = object(), False
    arrivals.in_flight[request] = arrived
    try:
        result = await work
        failed = isinstance(result, Reply) and result.status >= 500
        return result
    except UnknownToken:
        raise
    except Exception as error:
        failed = not isinstance(error, Refusal) or STATUS[error.code] >= 500
        raise
    finally:
        del arrivals.in_flight[request]
        if failed or clock.now() - arrived > SHORTEST_OUTAGE_MS:
            arrivals.note_failure(code, arrived)


arrivals = Arrivals()
STEPS = StepLane("steps", settings.THREADS)
# For `hello` frames and reads of one room, by which a player learns whose turn it is. The wait is long
# because all sockets reconnect after a restart, and queueing them costs less than having them retry.
ROOM_READS = RoomLane("room-reads", max(1, settings.THREADS // 2), longest_wait=8)
