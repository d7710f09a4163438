"""From a guess being sent to its event on the opponent's socket."""

import asyncio
import time
from random import Random

from tqdm import trange

from mastermind.pegs import RULE_SETS, all_codes
from tests.load.client import Http, Race, summary

LIGHT_LOAD_PAUSE = 0.02
_NEVER_REACHED = "1000000/minute"


async def guess_delays(port, races, route="socket", pause=LIGHT_LOAD_PAUSE):
    http, delays = Http(port), []
    for _ in trange(races, desc=f"races by {route}", leave=False):
        race = await Race.start(http)
        delays += await race.play(route, pause)
        await race.close()
    return delays


async def at_light_load(stack):
    for limits in ("off", "on"):
        stack.restart_server(MASTERMIND_RATE_LIMITS=limits, MASTERMIND_LIMIT_PLAYERS=_NEVER_REACHED)
        await guess_delays(stack.server.port, 5)
        for route in ("socket", "REST"):
            delays = await guess_delays(stack.server.port, 25, route)
            print(f"by {route}, rate limits {limits}: {summary(delays)}")


async def beside_reviews(stack):
    port = stack.server.port
    await guess_delays(port, 5)
    print(f"guesses alone: {summary(await guess_delays(port, 25))}")
    stages = await _lost_stages(Http(port), 450)
    timings = {rules: [] for rules in RULE_SETS}
    reviewing = asyncio.create_task(_review_each(Http(port), stages, timings))
    delays = []
    while not reviewing.done():
        delays += await guess_delays(port, 1)
    await reviewing
    print(f"guesses while reviews run back to back: {summary(delays)}")
    for rules, milliseconds in timings.items():
        print(f"a first request for a review under {rules}: {summary(milliseconds)}")


async def _lost_stages(http, count):
    """Stages of random guesses, which leave the solver large positions."""
    chance, token, stages = Random(1), await http.new_token(), []
    for turn in trange(count, desc="stages to review", leave=False):
        rules = RULE_SETS[turn % len(RULE_SETS)]
        run = await http.api("POST", "/runs", token, rules=rules)
        while run["status"] == "playing" and run["stage"] == 1:
            guess = {"number": len(run["stages"][0]["guesses"]) + 1, "pegs": chance.choice(all_codes(rules))}
            run = (await http.api("POST", f"/runs/{run['id']}/guess", token, stage=1, **guess))["run"]
        stages.append((rules, f"/runs/{run['id']}/stages/1/review", token))
    return stages


async def _review_each(http, stages, timings):
    for rules, path, token in stages:
        started = time.perf_counter()
        await http.api("GET", path, token)
        timings[rules].append(1000 * (time.perf_counter() - started))
