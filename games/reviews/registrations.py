"""All that reviews plug into `core`."""

import asyncio

from core import background
from core.pruning import Ages, Prunable, prunable_rows
from games.reviews import solver_process
from games.reviews.models import StoredReview
from mastermind.instants import to_datetime


def _old_reviews(ages: Ages) -> list[Prunable]:
    """Pruning a review loses nothing: if it is asked for again, the solver gives the same one."""
    return [Prunable("reviews", StoredReview.objects.filter(made_at__lt=to_datetime(ages.cutoff)), "key")]


prunable_rows.add(_old_reviews)
background.before_serving.add(lambda: asyncio.to_thread(solver_process.warm_up))
