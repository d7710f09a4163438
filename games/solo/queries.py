from uuid import UUID

from django.db.models import QuerySet

from games.solo.models import Run
from mastermind.refusal import Refusal


def own_run(player_id: UUID, run_id: str | UUID) -> Run:
    try:
        return Run.objects.get(id=UUID(str(run_id)), player=player_id)
    except (ValueError, Run.DoesNotExist):
        raise Refusal("not_found", "You have no run with this id.") from None


def live_runs(player_id: UUID) -> QuerySet[Run]:
    """One at most. Iterate over it: `first()` orders by id, which can read the player's whole history."""
    return Run.objects.filter(player=player_id, status="playing")
