"""Four days of dailies. Ada has a streak, and the players who are later banned and deleted take part."""

from mastermind.daily import LIMIT
from tests.support.rows import other_than, row

FAILS, LEAVES = "fails", "leaves"
# For each day, the guess with which each player cracks the code, or what they do instead.
_EARLIER_DAYS = [
    {"ada": 2},
    {"ada": 3, "bo": LEAVES, "banned": LEAVES},
    {"ada": 2, "bo": FAILS, "banned": 2, "deleted": FAILS},
]
_LAST_DAY = {"ada": LEAVES, "bo": 3, "banned": 2, "deleted": 3}


def play_earlier_day(story, day):
    _play(story, _EARLIER_DAYS[day])


def play_last_day(story):
    story.notes["daily_code"] = _play(story, _LAST_DAY)


def _play(story, plans):
    date = story.ada.get("/daily")["date"]

    def guess(player, number, pegs):
        return player.post(f"/daily/{date}/guess", number=number, pegs=pegs)

    # The day's first guess draws the code.
    for role in plans:
        assert not guess(story.players[role], 1, row("RRRR"))["cracked"], "One chance in 1,296: try again."
    ((secret,),) = story.site.rows(f"SELECT secret FROM games_dailycode WHERE date = '{date}'")
    code = secret.split(",")
    for role, plan in plans.items():
        for number in range(2, {LEAVES: 1, FAILS: LIMIT}.get(plan, plan) + 1):
            guess(story.players[role], number, code if number == plan else other_than(code))
    story.changing += [(role, f"/daily/{date}") for role in ("ada", "bo") if role in plans]
    return code
