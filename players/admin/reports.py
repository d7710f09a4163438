"""The queue of reported players."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.timesince import timesince

from core.admin import markup
from core.admin.base import ReadOnlyAdmin
from players.admin import permissions
from players.admin.search import held_by_player, normalize
from players.models import Report

_LINES_SHOWN = 3


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(status="open").order_by("created_at", "pk")


class ReportAdmin(ReadOnlyAdmin[Report]):
    """Lists one row for each reported player, by their oldest open report. It links to the player's page."""

    acting_permissions = permissions.ACTING
    list_display = ("name_now", "names_then", "reports", "reasons", "waiting")
    list_display_links = None
    list_title = "Reported players"
    ordering = ("created_at", "pk")
    search_fields = ("name",)
    search_help_text = "Part of a name, then or now, or a player's label or id."

    @admin.display(description="name now")
    def name_now(self, report: Report) -> str:
        page = reverse("admin:players_player_change", args=[report.player_id])
        badge = markup.badge("banned") if report.player.banned_at else ""
        return format_html('<a href="{}">{}</a> {}', page, markup.name(report.player.shown_name), badge)

    @admin.display(description="name when reported")
    def names_then(self, report: Report) -> str:
        return _lines(
            [markup.name(name) for name in dict.fromkeys(each.name for each in _reports_in_row(report))]
        )

    def reports(self, report: Report) -> int:
        return len(_reports_in_row(report))

    def reasons(self, report: Report) -> str:
        return _lines([markup.excerpt(each.reason) for each in _reports_in_row(report)])

    def waiting(self, report: Report) -> str:
        return timesince(report.created_at, depth=1)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        at = OuterRef("created_at")
        earlier = Q(created_at__lt=at) | Q(created_at=at, pk__lt=OuterRef("pk"))
        oldest = open_reports().filter(~Exists(open_reports().filter(earlier, player=OuterRef("player"))))
        others = Prefetch("player__reports", open_reports(), to_attr="open_reports")
        return oldest.select_related("player").prefetch_related(others)

    def search(self, rows: QuerySet[Report], term: str) -> QuerySet[Report]:
        named_so = open_reports().filter(name__icontains=normalize(term)).values("player")
        return rows.filter(held_by_player(term, "player") | Q(player__in=named_so))

    def page(
        self, request: HttpRequest, shown: Report, template: str | None = None, **extra: Any
    ) -> HttpResponse:
        return redirect("admin:players_player_change", shown.player_id)


def _reports_in_row(report: Report) -> list[Report]:
    return list(report.player.open_reports)  # type: ignore[attr-defined]


def _lines(parts: list[Any]) -> str:
    more = [f"and {len(parts) - _LINES_SHOWN} more"] if len(parts) > _LINES_SHOWN else []
    return format_html_join("", "<div>{}</div>", ((part,) for part in parts[:_LINES_SHOWN] + more))
