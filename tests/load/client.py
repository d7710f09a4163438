"""A lean client, since it shares the processor with what it measures."""

import asyncio
import multiprocessing
import resource
import time
from contextlib import contextmanager, suppress
from statistics import median, quantiles
from uuid import uuid4

import orjson
import uvloop
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.rows import all_codes

GUESSES_PER_RACE = 22
# Legal under `advanced` rules, where it cracks a board once in 2,401 tries.
PEGS = all_codes("advanced")[0]


class Http:
    """One kept-alive connection."""

    def __init__(self, port):
        self.port = port
        self._streams = None

    async def fetch(self, method, path, body=b"", headers=""):
        reader, writer = self._streams = self._streams or await asyncio.open_connection(
            "127.0.0.1", self.port
        )
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
        writer.write(head.encode() + body)
        reply_head = (await reader.readuntil(b"\r\n\r\n")).lower()
        content = await reader.readexactly(int(reply_head.split(b"content-length:")[1].split()[0]))
        assert reply_head.startswith(b"http/1.1 2"), (path, reply_head, content[:500])
        return content

    async def api(self, method, path, token=None, **body):
        headers = f"Authorization: Bearer {token}\r\n" if token else ""
        if method == "POST" and path in ("/runs", "/rooms"):
            headers += f"Idempotency-Key: {uuid4()}\r\n"  # As the JavaScript module does.
        return orjson.loads(await self.fetch(method, f"/api/v1{path}", orjson.dumps(body), headers))

    async def new_token(self):
        return (await self.api("POST", "/players"))["token"]


class Socket:
    """Asks for snapshots and answers pings, as the web client does, and notes when each guess arrives."""

    @classmethod
    async def open(cls, port, code, token, after=None):
        self = cls()
        url = f"ws://127.0.0.1:{port}/ws/v1/rooms/{code}"
        self.connection = await connect(
            url, proxy=None, compression=None, ping_interval=None, open_timeout=60
        )
        self.answers, self._replies = asyncio.Queue(), asyncio.Queue()
        settled = asyncio.get_running_loop().create_future()
        self.reader = asyncio.create_task(self._read(settled))
        await self.send(type="hello", token=token, snapshots=True, after=after)
        await asyncio.wait([settled, self.reader], timeout=60, return_when=asyncio.FIRST_COMPLETED)
        if not settled.done():
            raise ConnectionError("The socket was not let in.") from self.reader.exception()
        return self

    async def send(self, **frame):
        await self.connection.send(orjson.dumps(frame), text=True)

    async def command(self, name, **body):
        """Gives the reply. It sends the command again after a 503, as a client should."""
        while True:
            await self.send(type=name, id="again", **body)
            if (reply := await self._replies.get())["type"] == "ack" or reply["status"] != 503:
                return reply
            await asyncio.sleep(reply["retry_after"])

    async def _read(self, settled):
        pings, answer = 0, None
        with suppress(ConnectionClosed):
            async for text in self.connection:
                frame = orjson.loads(text)
                if frame.get("id") == "again":
                    self._replies.put_nowait(frame)
                    continue
                assert frame["type"] != "error" or (frame["id"], frame["status"]) == (None, 503), frame
                if frame["type"] in ("welcome", "room"):
                    self.seq = frame["room"]["seq"]
                if frame["type"] == "guess.answered":
                    answer = frame
                elif frame["type"] == "room" and answer:
                    self.answers.put_nowait((time.perf_counter(), answer))
                    answer = None
                elif frame["type"] == "ping":
                    await self.send(type="pong", nonce=frame["nonce"])
                    if (pings := pings + 1) == 5:
                        settled.set_result(None)


class Race:
    @classmethod
    async def start(cls, http):
        self = cls()
        self.http, self.tokens = http, [await http.new_token(), await http.new_token()]
        settings = {"rules": "advanced", "guess_limit": 12, "countdown_seconds": 0, "turn_seconds": 3600}
        self.code = (await http.api("POST", "/rooms", self.tokens[0], **settings))["code"]
        await http.api("POST", f"/rooms/{self.code}/join", self.tokens[1])
        await http.api("POST", f"/rooms/{self.code}/start", self.tokens[0])
        self.sockets = [await Socket.open(http.port, self.code, token) for token in self.tokens]
        return self

    async def play(self, route="socket", pause=0):
        """The milliseconds from sending each guess to its snapshot on the opponent's socket."""
        delays, self.sent_at = [], []
        for turn in range(GUESSES_PER_RACE):
            await asyncio.sleep(pause)
            seat = turn % 2
            guess = {"board": seat + 1, "number": turn // 2 + 1, "pegs": PEGS}
            self.sent_at.append(sent := time.perf_counter())
            if route == "socket":
                await self.sockets[seat].send(type="guess", id=turn, **guess)
            else:
                await self.http.api("POST", f"/rooms/{self.code}/guess", self.tokens[seat], **guess)
            async with asyncio.timeout(30):
                heard = [await socket.answers.get() for socket in self.sockets]
            arrived, event = heard[1 - seat]
            delays.append(1000 * (arrived - sent))
            if event["black"] == 4:
                break
        return delays

    async def close(self):
        for socket in self.sockets:
            socket.reader.cancel()
            await socket.connection.close()


def summary(delays):
    p99 = quantiles(delays, n=100, method="inclusive")[-1]
    return f"p50 {median(delays):.1f} ms, p99 {p99:.1f} ms, worst {max(delays):.1f} ms, of {len(delays)}"


def allow_many_sockets():
    """Raises this process's limit on open files as far as it goes, and gives that."""
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, ceiling))
    return ceiling


@contextmanager
def in_another_process(work, *arguments):
    """Runs `work(pipe, *arguments)` where its pings and garbage cannot delay the client being timed."""
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    process = context.Process(target=_run, args=(work, far_end, *arguments), daemon=True)
    process.start()
    far_end.close()
    try:
        yield pipe
    finally:
        process.kill()


def _run(work, *arguments):
    allow_many_sockets()
    uvloop.run(work(*arguments))
