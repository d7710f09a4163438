"""The requests to rooms that this process is working on, and those that it failed. On the event loop."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.conf import settings

from core import clock
from core.api.problems import STATUS
from core.lanes import ANSWER_WITHIN_SECONDS, Lane, Reply, Respond
from core.queues import Queues
from mastermind.refusal import Refusal
from mastermind.room.codes import read_code
from rooms.timeouts import SHORTEST_OUTAGE_MS

T = TypeVar("T")


class Arrivals:
    def __init__(self) -> None:
        self.in_flight: dict[object, int] = {}
        self._failed: dict[str, int] = {}  # For each room's code, when the first such request arrived.
        self.stalls = 0  # How many requests the server itself has been slow over.

    def note_failure(self, code: str, since: int) -> None:
        self._failed[code] = min(since, self._failed.get(code, since))

    def take_report(self) -> tuple[int, dict[str, int]]:
        """The time of the oldest arrival that is still in flight, and the failures since the last report."""
        failed, self._failed = self._failed, {}
        return min(self.in_flight.values(), default=clock.now()), failed


class RoomLane(Lane):
    """A lane whose requests count from their arrival, and whose failures give their room its time back."""

    async def serve(self, caller: str, path: Mapping[str, Any], respond: Respond) -> Reply:
        return await self.run_in_room(caller, read_code(path["code"]) or "", respond)

    async def run_in_room(self, caller: str, code: str, work: Callable[[int], T]) -> T:
        """Runs work that takes the time of its arrival."""
        came, stalls_before = clock.now(), arrivals.stalls
        try:
            async with self.turn_of(caller):
                # A wait behind one's own requests is one's own doing, unless the server held those up.
                arrived = came if arrivals.stalls > stalls_before else clock.now()
                return await self._run_and_account(code, work, arrived)
        except TimeoutError:
            arrivals.note_failure(code, came)
            raise

    async def _run_and_account(self, code: str, work: Callable[[int], T], arrived: int) -> T:
        began, request, failed = clock.now(), object(), False
        arrivals.in_flight[request] = arrived
        try:
            result = await self._run_in_turn(code, work, arrived)
            failed = isinstance(result, Reply) and result.status >= 500
            return result
        except Exception as error:
            failed = not isinstance(error, Refusal) or STATUS[error.code] >= 500
            raise
        finally:
            del arrivals.in_flight[request]
            ended = clock.now()
            arrivals.stalls += ended - began > SHORTEST_OUTAGE_MS
            if failed or ended - arrived > SHORTEST_OUTAGE_MS:
                arrivals.note_failure(code, arrived)

    async def _run_in_turn(self, code: str, work: Callable[[int], T], arrived: int) -> T:
        return await self.run(work, arrived)


class StepLane(RoomLane):
    """Takes one of a room's commands at a time, so that a room which is stuck ties up one thread at most."""

    _rooms = Queues(width=1)

    async def _run_in_turn(self, code: str, work: Callable[[int], T], arrived: int) -> T:
        async with asyncio.timeout(ANSWER_WITHIN_SECONDS):
            await self._rooms.enter(code)
        try:
            return await self.run(work, arrived)
        except TimeoutError:
            self._rooms.time_out(code)
            raise
        finally:
            self._rooms.leave(code)


arrivals = Arrivals()
STEPS = StepLane("steps", settings.THREADS)
# Hellos, and reads of one room: all that a player needs to see whose turn it is.
# After a restart it is cheaper to keep a hello waiting than to have it come again.
LOOKS = RoomLane("looks", max(1, settings.THREADS // 2), longest_wait=8)
