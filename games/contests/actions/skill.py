"""Works out each entrant's skill once a contest has finished.

Contests take turns, an entrant at a time, so that a class does not wait behind a contest of a thousand.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import cast

from core import clock
from games.contests.actions.changes import announce
from games.contests.models import Contest, Entry
from mastermind.boards import Clues
from mastermind.instants import SECOND
from mastermind.rule_sets import Rules
from mastermind.solver.report import Review

CLAIM_LASTS = 30 * SECOND  # After it, another process may take the contest.
MOST_TRIES = 5  # For one entrant, so that a board on which the solver fails holds nobody else up.


@dataclass(frozen=True)
class Claim:
    """The boards of one entrant that are to be reviewed. A board that time cut short is not among them."""

    code: str
    entry_id: int
    rules: Rules
    boards: list[Clues]


def claim_next() -> Claim | None:
    now = clock.now()
    due = Contest.objects.filter(review_at__lte=now)
    while contest := due.order_by("review_at").first():
        if not due.filter(id=contest.id).update(review_at=now + CLAIM_LASTS):
            continue
        unreviewed = contest.entries.filter(
            status="entered", played_out__gt=0, skill=None, review_tries__lt=MOST_TRIES
        )
        if entry := unreviewed.order_by("review_tries", "-cracked", "guesses").first():
            entry.review_tries += 1
            entry.save(update_fields=["review_tries"])
            boards = [board.clues for board in entry.load().boards if board.ended]
            return Claim(contest.code, entry.id, cast(Rules, contest.rules), boards)
        Contest.objects.filter(id=contest.id).update(review_at=None)
        announce(contest.code)
    return None


def record(claim: Claim, reviews: Sequence[Review]) -> None:
    Entry.objects.filter(id=claim.entry_id).update(skill=fmean(abs(review.skill) for review in reviews))
    Contest.objects.filter(code=claim.code, review_at__isnull=False).update(review_at=clock.now())
    announce(claim.code)
