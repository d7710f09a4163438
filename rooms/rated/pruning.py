from typing import Any

from django.db.models import OuterRef, QuerySet

from core.pruning import Ages
from rooms.rated.models import RatedBoard, Ticket


def reasons_to_keep(ages: Ages) -> list[QuerySet[Any]]:
    player = OuterRef("id")
    return [Ticket.objects.filter(player=player), RatedBoard.objects.filter(rating__player=player)]
