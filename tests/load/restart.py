"""How soon 5,000 players of games in play are back after their server is killed and started again."""

import asyncio
import gc
import random
import time
from contextlib import suppress

import psycopg
from websockets.exceptions import WebSocketException

from tests.load.client import PEGS, Http, Socket, allow_many_sockets

GAMES = 2500
_AT_ONCE = 10
_SETTINGS = {"rules": "advanced", "countdown_seconds": 0, "turn_seconds": 60}


async def measure(stack):
    allow_many_sockets()
    port, games = stack.server.port, []

    async def seat_share():
        http = Http(port)
        for _ in range(GAMES // _AT_ONCE):
            tokens = [await http.new_token(), await http.new_token()]
            code = (await http.api("POST", "/rooms", tokens[0], **_SETTINGS))["code"]
            await http.api("POST", f"/rooms/{code}/join", tokens[1])
            games.append((code, tokens, [await Socket.open(port, code, token) for token in tokens]))

    await asyncio.gather(*(seat_share() for _ in range(_AT_ONCE)))
    for first in range(0, GAMES, 100):
        hosts = [sockets[0] for _, _, sockets in games[first : first + 100]]
        await asyncio.gather(*(host.command("start") for host in hosts))

    gc.disable()  # One collection would stop all 5,000 clients at once.
    killed = time.monotonic()
    stack.server.kill()
    returning = asyncio.gather(
        *(
            _return_and_guess(port, code, tokens[seat], sockets[seat].seq, board=seat + 1)
            for code, tokens, sockets in games
            for seat in (0, 1)
        )
    )
    await asyncio.to_thread(stack.server.start)
    listening = time.monotonic()
    back, guessed, _ = zip(*await returning, strict=True)
    gc.enable()
    print(f"listening again after {listening - killed:.1f} s")
    print(f"all {len(back):,} sockets back after {max(back) - killed:.1f} s, counted from the kill")
    print(f"every player's next guess answered after {max(guessed) - killed:.1f} s")
    with psycopg.connect(stack.postgres.url()) as database:
        (lost,) = database.execute(
            "SELECT count(*) FROM rooms_room WHERE state LIKE '%\"timeout\"%'"
        ).fetchone()
    print(f"games that timed out: {lost} of {GAMES:,}")


async def _return_and_guess(port, code, token, after, board):
    """When the player was last let in, when their guess was answered, and the socket, to keep it open."""
    for failures in range(20):
        # The JavaScript module's back-off.
        await asyncio.sleep(min(5, 0.4 * 2**failures) * random.uniform(0.5, 1))
        with suppress(OSError, WebSocketException):
            socket = await Socket.open(port, code, token, after)
            back = time.monotonic()
            await asyncio.sleep(random.uniform(5, 15))  # A person thinks.
            await socket.command("guess", board=board, number=1, pegs=PEGS)
            return back, time.monotonic(), socket
    raise AssertionError("A player never got back in.")
