"""One socket on a contest, and what it has been sent."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from core import clock
from core.code_guessing import Caller
from core.sockets.consumer import GreetedConsumer
from games.contests import store
from games.contests.live.frames import PLACES_SENT, ContestWelcome, write_change, write_places
from games.contests.projection import ContestStanding, show_contest, show_standing, standings_url
from games.contests.queries import entries_of, find_contest
from games.contests.store import ContestState, EntryState, Loaded

_LEAST_GAP_SECONDS = 1


@dataclass(frozen=True)
class Snapshot:
    """A contest, read once for all its sockets. `entries` has only those that a socket has yet to be sent."""

    contest: ContestState
    first_places: bytes
    standings: dict[UUID, ContestStanding]
    entries: dict[UUID, EntryState]


class _Shown(NamedTuple):
    first_places: bytes
    me: ContestStanding | None
    loaded: Loaded


class Watcher:
    def __init__(
        self, socket: GreetedConsumer, player_id: UUID, loaded: Loaded, welcome: ContestWelcome
    ) -> None:
        self.player_id = player_id
        self._socket = socket
        self._base_url = socket.base_url()
        self._shown = _Shown(write_places(welcome.standings.results), welcome.standings.me, loaded)
        self._sent_at = 0.0

    @property
    def revision(self) -> int | None:
        """That of the player's entry, as this socket last had it."""
        return entry.revision if (entry := self._shown.loaded.entry) else None

    async def show(self, snapshot: Snapshot) -> bool:
        """Sends a frame if anything in it has changed. False if the client must first read earlier ones."""
        contest = snapshot.contest
        loaded = Loaded(contest, snapshot.entries.get(self.player_id, self._shown.loaded.entry))
        shown = _Shown(snapshot.first_places, snapshot.standings.get(self.player_id), loaded)
        if shown == self._shown:
            return True
        if self._socket.is_behind():
            return False
        if (wait := self._sent_at + _LEAST_GAP_SECONDS - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        has_more = len(snapshot.standings) > PLACES_SENT
        following = standings_url(contest, PLACES_SENT, PLACES_SENT, self._base_url) if has_more else None
        view = show_contest(loaded, self._base_url, clock.now())
        self._shown, self._sent_at = shown, time.monotonic()
        self._socket.pinger.set_pace(contest.status != "finished")
        await self._socket.send_text(write_change(view, shown.first_places, following, shown.me))
        return True


def read_snapshot(code: str, watchers: Sequence[Watcher]) -> Snapshot:
    # The contest is read first. So if it says that it has finished, the rest is final.
    contest = find_contest(code, Caller()).contest
    standings = [show_standing(contest, row) for row in store.standings(contest.id)]
    revisions = store.revisions(contest.id)
    stale = {each.player_id for each in watchers if revisions.get(each.player_id) != each.revision}
    return Snapshot(
        contest,
        write_places(standings[:PLACES_SENT]),
        {standing.player.id: standing for standing in standings},
        entries_of(contest.id, stale) if stale else {},
    )
