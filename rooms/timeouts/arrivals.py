"""The requests to rooms that this process is working on, and those that it failed. On the event loop."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings

from core import clock
from core.api.problems import STATUS
from core.callers import Callers, UnknownToken
from core.lanes import ANSWER_WITHIN_SECONDS, Lane, Reply, Respond
from core.outages import SHORTEST_OUTAGE_MS
from core.queues import Queues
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
    def __init__(self) -> None:
        self.in_flight: dict[object, int] = {}
        self._failed: dict[str, int] = {}

    def note_failure(self, code: str, since: int) -> None:
        self._failed[code] = min(since, self._failed.get(code, since))

    def take_report(self) -> Report:
        """The time of the oldest arrival that is still in flight, and the failures since the last report."""
        failed, self._failed = self._failed, {}
        return Report(min(self.in_flight.values(), default=clock.now()), failed)


@dataclass
class _Stalls:
    """For how many milliseconds the server has been slow over one player's requests."""

    total: int = 0


class RoomLane(Lane):
    """A lane whose requests count from their arrival, and whose failures give their room its time back."""

    # An entry lasts while one of the player's requests holds it.
    _stalls: WeakValueDictionary[str, _Stalls] = WeakValueDictionary()

    async def serve_player(
        self, callers: Callers, token: str, path: Mapping[str, Any], respond: Respond
    ) -> Reply:
        return await self.run_for_token(callers, token, read_code(path["code"]) or "", respond)

    async def run_for_token(self, callers: Callers, token: str, code: str, work: Callable[[int], T]) -> T:
        """As `run_in_room`, or raises UnknownToken. Finding the token's player costs them no time."""
        came = clock.now()
        player_id = callers.known(token) or await _account(code, came, callers.player_of(token, self.run))
        return await self.run_in_room(player_id, code, work, came)

    async def run_in_room(
        self, player_id: str, code: str, work: Callable[[int], T], came: int | None = None
    ) -> T:
        """Runs work that takes the time of its arrival."""
        queued, stalls = clock.now(), self._stalls.setdefault(player_id, _Stalls())
        came, stalled_before = came or queued, stalls.total
        try:
            async with self._own_turn(player_id, code):
                began = clock.now()
                # A wait behind one's own requests is one's own doing, except while the server held those up.
                arrived = came + max(0, began - queued - (stalls.total - stalled_before))
                try:
                    return await _account(code, arrived, self._run_in_turn(code, work, arrived))
                finally:
                    if (took := clock.now() - began) > SHORTEST_OUTAGE_MS:
                        stalls.total += took
        except TimeoutError:
            arrivals.note_failure(code, came)
            raise

    def _own_turn(self, player_id: str, code: str) -> AbstractAsyncContextManager[None]:
        return self.turn_of(player_id)

    async def _run_in_turn(self, code: str, work: Callable[[int], T], arrived: int) -> T:
        return await self.run(work, arrived)


class StepLane(RoomLane):
    """Takes one of a room's commands at a time, so that a room which is stuck ties up one thread at most."""

    _rooms = Queues(concurrency=1)
    _players_in_rooms = Queues(concurrency=1)

    @asynccontextmanager
    async def _own_turn(self, player_id: str, code: str) -> AsyncIterator[None]:
        # A wait in the room's queue counts as the server's doing, so a player has only one command there.
        async with (
            self.turn_of(player_id),
            self._players_in_rooms.turn(f"{player_id} {code}", ANSWER_WITHIN_SECONDS),
        ):
            yield

    async def _run_in_turn(self, code: str, work: Callable[[int], T], arrived: int) -> T:
        async with self._rooms.turn(code, ANSWER_WITHIN_SECONDS):
            return await self.run(work, arrived)


async def _account(code: str, arrived: int, work: Awaitable[T]) -> T:
    """Awaits work for a room as a request in flight. If it fails or is slow, that is the room's outage."""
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
# Hellos, and reads of one room: all that a player needs to see whose turn it is.
# After a restart it is cheaper to keep a hello waiting than to have it come again.
ROOM_READS = RoomLane("room-reads", max(1, settings.THREADS // 2), longest_wait=8)
