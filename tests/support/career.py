"""A long history, made by copying a few games that were really played."""

from tests.support.clients import started_game
from tests.support.games import play_out
from tests.support.rows import fitting_guess


def play_originals(player, rival):
    """A game in each seat, a lobby, and a run that is over."""
    play_out(started_game(player, rival), player, rival)
    play_out(started_game(rival, player), rival, player)
    player.post("/rooms")
    run = player.post("/runs")
    while run["status"] == "playing" and run["stage"] < 4:
        guesses = run["stages"][-1]["guesses"]
        guess = {
            "stage": run["stage"],
            "number": len(guesses) + 1,
            "pegs": fitting_guess(run["rules"], guesses),
        }
        player.post(f"/runs/{run['id']}/guess", **guess)
        run = player.get(f"/runs/{run['id']}")
    player.post("/runs")


def give_career(server, player, rival, games, lobbies):
    play_originals(player, rival)
    call(server, f"copy_originals({player.id!r}, {games}, {lobbies})")


def rows_left(server, player):
    return int(call(server, f"print(sum(rows_of({player.id!r}).values()))"))


def call(server, statement):
    """Runs a function of `career_rows` on a server's database."""
    return server.manage("shell", "-v0", "-c", f"from tests.support.career_rows import *; {statement}")
