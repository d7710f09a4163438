"""Plays room games through the public API, doing whatever each seat owes."""

from mastermind.fingerprint import fingerprint
from mastermind.pegs import score
from mastermind.rule_sets import RULE_SETS
from tests.support.rows import SALT, fitting_guess, row

CODE = row("PBGO")


def owed_command(room, owed):
    """An honest player's command for a step. Every code that they make is CODE, cut or filled to size."""
    board, body = room["boards"][owed["board"] - 1], {"board": owed["board"]}
    code = (*CODE, "brown")[: RULE_SETS[room["settings"]["rules"]].holes]
    if owed["step"] == "lock":
        locked = fingerprint(room["id"], owed["board"], code, SALT)
        return body | ({"fingerprint": locked} if room["settings"]["keeper"] == "device" else {"pegs": code})
    if owed["step"] == "reveal":
        return body | {"pegs": code, "salt": SALT}
    body["number"] = owed["number"]
    if owed["step"] == "guess":
        return body | {"pegs": fitting_guess(room["settings"]["rules"], board["guesses"])}
    answer = score(code, tuple(board["guesses"][-1]["pegs"]))
    return body | {"black": answer.black, "white": answer.white}


def play_out(room, host, guest):
    while room["owed"]:
        owed = room["owed"][0]
        room = (host if owed["seat"] == "host" else guest).do(room, owed["step"], **owed_command(room, owed))
    return room
