from typing import Any

from django import template
from django.db.models import Count, Min

from rooms.models import Dispute

register = template.Library()


@register.simple_tag
def open_disputes() -> dict[str, Any]:
    return Dispute.objects.filter(status="open").aggregate(count=Count("*"), oldest=Min("opened_at"))
