"""A contest of 100 entrants and one of 1,000, all on sockets, each guessing every ten seconds."""

import asyncio
import gc
import time
from bisect import bisect_left
from contextlib import suppress
from random import Random
from statistics import median

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.load.client import Http, in_another_process, summary
from tests.load.latency import guess_delays
from tests.support.contests import next_guess

SECONDS_BETWEEN_GUESSES = 10
WARM_UP_SECONDS = 30  # By then the first boards are being cracked, so every round changes the standings.
MEASURED_SECONDS = 30
_OPENERS = 8
_WATCHED_CLOSELY = 40  # Sockets whose frames are parsed. Parsing all would starve the server of a core.


async def measure(stack):
    port = stack.server.port
    await guess_delays(port, 5)
    usual = await guess_delays(port, 25)
    print(f"a guess in a room, with no contest: {summary(usual)}")
    guesses = {}
    for entrants in (100, 1000):
        with in_another_process(_play, port, entrants) as pipe:
            await asyncio.to_thread(pipe.recv)
            await asyncio.sleep(WARM_UP_SECONDS)
            began, busy, beside = time.monotonic(), stack.processor_seconds(), []
            while time.monotonic() - began < MEASURED_SECONDS:
                beside += await guess_delays(port, 1)
            spent = {name: now - busy[name] for name, now in stack.processor_seconds().items()}
            pipe.send(began)
            guesses[entrants], ages, megabytes = await asyncio.to_thread(pipe.recv)
        shares = (f"{name} {seconds / (time.monotonic() - began):.0%}" for name, seconds in spent.items())
        print(f"among {entrants}:")
        print(f"  a guess: {summary(guesses[entrants])}")
        print(f"  from a guess's reply to its frame: {summary(ages)}")
        ratio = median(beside) / median(usual)
        print(f"  a guess in a room: {summary(beside)}; {ratio:.2f} times its usual p50")
        print(f"  frames: {megabytes:.1f} MB a second; share of a core: {', '.join(shares)}")
    print(
        f"a guess among 1000 takes {median(guesses[1000]) / median(guesses[100]):.2f} times its p50 among 100"
    )


class Entrant:
    """Guesses by REST on a connection of its own, and holds a socket, as the web client does."""

    def __init__(self, port, path, token, contest, is_watched):
        self.http, self.path, self.token, self.contest = Http(port), path, token, contest
        self.is_watched = is_watched
        self.replies = []  # When each came, and its delay in milliseconds.
        self.frames = []  # When each came, its size, and how many of this entrant's guesses it had.

    async def listen(self, welcomed):
        url = f"ws://127.0.0.1:{self.http.port}/ws/v1{self.path}"
        async with connect(url, proxy=None, compression=None, ping_interval=None, open_timeout=60) as socket:
            await socket.send(orjson.dumps({"type": "hello", "token": self.token}), text=True)
            assert orjson.loads(await socket.recv())["type"] == "welcome"
            welcomed.set()
            with suppress(ConnectionClosed):
                while text := await socket.recv(decode=False):
                    if text.endswith(b'"ping"}'):
                        pong = {"type": "pong", "nonce": orjson.loads(text)["nonce"]}
                        await socket.send(orjson.dumps(pong), text=True)
                    else:
                        boards = orjson.loads(text)["contest"]["boards"] if self.is_watched else ()
                        self.frames.append(
                            (time.monotonic(), len(text), sum(len(b["guesses"]) for b in boards))
                        )

    async def play(self, offset):
        await asyncio.sleep(offset)
        while step := next_guess(self.contest):
            sent = time.monotonic()
            self.contest = (await self.http.api("POST", f"{self.path}/guess", self.token, **step))["contest"]
            self.replies.append((time.monotonic(), 1000 * (time.monotonic() - sent)))
            await asyncio.sleep(sent + SECONDS_BETWEEN_GUESSES - time.monotonic())

    def ages(self, since, until):
        """A frame's boards and standings come from one read, so this is how old its standings can be."""
        counts = [count for *_, count in self.frames]
        for number, (replied, _) in enumerate(self.replies, start=1):
            if since <= replied <= until:
                yield 1000 * (self.frames[bisect_left(counts, number)][0] - replied)


async def _play(pipe, port, count):
    host, chance, entrants, tasks = Http(port), Random(1), [], []
    host_token = await host.new_token()
    path = f"/contests/{(await host.api('POST', '/contests', host_token, boards=10, start=True))['code']}"

    async def enter(places):
        http = Http(port)
        for place in places:
            token, is_watched = await http.new_token(), place % (count // _WATCHED_CLOSELY) == 0
            entrants.append(
                each := Entrant(port, path, token, await http.api("POST", f"{path}/join", token), is_watched)
            )
            tasks.append(asyncio.create_task(each.listen(welcomed := asyncio.Event())))
            await welcomed.wait()

    await asyncio.gather(*(enter(range(first, count, _OPENERS)) for first in range(_OPENERS)))
    tasks += [asyncio.create_task(each.play(chance.uniform(0, SECONDS_BETWEEN_GUESSES))) for each in entrants]
    gc.disable()
    pipe.send("playing")
    since, until = await asyncio.to_thread(pipe.recv), time.monotonic()
    await asyncio.sleep(5)  # For the frames of the last guesses.
    assert not [task for task in tasks if task.done()]
    delays = [delay for each in entrants for at, delay in each.replies if since <= at <= until]
    ages = [age for each in entrants if each.is_watched for age in each.ages(since, until)]
    sent = sum(size for each in entrants for at, size, _ in each.frames if since <= at <= until)
    pipe.send((delays, ages, sent / (until - since) / 1e6))
    await asyncio.sleep(60)  # Until it is ended.
