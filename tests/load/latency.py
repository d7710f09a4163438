"""From a guess being sent to its snapshot on the opponent's socket."""

import asyncio
import time
from itertools import product
from random import Random

from tqdm import trange

from mastermind.rule_sets import RULE_SETS
from mastermind.solver.bots import LEVELS
from tests.load.client import Http, Race, Socket, in_another_process, summary
from tests.support.games import owed_command
from tests.support.rows import all_codes

LIGHT_LOAD_PAUSE = 0.02
SPECTATORS = 300
BOT_GAME_SECONDS = 15


async def guess_delays(port, races, route="socket", pause=LIGHT_LOAD_PAUSE):
    http, delays = Http(port), []
    for _ in trange(races, desc=f"races by {route}", leave=False, disable=None):
        race = await Race.start(http)
        delays += await race.play(route, pause)
        await race.close()
    return delays


async def at_light_load(stack):
    await guess_delays(stack.server.port, 5)
    for route in ("socket", "REST"):
        print(f"by {route}: {summary(await guess_delays(stack.server.port, 25, route))}")


async def before_spectators(stack):
    port, heard_by_opponent, heard_by_all = stack.server.port, [], []
    await guess_delays(port, 5)
    print(f"with no spectator: {summary(await guess_delays(port, 10, pause=0.1))}")
    with in_another_process(_spectate, port) as pipe:
        for _ in trange(10, desc="watched races", leave=False, disable=None):
            race = await Race.start(Http(port))
            pipe.send(race.code)
            await asyncio.to_thread(pipe.recv)
            before = stack.processor_seconds()["server"]
            heard_by_opponent += (delays := await race.play(pause=0.1))
            costs = 1000 * (stack.processor_seconds()["server"] - before) / len(delays)
            pipe.send(len(delays))
            last = await asyncio.to_thread(pipe.recv)
            heard_by_all += [1000 * (heard - sent) for sent, heard in zip(race.sent_at, last, strict=True)]
            await race.close()
    print(f"with {SPECTATORS}, to the opponent: {summary(heard_by_opponent)}")
    print(f"with {SPECTATORS}, to the last of them: {summary(heard_by_all)}")
    print(f"the server's processor time for a guess in the last race: {costs:.1f} ms")


async def _spectate(pipe, port):
    http = Http(port)
    tokens = [await http.new_token() for _ in range(SPECTATORS)]
    while True:
        code = await asyncio.to_thread(pipe.recv)
        sockets = [await Socket.open(port, code, token) for token in tokens]
        pipe.send("seated")
        guesses = await asyncio.to_thread(pipe.recv)
        pipe.send([max([(await socket.answers.get())[0] for socket in sockets]) for _ in range(guesses)])
        await asyncio.gather(*(socket.connection.close() for socket in sockets))


async def beside_reviews(stack):
    stack.restart_server(MASTERMIND_RATE_LIMITS="off")  # One player asks for all the reviews.
    port = stack.server.port
    await guess_delays(port, 5)
    print(f"guesses alone: {summary(await guess_delays(port, 25))}")
    stages = await _lost_stages(Http(port), 60 * len(RULE_SETS))
    timings = {rules: [] for rules in RULE_SETS}
    reviewing = asyncio.create_task(_review_each(Http(port), stages, timings))
    delays = []
    while not reviewing.done():
        delays += await guess_delays(port, 1)
    await reviewing
    print(f"guesses while reviews run back to back: {summary(delays)}")
    for rules, milliseconds in timings.items():
        print(f"a first request for a review under {rules}: {summary(milliseconds)}")


async def beside_bots(stack):
    """A race at full speed, beside a process's first bots and audits under each rule set."""
    stack.restart_server(MASTERMIND_RATE_LIMITS="off")
    port = stack.server.port
    await guess_delays(port, 20, pause=0)
    for name, work in (
        ("alone", asyncio.sleep(BOT_GAME_SECONDS * 2)),
        ("beside bots and audits", _bot_games(port)),
    ):
        other, delays = asyncio.create_task(work), []
        while not other.done():
            delays += await guess_delays(port, 1, pause=0)
        await other
        print(f"guesses {name}: {summary(delays)}; {sum(delay > 20 for delay in delays)} over 20 ms")


async def _bot_games(port):
    async def staggered(place, rules, level):
        await asyncio.sleep(place * BOT_GAME_SECONDS / len(games))
        await _answer_a_bot(Http(port), rules, level)

    games = list(product(RULE_SETS, LEVELS))
    await asyncio.gather(*(staggered(place, *game) for place, game in enumerate(games)))


async def _answer_a_bot(http, rules, level):
    """Keeps a code on the device, so that each answer is audited, for a bot's first three guesses."""
    token = await http.new_token()
    room = await http.api("POST", "/rooms", token, mode="match", keeper="device", rules=rules)
    path = f"/rooms/{room['code']}"
    await http.api("POST", f"{path}/bot", token, level=level)
    room = await http.api("POST", f"{path}/start", token)
    while (owed := room["owed"][0])["step"] != "reveal" and (owed["number"] or 0) <= 3:
        if owed["seat"] == "host":
            room = await http.api("POST", f"{path}/{owed['step']}", token, **owed_command(room, owed))
        else:
            await asyncio.sleep(0.5)
            room = await http.api("GET", path, token)


async def _lost_stages(http, count):
    """Stages of random guesses, which leave the solver large positions."""
    chance, token, stages = Random(1), await http.new_token(), []
    for turn in trange(count, desc="stages to review", leave=False, disable=None):
        rules = list(RULE_SETS)[turn % len(RULE_SETS)]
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
