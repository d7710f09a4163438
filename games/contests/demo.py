"""The contest that `mastermind demo` plays."""

from collections.abc import Iterator
from uuid import UUID

from django.db import transaction

from core import clock
from core.demo import Sample
from core.digests import digest_id
from games.contests import store
from games.contests.actions import ending, entering, hosting
from games.contests.actions.changes import locked_contest
from games.contests.models import Contest, Entry
from mastermind.instants import SECOND
from mastermind.rule_sets import RULE_SETS
from players.actions.players import create_player

_DESCRIPTION = "A class's contest, finished"
_PLAN = hosting.Plan("Demo Class 7B", "distinct", boards=3, guess_limit=10, seconds=1200, start=True)
# Each pupil's name, the boards that they get through, and their seconds for a guess.
_PUPILS = (("Demo Finch", 3, 14), ("Demo Newt", 3, 23), ("Demo Vole", 3, 31), ("Demo Sloth", 2, 55))


def play_samples() -> Iterator[Sample]:
    key = digest_id("demo", _DESCRIPTION)
    earlier = Contest.objects.filter(idempotency_key=key).first()
    yield Sample(earlier.code if earlier else _play(key), _DESCRIPTION, is_new=not earlier)


# One transaction, so that a running server's timer never sees the contest while its end lies in the past.
@transaction.atomic
def _play(key: UUID) -> str:
    code = hosting.open_contest(create_player("Demo Teacher")[0].id, _PLAN, key)
    starts_at = clock.now() - _PLAN.seconds * SECOND
    for name, boards, pace in _PUPILS:
        entering.join(code, player_id := create_player(name)[0].id)
        _crack(Entry.objects.get(player=player_id), boards, starts_at, pace * SECOND)
    with locked_contest(code) as contest:
        contest.starts_at, contest.ends_at = starts_at, clock.now()
        ending.finish(contest)
    return code


def _crack(entry: Entry, boards: int, at: int, pace: int) -> None:
    series = entry.load()
    while (done := series.played_out) < boards:
        clues, at = series.boards[done].clues, at + pace
        pegs = RULE_SETS[_PLAN.rules].codes.fitting(clues).draw(clock.CHANCE)
        series = series.guess(done + 1, len(clues) + 1, pegs, at, lambda _: ())
    store.swap(entry.contest_id, entry.player_id, entry.revision, series)
