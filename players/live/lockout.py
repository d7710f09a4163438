"""Closing the sockets of players who were banned or deleted, and of devices that were removed."""

from core import background, clock
from core.bus import Notice
from core.lanes import UPKEEP
from core.sockets.consumer import open_sockets
from mastermind.instants import SECOND
from players.live.consumer import PlayerConsumer
from players.queries import banned, locked_out_since, removed_since, unknown_token

SWEEP_SECONDS = 3
# Polls overlap, since a ban may commit well after the time that it stored, or during a socket's hello.
_OVERLAP = 10 * SECOND

_swept_at = clock.now()


def hear(_: Notice) -> None:
    background.attempt(sweep())


async def sweep() -> None:
    global _swept_at
    now = clock.now()
    if open_sockets:
        await _close_since(min(_swept_at, now) - _OVERLAP)
    _swept_at = now


async def _close_since(instant: int) -> None:
    is_banned, removed = await UPKEEP.run(lambda: (locked_out_since(instant), removed_since(instant)))
    for socket in list(open_sockets) if is_banned or removed else ():
        if not isinstance(socket, PlayerConsumer):
            continue
        if socket.device_id in removed:
            await socket.dismiss(unknown_token())
        elif socket.player_id in is_banned:
            await socket.dismiss(banned() if is_banned[socket.player_id] else unknown_token())
