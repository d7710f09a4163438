"""What 20,000 idle lobby sockets cost, each with its own player and room."""

import asyncio
import gc
import time

from tqdm import tqdm

from tests.load.client import Http, Socket, allow_many_sockets, in_another_process, summary
from tests.load.latency import guess_delays

SOCKETS = 20_000
_OTHER_FILES = 120
_OPENERS = 8
_RACES = 120  # About a minute, so that every socket is pinged twice meanwhile.


async def measure(stack):
    count = min(SOCKETS, allow_many_sockets() - _OTHER_FILES) // _OPENERS * _OPENERS
    await guess_delays(stack.server.port, 5)
    before, started = stack.server_memory(), time.monotonic()
    with in_another_process(_hold, stack.server.port, count) as pipe:
        pipe.recv()
        print(f"new players with a room and a socket: {count / (time.monotonic() - started):.0f} a second")
        busy, started = stack.processor_seconds(), time.monotonic()
        await asyncio.sleep(25)
        spent = {name: seconds - busy[name] for name, seconds in stack.processor_seconds().items()}
        shares = (f"{name} {seconds / (time.monotonic() - started):.0%}" for name, seconds in spent.items())
        print("share of a core while idle:", ", ".join(shares))
        print(f"guesses meanwhile: {summary(await guess_delays(stack.server.port, _RACES))}")
        print(f"memory: {(stack.server_memory() - before) / count / 1000:.1f} KB a socket")
        pipe.send("count")
        print(f"still open: {pipe.recv()} of {count}")


async def _hold(pipe, port, count):
    sockets = []

    async def open_share(progress):
        http = Http(port)
        for _ in range(count // _OPENERS):
            token = await http.new_token()
            sockets.append(await Socket.open(port, (await http.api("POST", "/rooms", token))["code"], token))
            progress.update()

    with tqdm(total=count, desc="sockets", leave=False, disable=None) as progress:
        await asyncio.gather(*(open_share(progress) for _ in range(_OPENERS)))
    gc.disable()  # After a collection, all the pongs that had waited for it would come at once.
    pipe.send("open")
    await asyncio.to_thread(pipe.recv)
    pipe.send(sum(not socket.reader.done() for socket in sockets))
