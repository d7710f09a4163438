"""Finds the player of a request's token on the event loop, so that all their devices share one queue.

This is not authentication: the thread that serves the request still checks the token against the database.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field

from core.digests import token_hash

FindPlayers = Callable[[Collection[str]], Mapping[str, str]]  # From tokens to their players' ids.
RunInThread = Callable[[FindPlayers, Collection[str]], Awaitable[Mapping[str, str]]]

_MOST_REMEMBERED = 50_000
_TOKENS_PER_QUERY = 500


class UnknownToken(Exception):
    pass


def read_token(sent: str) -> str:
    """Normalises a token. Queueing and authentication both use this, so they agree on whose it is."""
    return sent.strip()


def bearer_token(authorization: str) -> str:
    """The token in an Authorization header, or "" if it has none."""
    scheme, _, sent = authorization.strip().partition(" ")
    return read_token(sent) if scheme.lower() == "bearer" else ""


@dataclass
class _Lookups:
    waiting: list[tuple[str, asyncio.Future[str]]] = field(default_factory=list)
    task: asyncio.Task[None] | None = None


class Callers:
    """A cache from recently used tokens to players' ids. It cannot go stale: a token never changes hands."""

    def __init__(self, find_players: FindPlayers, most: int = _MOST_REMEMBERED) -> None:
        self._find_players = find_players
        self._most = most
        self._players: OrderedDict[str, str] = OrderedDict()  # By hash, so that memory holds no tokens.
        self._lookups: dict[RunInThread, _Lookups] = {}

    def known(self, token: str) -> str | None:
        key = token_hash(token)
        if player_id := self._players.pop(key, None):
            self._players[key] = player_id  # Now the most recently used.
        return player_id

    def remember(self, token: str, player_id: str) -> None:
        """Safe to call from any thread."""
        self._players[token_hash(token)] = player_id
        if len(self._players) > self._most:
            self._players.popitem(last=False)

    async def player_of(self, token: str, run: RunInThread) -> str:
        """The id of the token's player, or UnknownToken.

        Tokens that are not cached are looked up in batches, one query at a time. So a flood of them takes
        up one thread, and delays another player's lookup by one query at most.
        """
        if player_id := self.known(token):
            return player_id
        lookups = self._lookups.setdefault(run, _Lookups())
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        lookups.waiting.append((token, answer))
        lookups.task = lookups.task or asyncio.create_task(self._look_up(lookups.waiting, run))
        return await answer

    def forget(self, token: str) -> None:
        """Drops a token that was refused, so that a removed device cannot fill its former player's queue."""
        self._players.pop(token_hash(token), None)

    async def _look_up(self, waiting: list[tuple[str, asyncio.Future[str]]], run: RunInThread) -> None:
        try:
            while batch := waiting[:_TOKENS_PER_QUERY]:
                found = await run(self._find_players, {token for token, _ in batch})
                del waiting[: len(batch)]
                for token, player_id in found.items():
                    self.remember(token, player_id)
                for token, answer in batch:
                    if answer.done():
                        continue  # Its request was cancelled.
                    if token in found:
                        answer.set_result(found[token])
                    else:
                        answer.set_exception(UnknownToken())
        except Exception as error:
            # Later lookups fail too, rather than each batch waiting for the same stuck database in turn.
            for _, answer in waiting:
                if not answer.done():
                    answer.set_exception(error)
        finally:
            del self._lookups[run]
