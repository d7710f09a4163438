import threading
from collections.abc import Sequence
from uuid import UUID

from pydantic import TypeAdapter

from core import clock, rate_limits
from core.digests import digest_id
from core.refusals import unavailable
from games.reviews import solver_process
from games.reviews.models import StoredReview
from mastermind.instants import to_datetime
from mastermind.pegs import Clue, Hint
from mastermind.rule_sets import Rules
from mastermind.solver.report import Review
from mastermind.stored import Format

REVIEW_FORMAT = Format(TypeAdapter(Review))
_solver_lock = threading.Lock()


def review(player_id: UUID, rules: Rules, clues: Sequence[Clue], hint: Hint | None = None) -> Review:
    """A review that a player has asked for, which counts against their rate limit."""
    rate_limits.spend("reviews", str(player_id))
    return find_or_compute(rules, clues, hint)


def find_or_compute(rules: Rules, clues: Sequence[Clue], hint: Hint | None = None) -> Review:
    """The stored review of these clues, computed first if nobody has asked for it before."""
    key = _key_of(rules, clues, hint)
    if known := _stored(key):
        return known
    with _solver_lock:
        # Whoever held the lock may just have stored this same review.
        if known := _stored(key):
            return known
        try:
            fresh = solver_process.review(rules, clues, hint)
        except solver_process.SolverHung:
            raise unavailable("The review took too long, so the solver was restarted. Ask again.") from None
        fields = {"body": REVIEW_FORMAT.dump(fresh), "made_at": to_datetime(clock.now())}
        StoredReview.objects.get_or_create(key=key, defaults=fields)
        return fresh


def find_all(boards: Sequence[tuple[Rules, Sequence[Clue]]]) -> list[Review]:
    """The reviews of many boards. Those that are still stored take one query."""
    keys = [_key_of(*board) for board in boards]
    rows = StoredReview.objects.in_bulk(keys)
    return [
        REVIEW_FORMAT.load(rows[key].body) if key in rows else find_or_compute(*board)
        for key, board in zip(keys, boards, strict=True)
    ]


def _key_of(rules: Rules, clues: Sequence[Clue], hint: Hint | None = None) -> UUID:
    rows = (f"{','.join(clue.pegs)}={clue.answer.black},{clue.answer.white}" for clue in clues)
    return digest_id(rules, hint and f"{hint.hole},{hint.color},{hint.after}", *rows)


def _stored(key: UUID) -> Review | None:
    row = StoredReview.objects.filter(key=key).first()
    return REVIEW_FORMAT.load(row.body) if row else None
