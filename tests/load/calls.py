"""The server's processor time for each REST call, sent one at a time."""

from collections import Counter

from tests.load.client import PEGS, Http
from tests.support.rows import all_codes

CALLS = 400
_RACE = {"rules": "advanced", "countdown_seconds": 0}


async def measure(stack):
    await _play(stack, CALLS // 4)  # To warm up.
    for name, seconds in (await _play(stack, CALLS)).items():
        print(f"{name}: {1000 * seconds / CALLS:.2f} ms")


async def _play(stack, calls):
    http, spent = Http(stack.server.port), Counter()

    async def timed(name, requests):
        before = stack.processor_seconds()["server"]
        replies = [await http.api(method, path, token, **body) for method, path, token, body in requests]
        spent[name] = stack.processor_seconds()["server"] - before
        return replies

    hosts = [
        player["token"] for player in await timed("POST /players", [("POST", "/players", None, {})] * calls)
    ]
    guests = [*hosts[1:], hosts[0]]
    await timed("GET /rules", [("GET", "/rules", None, {})] * calls)
    await timed("GET /me", [("GET", "/me", token, {}) for token in hosts])
    runs = await timed("start a run", [("POST", "/runs", token, {"rules": "advanced"}) for token in hosts])
    guess = {"stage": 1, "number": 1, "pegs": all_codes("advanced")[0]}
    owned = zip(runs, hosts, strict=True)
    await timed("a solo guess", [("POST", f"/runs/{run['id']}/guess", token, guess) for run, token in owned])
    rooms = await timed("create a room", [("POST", "/rooms", token, _RACE) for token in hosts])
    for name, method, command, tokens, body in (
        ("join", "POST", "/join", guests, {}),
        ("start", "POST", "/start", hosts, {}),
        ("GET /rooms/{code}", "GET", "", hosts, {}),
        ("a guess in a room", "POST", "/guess", hosts, {"board": 1, "number": 1, "pegs": PEGS}),
        ("resign", "POST", "/resign", hosts, {}),
    ):
        seated = zip(rooms, tokens, strict=True)
        await timed(
            name, [(method, f"/rooms/{room['code']}{command}", token, body) for room, token in seated]
        )
    return spent
