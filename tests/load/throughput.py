"""Stored guesses a second with many races at once, and where the processor's time goes."""

import asyncio
import time
from collections import Counter
from contextlib import closing
from statistics import median

from tqdm import trange

from tests.load.client import Http, Race
from tests.support.services import PgBouncer

RACES = 50
ROUNDS = 7


async def measure(stack):
    http, rates, spent, total = Http(stack.server.port), [], Counter(), 0
    for round_number in trange(ROUNDS + 1, desc="rounds", leave=False, disable=None):
        races = [await Race.start(http) for _ in range(RACES)]
        await asyncio.sleep(0.3)
        before, started = stack.processor_seconds(), time.perf_counter()
        guesses = sum(map(len, await asyncio.gather(*(race.play() for race in races))))
        if round_number:  # The first only warms up.
            rates.append(guesses / (time.perf_counter() - started))
            spent.update(
                {name: seconds - before[name] for name, seconds in stack.processor_seconds().items()}
            )
            total += guesses
        await asyncio.gather(*(race.close() for race in races))
    print(f"{RACES} races: median {median(rates):.0f} guesses/s, from {min(rates):.0f} to {max(rates):.0f}")
    print("processor ms a guess:", ", ".join(f"{name} {1000 * s / total:.2f}" for name, s in spent.items()))


async def behind_a_pooler(stack):
    with closing(PgBouncer(stack.postgres, server_round_robin=0)) as pooler:
        stack.restart_server(DATABASE_URL=pooler.url(stack.postgres.url()))
        await measure(stack)
