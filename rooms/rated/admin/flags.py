"""The queue of flagged players, and the evidence on each."""

from typing import Any

from django.contrib import admin
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from core.admin import markup
from core.admin.base import ReadOnlyAdmin
from mastermind.instants import to_datetime
from players.admin.search import held_by_player, identified_by
from players.hooks import PagePart
from players.models import Player
from rooms.rated.actions import flags
from rooms.rated.admin.boosting import boosting_evidence
from rooms.rated.admin.solvers import solver_evidence
from rooms.rated.models import Flag
from rooms.rated.queries import ratings_of

DISMISS_PERMISSION = "rooms.dismiss_flag"
_EVIDENCE = {"solver": solver_evidence, "boosting": boosting_evidence}


class FlagAdmin(ReadOnlyAdmin[Flag]):
    acting_permissions = (DISMISS_PERMISSION,)
    list_display = ("who", "kind", "progress", "boards", "raised")
    list_filter = ("status", "kind")
    ordering = ()
    page_template = "admin/rated/flag.html"
    search_fields = ("player__name",)
    search_help_text = "Part of a name, or a player's or a flag's label or id."

    @admin.display(description="player")
    def who(self, flag: Flag) -> str:
        return markup.name(flag.player.shown_name)

    @admin.display(description="status")
    def progress(self, flag: Flag) -> str:
        return markup.badge(flag.status)

    def raised(self, flag: Flag) -> str:
        return markup.moment(to_datetime(flag.created_at))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Flag]:
        """The open ones, oldest first, and then the rest, newest first."""
        open_since = Case(When(status="open", then="created_at")).asc(nulls_last=True)
        return Flag.objects.select_related("player").order_by(open_since, "-pk")

    def search(self, rows: QuerySet[Flag], term: str) -> QuerySet[Flag]:
        return rows.filter(held_by_player(term, "player") | identified_by(term, "flag"))

    def page_context(self, request: HttpRequest, shown: Flag) -> dict[str, Any]:
        return {
            "flag": shown,
            "player": shown.player,
            "ratings": ratings_of(shown.player_id),
            "other_flags": shown.player.flags.exclude(id=shown.id).order_by("-id"),
            **_EVIDENCE[shown.kind](shown),
        }

    def get_urls(self) -> list[URLPattern]:
        return [self.action_path("dismiss", DISMISS_PERMISSION, self._dismiss), *super().get_urls()]

    def _dismiss(self, request: HttpRequest, flag: Flag) -> HttpResponse:
        assert request.user.pk is not None
        flags.dismiss(flag, request.user.pk)
        self.announce(request, "The flag is closed.")
        return redirect(self.page_url(flag.id))


def ratings_part(player: Player) -> PagePart:
    """The card of ratings and flags on a player's page."""
    context = {"ratings": ratings_of(player.id), "flags": player.flags.order_by("-id")}
    return PagePart(card="admin/rated/ratings.html", context=context)
