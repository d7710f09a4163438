"""The flags that wait for staff, for the admin's home page."""

from typing import Any

from django import template
from django.db.models import Count, Min, Q

from mastermind.instants import to_datetime
from rooms.rated.models import Flag

register = template.Library()


@register.simple_tag
def open_flags() -> dict[str, Any]:
    found = Flag.objects.filter(status="open").aggregate(
        count=Count("*"),
        solvers=Count("id", filter=Q(kind="solver")),
        boosters=Count("id", filter=Q(kind="boosting")),
        oldest=Min("created_at", default=0),
    )
    return found | {"oldest": to_datetime(found["oldest"])}
