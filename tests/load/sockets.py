"""What 10,000 idle lobby sockets cost, each with its own player and room."""

import asyncio
import multiprocessing
import resource
import time

from tqdm import tqdm

from tests.load.client import Http, Socket, summary
from tests.load.latency import guess_delays

SOCKETS = 10_000
_OPENERS = 8
_RACES = 120  # About a minute, so that every socket is pinged twice meanwhile.


async def measure(stack):
    await guess_delays(stack.server.port, 5)
    before = stack.server_memory()
    # Another process holds them, so that their pings and garbage do not delay the client being timed.
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    holder = context.Process(target=hold, args=(stack.server.port, far_end), daemon=True)
    holder.start()
    far_end.close()
    try:
        pipe.recv()
        busy, started = stack.processor_seconds(), time.monotonic()
        await asyncio.sleep(25)
        shares = {
            name: (s - busy[name]) / (time.monotonic() - started)
            for name, s in stack.processor_seconds().items()
        }
        delays = await guess_delays(stack.server.port, _RACES)
        print(f"memory: {(stack.server_memory() - before) / SOCKETS / 1000:.1f} KB a socket")
        print(
            "share of a core while idle:", ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
        )
        print(f"guesses meanwhile: {summary(delays)}")
        pipe.send("count")
        print(f"still open: {pipe.recv()} of {SOCKETS}")
    finally:
        holder.kill()


def hold(port, pipe):
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, ceiling))
    asyncio.run(_hold(port, pipe))


async def _hold(port, pipe):
    sockets = []

    async def open_share(progress):
        http = Http(port)
        for _ in range(SOCKETS // _OPENERS):
            token = await http.new_token()
            sockets.append(await Socket.open(port, (await http.api("POST", "/rooms", token))["code"], token))
            progress.update()

    with tqdm(total=SOCKETS, desc="sockets", leave=False) as progress:
        await asyncio.gather(*(open_share(progress) for _ in range(_OPENERS)))
    pipe.send("open")
    await asyncio.to_thread(pipe.recv)
    pipe.send(sum(not socket.reader.done() for socket in sockets))
