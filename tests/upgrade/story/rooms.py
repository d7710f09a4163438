"""Ada's rooms: finished, with a rematch on offer, and under way."""

import json

from tests.support.clients import Socket, ok, started_game
from tests.support.games import CODE, owed_command
from tests.support.rows import other_than
from tests.support.services import wait_until
from tests.upgrade.story.cast import RETRY_KEY

_COMPLAINT = "Every guess was perfect; it's 100% a solver."
_LONG_TURN = 86_400


def finish_games(story):
    ada, bo, rooms = story.ada, story.bo, story.rooms
    rooms["server race"] = _play(story, started_game(ada, bo))
    story.lasting.append(("ada", f"/rooms/{rooms['server race']['code']}/boards/1/review"))
    rooms["device match"] = _play(story, started_game(ada, bo, mode="match", keeper="device"))
    rooms["timed out"] = started_game(ada, bo, mode="match", turn_seconds=5)
    story.notes["complaint"] = _COMPLAINT
    for name in ("disputed", "ruled"):
        rooms[name] = ada.do(ada.do(started_game(ada, bo), "resign"), "dispute", reason=_COMPLAINT)

    lie = _play(story, started_game(ada, bo, keeper="device"), until="answer")
    bo.do(lie, "answer", board=1, number=1, black=0, white=0)
    rooms["lie"] = _play(story, ada.see(lie))
    assert rooms["lie"]["verdict"]["reason"] == "cheating"

    rooms["deserted"] = started_game(ada, story.players["deleted"])
    wait_until(lambda: ada.see(rooms["timed out"])["verdict"])


def offer_rematches(story):
    ada = story.ada
    ada.do(story.rooms["server race"], "rematch")
    rivals = {
        "long offer": story.bo,
        "long offer to a rival": story.enter("rival"),
        "long offer to a pest": story.enter("pest"),
        "long offer to the deleted": story.players["deleted"],
    }
    for name, rival in rivals.items():
        room = ada.do(started_game(ada, rival, turn_seconds=_LONG_TURN), "resign")
        story.rooms[name] = ada.do(room, "rematch")


def leave_games_under_way(story):
    ada, bo, rooms = story.ada, story.bo, story.rooms
    rooms["lobby"] = ok(ada.request("POST", "/rooms", headers=RETRY_KEY, json={"countdown_seconds": 0}))
    rooms["live server race"] = _play(story, started_game(ada, bo), until="guess", number=2)
    rooms["live server match"] = _play(story, started_game(ada, bo, mode="match"), until="guess", number=2)
    match = started_game(ada, bo, mode="match", keeper="device", rules="advanced")
    rooms["live device match"] = _play(story, match, until="answer", board=2)

    # Ada has cracked her code in two guesses, and Bo can match that with his next.
    level = _play(story, started_game(ada, bo, turn_seconds=_LONG_TURN), until="guess", board=2, number=2)
    assert [len(board["guesses"]) for board in level["boards"]] == [2, 1]
    rooms["level race"], story.notes["levelling_guess"] = level, story.site.kept_codes(level)[2]

    # A code that was handed over early is stored with no event.
    race = _play(story, started_game(ada, bo, keeper="device"), until="guess")
    rooms["live device race"] = bo.do(race, "reveal", **owed_command(race, {"step": "reveal", "board": 1}))

    # Ada cracks the bot's code with her second guess, and leaves its first guess unanswered.
    bot = ada.do(ada.post("/rooms", keeper="device", countdown_seconds=0), "bot", level="medium")
    bot = ada.do(bot, "start")
    ada.do(bot, "lock", **owed_command(bot, {"step": "lock", "board": 2}))
    for _ in range(2):
        room = wait_until(lambda: _if_owed(ada.see(bot), "guess"))
        room = _step(story, room, room["owed"][0])
    assert room["boards"][0]["cracked"]
    rooms["live bot race"] = wait_until(lambda: _if_owed(ada.see(bot), "answer"))

    _measure_round_trip(story, rooms["live server race"])
    rooms["live reveal"] = _play(story, started_game(ada, bo, keeper="device"), until="reveal")


def _measure_round_trip(story, room):
    with Socket(story.site.url, f"/ws/v1/rooms/{room['code']}") as socket:
        socket.send({"type": "hello", "token": story.ada.token})
        # Read directly, since `receive` would hold the release's frames to today's schema.
        ping = next(frame for frame in map(json.loads, socket.connection) if frame["type"] == "ping")
        socket.send({"type": "pong", "nonce": ping["nonce"]})
        wait_until(lambda: story.site.rows("SELECT 1 FROM rooms_roundtrips"))


def _if_owed(room, step):
    return any((owed["seat"], owed["step"]) == ("host", step) for owed in room["owed"]) and room


def _play(story, room, until=None, **place):
    """Ada and Bo play on, to the end or until such a step is next."""
    while room["owed"] and not ({"step": until} | place).items() <= room["owed"][0].items():
        room = _step(story, room, room["owed"][0])
    return room


def _step(story, room, owed):
    """A breaker misses once and then cracks the code, which keeps the sample small."""
    body = owed_command(room, owed)
    if owed["step"] == "guess":
        secret = story.site.kept_codes(room).get(owed["board"], CODE)
        body["pegs"] = other_than(secret) if owed["number"] == 1 else secret
    return (story.ada if owed["seat"] == "host" else story.bo).do(room, owed["step"], **body)
