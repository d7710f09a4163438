"""Tracks when each request to a timed game arrived, and which ones failed, for the heartbeat to store.

A game is a room or a contest, and is known here by its code.
"""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from core import clock
from core.api.problems import STATUS
from core.callers import Callers, UnknownToken
from core.lanes import Lane, Reply, Respond
from core.outages import SHORTEST_OUTAGE_MS
from mastermind.refusal import Refusal

T = TypeVar("T")


class Arrivals:
    """The requests to one kind of game. Used on the event loop only, so it needs no lock.

    `read_code` normalises a code as it was typed. `store_outages` is given the time at which each failed
    game's first failed request arrived, and the present time.
    """

    def __init__(
        self, read_code: Callable[[str], str | None], store_outages: Callable[[dict[str, int], int], None]
    ) -> None:
        self.read_code = read_code
        self.store_outages = store_outages
        self._in_flight: dict[object, int] = {}  # When each request arrived.
        self._failed: dict[str, int] = {}

    def note_failure(self, code: str, since: int) -> None:
        self._failed[code] = min(since, self._failed.get(code, since))

    def take_report(self) -> "Report":
        """The time of the oldest arrival that is still in flight, and the failures since the last report."""
        failed, self._failed = self._failed, {}
        return Report(self, min(self._in_flight.values(), default=clock.now()), failed)

    async def track(self, code: str, arrived: int, work: Awaitable[T]) -> T:
        """Counts the work as in flight until it ends. If it fails or is slow, notes an outage of the game."""
        request, failed = object(), False
        self._in_flight[request] = arrived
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
            del self._in_flight[request]
            if failed or clock.now() - arrived > SHORTEST_OUTAGE_MS:
                self.note_failure(code, arrived)


@dataclass(frozen=True)
class Report:
    """What one heartbeat stores for one kind of game."""

    source: Arrivals
    answered_until: int  # Every request that arrived before this time has been answered, or has failed.
    failed: dict[str, int]  # For each game's code, when its first failed request arrived.

    def store_failures(self, now: int) -> None:
        """Runs on the heartbeat's thread, before `answered_until` is stored."""
        if self.failed:
            self.source.store_outages(self.failed, now)

    def put_back(self) -> None:
        """The heartbeat could not be stored, so the next report must have these failures again."""
        for code, since in self.failed.items():
            self.source.note_failure(code, since)


@dataclass
class _ServerDelay:
    """The milliseconds taken by those of one player's requests that the server was slow to answer."""

    total: int = 0


class TimedLane(Lane):
    """A lane whose requests are timed from their arrival. One that fails is an outage of its game."""

    # By player. An entry disappears when the player has no request under way.
    _delays: WeakValueDictionary[str, _ServerDelay] = WeakValueDictionary()

    def __init__(self, name: str, threads: int, arrivals: Arrivals, **options: Any) -> None:
        super().__init__(name, threads, **options)
        self._arrivals = arrivals

    async def serve_player(
        self, callers: Callers, token: str, path: Mapping[str, Any], respond: Respond
    ) -> Reply:
        return await self.run_for_token(callers, token, self._arrivals.read_code(path["code"]) or "", respond)

    async def run_for_token(self, callers: Callers, token: str, code: str, work: Callable[[int], T]) -> T:
        """Like `run_in_game`, but may raise UnknownToken. The token's lookup costs the player no time."""
        came = clock.now()
        player_id = callers.known(token) or await self._arrivals.track(
            code, came, callers.player_of(token, self.run)
        )
        return await self.run_in_game(player_id, code, work, came)

    async def run_in_game(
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
                    return await self._arrivals.track(code, arrived, self._run_in_turn(code, work, arrived))
                finally:
                    if (took := clock.now() - began) > SHORTEST_OUTAGE_MS:
                        delay.total += took
        except TimeoutError:
            self._arrivals.note_failure(code, came)
            raise

    def _own_turn(self, player_id: str, code: str) -> AbstractAsyncContextManager[None]:
        return self.turn_of(player_id)

    async def _run_in_turn(self, code: str, work: Callable[[int], T], arrived: int) -> T:
        return await self.run(work, arrived)
