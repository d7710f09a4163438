"""A client's view of a room, rebuilt from its events with none of the server's code."""

_AS_SENT = ("seq", "owed", "settings", "edition", "verdict", "dispute", "rematch")
GAME_FIELDS = ("id", "status", "boards", "faults", *_AS_SENT)
_GUESS = ("number", "pegs", "black", "white", "elapsed_ms", "credit_ms")
_NEW_BOARD = {"status": "waiting", "guesses": [], "cracked": False, "clock_ms": 0}
_UNKNOWN = dict.fromkeys(("opens_at", "fingerprint", "secret", "salt"))
_STATUS = {
    "game.started": "playing",
    "play.ended": "revealing",
    "game.finished": "finished",
    "room.closed": "closed",
}
_BOARD_STATUS = {"board.locked": "locked", "board.opened": "open", "board.ended": "ended"}


def replay(events):
    room = {"status": "lobby", "edition": 3, "boards": [], "faults": [], "verdict": None, "dispute": None}
    room |= {"id": events[0]["room"], "rematch": {"offered": [], "code": None}}
    for event in events:
        room |= {k: event[k] for k in ("players", *_AS_SENT) if k in event}
        room["status"] = _STATUS.get(event["type"], room["status"])
        if event["type"] == "game.started":
            room["boards"] = [plan | _NEW_BOARD | _UNKNOWN for plan in event["boards"]]
        if event["type"] == "fault.found":
            room["faults"].append(event["fault"])
        if "board" in event:
            board = room["boards"][event["board"] - 1]
            board |= {key: event[key] for key in (*_UNKNOWN, "cracked", "clock_ms") if key in event}
            board["status"] = _BOARD_STATUS.get(event["type"], board["status"])
            if event["type"].startswith("guess."):
                board["guesses"] = [*board["guesses"][: event["number"] - 1], {k: event[k] for k in _GUESS}]
                board["clock_ms"] = event.get(
                    "clock_ms", board["clock_ms"] + event["elapsed_ms"] - event["credit_ms"]
                )
    return room


def game_part(room):
    seats = {
        seat: held and {k: v for k, v in held.items() if k != "online"}
        for seat, held in room["players"].items()
    }
    return {field: room[field] for field in GAME_FIELDS} | {"players": seats}
