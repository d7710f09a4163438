"""The lanes in which a room's requests are timed from their arrival, and the outages of single rooms."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from django.conf import settings

from core.lanes import ANSWER_WITHIN_SECONDS, Queues
from core.outages.arrivals import Arrivals, TimedLane
from mastermind.room.codes import read_code
from mastermind.room.state import IN_PLAY
from rooms.models import Room, RoomOutage

T = TypeVar("T")


def _store_outages(failed: dict[str, int], now: int) -> None:
    rooms = Room.objects.filter(code__in=failed, status__in=IN_PLAY).only("code")
    RoomOutage.objects.bulk_create(RoomOutage(room=room, start=failed[room.code], end=now) for room in rooms)


def drop_future_outages(now: int) -> None:
    RoomOutage.objects.filter(end__gt=now).delete()


class StepLane(TimedLane):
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


arrivals = Arrivals(read_code, _store_outages)
STEPS = StepLane("steps", settings.THREADS, arrivals)
# For `hello` frames and reads of one room, by which a player learns whose turn it is. The wait is long
# because all sockets reconnect after a restart, and queueing them costs less than having them retry.
ROOM_READS = TimedLane("room-reads", max(1, settings.THREADS // 2), arrivals, longest_wait=8)
