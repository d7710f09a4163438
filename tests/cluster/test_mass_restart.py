"""A restart under 600 sockets, which all come back together."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.cluster.racer import RECONNECT
from tests.support.clients import TIMEOUT, Player
from tests.support.rows import row

PAIRS, ROOMS_EACH = 30, 10
TURN = 10


class Seat:
    """One socket on a match, in which the host owes a lock when the servers stop."""

    def __init__(self, player, room):
        self.events = []
        self._token = player.token
        self._url = str(player.http.base_url.copy_with(scheme="ws", path=f"/ws/v1/rooms/{room['code']}"))

    async def connect(self):
        while True:
            with suppress(OSError, WebSocketException):
                self.socket = await connect(self._url, proxy=None, open_timeout=TIMEOUT, ping_interval=None)
                await self._send(type="hello", token=self._token, after=len(self.events))
                await self._until(lambda frame: frame["type"] == "welcome")
                return
            await asyncio.sleep(1)

    async def command(self, name, **body):
        while True:
            await self._send(type=name, id=1, **body)
            reply = await self._until(lambda frame: frame.get("id") == 1)
            if reply.get("code") != "unavailable":
                assert reply["type"] == "ack", (reply, self.events[-3:])
                return
            await asyncio.sleep(1)

    async def hear(self, kind):
        if not any(event["type"] == kind for event in self.events):
            await self._until(lambda frame: frame["type"] == kind)

    async def await_closing(self):
        with suppress(WebSocketException):
            await self._until(lambda frame: False)
        return self.socket.close_code

    async def _send(self, **frame):
        await self.socket.send(json.dumps(frame))

    async def _until(self, is_wanted):
        while True:
            frame = json.loads(await self.socket.recv())
            if "at" in frame:
                self.events.append(frame)
            if is_wanted(frame):
                return frame


async def come_back_and_finish(host, guest, backoff):
    await asyncio.sleep(backoff)
    await asyncio.gather(host.connect(), guest.connect())
    await host.command("lock", board=1, pegs=row("ROYG"))
    await guest.command("resign")
    for seat in (host, guest):
        await seat.hear("game.finished")
        await seat.socket.close()


async def live_through_a_restart(cluster, games):
    seats = [seat for game in games for seat in game]
    async with asyncio.timeout(240):
        await asyncio.gather(*(seat.connect() for seat in seats))
        await asyncio.gather(*(guest.command("join") for _, guest in games))
        await asyncio.gather(*(host.command("start") for host, _ in games))
        for server in cluster.servers:
            server.process.terminate()
        assert set(await asyncio.gather(*(seat.await_closing() for seat in seats))) == {RECONNECT}
        for server in cluster.servers:
            assert await asyncio.to_thread(server.process.wait, 30) == 0
        await asyncio.to_thread(cluster.mend)
        # One game in ten has backed off so far that it returns over a turn after the servers do.
        backoffs = (0 if number % 10 else TURN + 1 for number in range(len(games)))
        await asyncio.gather(
            *(come_back_and_finish(*g, wait) for g, wait in zip(games, backoffs, strict=True))
        )


def test_a_restart_with_600_sockets_times_nobody_out(cluster, new_crowd):
    clients, games = (cluster.http(0), cluster.http(1)), []
    for host, guest in (map(Player, clients) for _ in range(PAIRS)):
        rooms = [host.post("/rooms", mode="match", turn_seconds=TURN) for _ in range(ROOMS_EACH)]
        games += [(Seat(host, room), Seat(guest, room)) for room in rooms]
    crowd = new_crowd(cluster.urls, tables=4, turn_seconds=TURN)
    asyncio.run(live_through_a_restart(cluster, games))
    crowd.finish()
    for host, guest in games:
        assert host.events == guest.events
        assert [event["seq"] for event in host.events] == list(range(1, len(host.events) + 1))
        faults = host.events[-1]["verdict"]["faults"]
        assert [(fault["seat"], fault["kind"]) for fault in faults] == [("guest", "resigned")]
