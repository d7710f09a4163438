import threading
from collections.abc import Sequence
from uuid import UUID

from pydantic import TypeAdapter

from games.digests import digest_id
from games.models import StoredReview
from games.runtime import rate_limits, solver_process
from mastermind.pegs import Clue, Hint, Rules
from mastermind.solver.report import Review
from mastermind.stored import Format

REVIEW_FORMAT = Format(TypeAdapter(Review))
_solver_turn = threading.Lock()


def review(player_id: UUID, rules: Rules, clues: Sequence[Clue], hint: Hint | None = None) -> Review:
    """The stored review of these clues, computed first if nobody has asked for it before."""
    rate_limits.spend("reviews", str(player_id))
    rows = (f"{','.join(clue.pegs)}={clue.answer.black},{clue.answer.white}" for clue in clues)
    key = digest_id(rules, hint and f"{hint.hole},{hint.color},{hint.after}", *rows)
    if known := _stored(key):
        return known
    with _solver_turn:
        # The request that held the turn may have been for the same board.
        if known := _stored(key):
            return known
        fresh = solver_process.review(rules, clues, hint)
        StoredReview.objects.get_or_create(key=key, defaults={"body": REVIEW_FORMAT.dump(fresh)})
        return fresh


def _stored(key: UUID) -> Review | None:
    row = StoredReview.objects.filter(key=key).first()
    return REVIEW_FORMAT.load(row.body) if row else None
