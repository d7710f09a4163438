"""Plays solo stages to a chosen score, by looking at the secret in the database."""

from games.solo.models import Run
from tests.support.rows import all_codes


def secret_of(run):
    return Run.objects.get(id=run["id"]).load().current.secret


def next_guess(run, pegs):
    return {"stage": run["stage"], "number": len(run["stages"][-1]["guesses"]) + 1, "pegs": pegs}


def guess(player, run, pegs):
    return player.post(f"/runs/{run['id']}/guess", **next_guess(run, pegs))["run"]


def miss(player, run, times=1):
    hint, secret = run["stages"][-1]["hint"], secret_of(run)
    allowed = (
        code for code in all_codes(run["rules"]) if not hint or code[hint["hole"] - 1] == hint["color"]
    )
    wrong = next(code for code in allowed if code != secret)
    for _ in range(times):
        run = guess(player, run, wrong)
    return run


def crack(player, run, on_guess=1):
    return guess(player, miss(player, run, on_guess - 1), secret_of(run))
