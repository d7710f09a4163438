from uuid import UUID

from games.solo import store
from games.solo.models import Run
from mastermind.refusal import Refusal


def own_run(player_id: UUID, run_id: str | UUID) -> Run:
    try:
        row = store.load_run(player_id, UUID(str(run_id)))
    except ValueError:
        row = None
    if row is None:
        raise Refusal("not_found", "You have no run with this id.")
    return row
