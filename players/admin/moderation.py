"""The forms on a player's page: what each does, and what the page shows beside them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest

from players.actions import moderation_by_staff as by_staff
from players.actions.moderation_by_staff import Decision
from players.admin import permissions
from players.admin.reports import open_reports
from players.models import Player

_REPORTS_SHOWN = 50
# Near the years 1 and 9999, converting a time to UTC can overflow.
_STORABLE_TIMES = (
    MinValueValidator(datetime(1970, 1, 1, tzinfo=UTC)),
    MaxValueValidator(datetime(9999, 1, 1, tzinfo=UTC)),
)


@dataclass(frozen=True)
class StaffAction:
    """`success_message` is stored in a cookie or a session, so it must not hold a player's name."""

    permission: str
    perform: Callable[[UUID, Decision], None]
    success_message: str
    confirmation_template: str | None = None


STAFF_ACTIONS = {
    "ban": StaffAction(permissions.BAN, by_staff.ban, "This player is banned."),
    "unban": StaffAction(permissions.BAN, by_staff.unban, "This player is unbanned."),
    "reset": StaffAction(permissions.RESET, by_staff.reset_name, "This player has a new name."),
    "dismiss": StaffAction(
        permissions.DISMISS, by_staff.dismiss_reports, "The reports that you read are closed."
    ),
    "erase": StaffAction(
        permissions.ERASE, by_staff.erase, "This player is erased.", "admin/players/erase.html"
    ),
}


class DecisionForm(forms.Form):
    """The hidden fields that say what the page showed, and the ban form's refund checkbox."""

    name_seen = forms.CharField(required=False, empty_value=None)
    reports_seen_until = forms.DateTimeField(required=False, validators=_STORABLE_TIMES)
    refund = forms.BooleanField(required=False)

    def clean_refund(self) -> bool:
        # A browser sends nothing for an unticked box, so another field says that the box was shown.
        return bool(self.cleaned_data["refund"]) or "refund_asked" not in self.data


def moderation_context(request: HttpRequest, player: Player) -> dict[str, Any]:
    record = list(by_staff.log_entries_of(player).select_related("user"))
    is_ban = {by_staff.BANNED, by_staff.BANNED_ONLY, by_staff.UNBANNED}.__contains__
    context = {
        "bans": [entry for entry in record if is_ban(entry.change_message)],
        "other_measures": [entry for entry in record if not is_ban(entry.change_message)],
        "name_seen": by_staff.name_digest(player),
    }
    if any(map(request.user.has_perm, (permissions.VIEW_REPORTS, *permissions.ACTING))):
        return context | _reports(player)
    return context


def _reports(player: Player) -> dict[str, Any]:
    reports = player.reports.select_related("reporter")
    waiting = list(reports.filter(status="open").order_by("created_at", "pk"))
    return {
        "may_see_reports": True,
        "open_reports": waiting,
        "closed_reports": list(reports.exclude(status="open").order_by("-created_at")[:_REPORTS_SHOWN]),
        "reports_seen_until": waiting[-1].created_at if waiting else player.created_at,
        "next_reported": open_reports().exclude(player=player).values_list("player", flat=True).first(),
    }
