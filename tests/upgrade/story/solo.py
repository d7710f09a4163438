"""Runs that are won, lost, abandoned and under way."""

from mastermind.solo import STAGE_LIMITS
from tests.support.clients import ok
from tests.support.rows import other_than
from tests.upgrade.story.cast import RETRY_KEY


def play(story):
    ada, bo, runs = story.ada, story.bo, {}
    runs["won"] = "ada", _crack(story, ada, ada.post("/runs", rules="classic"), stages=10)
    runs["abandoned"] = "bo", _crack(story, bo, bo.post("/runs", rules="classic"), stages=1)
    lost = bo.post("/runs", rules="advanced")
    while lost["status"] == "playing":
        lost = _miss(story, bo, lost)
    runs["lost"] = "bo", lost
    for player in (story.players["banned"], story.players["deleted"]):
        _crack(story, player, player.post("/runs", rules="classic"), stages=2)
    live = ok(ada.request("POST", "/runs", headers=RETRY_KEY))
    live = _crack(story, ada, _miss(story, ada, live), stages=1)
    _miss(story, ada, live)
    ada.post(f"/runs/{live['id']}/hint", stage=2)
    runs["live"] = "ada", live
    runs["won with hints"] = "hinted", _win_with_late_hints(story, story.enter("hinted"))

    story.notes["runs"] = {name: run["id"] for name, (_, run) in runs.items()}
    story.notes["secrets"] = {name: _secret_of(story, run) for name, (_, run) in runs.items()}
    story.lasting += [(role, f"/runs/{run['id']}") for role, run in runs.values()]
    story.lasting += [("bo", "/runs"), ("ada", f"/runs/{live['id']}/stages/1/review")]
    story.lasting += [("hinted", f"/runs/{runs['won with hints'][1]['id']}/stages/10/review")]
    for period in ("all", "week", "day"):
        story.lasting.append(("ada", f"/leaderboards/classic?period={period}"))
        story.changing.append(("hinted", f"/leaderboards/advanced?period={period}"))


def _win_with_late_hints(story, player):
    """Stages 9 and 10 each earn less than their hint costs, so the highest total is that of stage 8."""
    run = _crack(story, player, player.post("/runs", rules="advanced"), stages=8)
    for limit in STAGE_LIMITS[8:]:
        for _ in range(limit - 2):
            run = _miss(story, player, run)
        player.post(f"/runs/{run['id']}/hint", stage=run["stage"])
        run = _crack(story, player, run, stages=1)
    assert run["status"] == "won"
    return run


def _crack(story, player, run, stages):
    for _ in range(stages):
        run = _guess(player, run, _secret_of(story, run))
    return run


def _miss(story, player, run):
    return _guess(player, run, other_than(_secret_of(story, run)))


def _guess(player, run, pegs):
    number = len(run["stages"][-1]["guesses"]) + 1
    return player.post(f"/runs/{run['id']}/guess", stage=run["stage"], number=number, pegs=pegs)["run"]


def _secret_of(story, run):
    return story.site.stored("games_run", run["id"])["stages"][-1]["secret"]
