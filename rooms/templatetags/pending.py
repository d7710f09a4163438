"""What waits for staff, for the admin's home page."""

from typing import Any

from django import template
from django.db.models import Count, Min

from players.models import Report
from rooms.models import Dispute

register = template.Library()


@register.simple_tag
def open_disputes() -> dict[str, Any]:
    return Dispute.objects.filter(status="open").aggregate(count=Count("*"), oldest=Min("opened_at"))


@register.simple_tag
def reported_players() -> dict[str, Any]:
    waiting = Report.objects.filter(status="open")
    return waiting.aggregate(count=Count("player", distinct=True), oldest=Min("created_at"))
