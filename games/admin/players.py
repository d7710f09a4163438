from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from games.actions.players import ban, locked, unban
from games.admin import marks
from games.admin.base import InspectionAdmin
from games.admin.search import players_matching
from games.leaderboards import leaderboard_key, rank_of, standing_of
from games.models import Best, Player
from games.runtime import clock
from mastermind.pegs import RULE_SETS


def status_of(player: Player) -> str:
    return "deleted" if player.deleted_at else "banned" if player.banned_at else "active"


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"
    _CONDITIONS = {
        "active": Q(banned_at=None, deleted_at=None),
        "banned": Q(banned_at__isnull=False, deleted_at=None),
        "deleted": Q(deleted_at__isnull=False),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(status, status) for status in self._CONDITIONS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(self._CONDITIONS.get(self.value() or "", Q()))


class PlayerAdmin(InspectionAdmin[Player]):
    acting_permission = "games.ban_player"
    list_display = ("player", "status", "joined", "id")
    list_filter = (StatusFilter,)
    page_template = "admin/games/player.html"
    search_fields = ("name",)
    search_help_text = "Part of a name, or a player's id."

    def player(self, player: Player) -> str:
        return marks.name(player.shown_name)

    def status(self, player: Player) -> str:
        return marks.badge(status_of(player))

    def joined(self, player: Player) -> str:
        return marks.moment(player.created_at)

    def search(self, rows: QuerySet[Player], term: str) -> QuerySet[Player]:
        return rows & players_matching(term)

    def page_context(self, request: HttpRequest, shown: Player) -> dict[str, Any]:
        history = LogEntry.objects.filter(content_type=get_content_type_for_model(shown), object_id=shown.pk)
        return {
            "player": shown,
            "status": status_of(shown),
            "may_ban": self.may_act(request),
            "bans": history.select_related("user").order_by("-id"),
            "bests": list(_bests_with_ranks(shown)),
        }

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.ban_view))
        return [
            path("<object_id>/ban/", view, {"banning": True}, name="games_player_ban"),
            path("<object_id>/unban/", view, {"banning": False}, name="games_player_unban"),
            *super().get_urls(),
        ]

    def ban_view(self, request: HttpRequest, object_id: str, banning: bool) -> HttpResponse:
        done = "Banned" if banning else "Unbanned"
        with locked(self.find_to_act_on(request, object_id).id) as player:
            if banning != (player.banned_at is not None):
                (ban if banning else unban)(player.id)
                self.log_change(request, player, f"{done}.")
        # No name here: a message waits in a cookie or a session.
        self.message_user(request, f"This player is {done.lower()}.")
        return redirect("admin:games_player_change", player.id)


def _bests_with_ranks(player: Player) -> Iterator[tuple[Best, int | None]]:
    bests = {best.rules: best for best in player.bests.all()}
    for rules in RULE_SETS:
        if rules in bests:
            standing = standing_of(player, leaderboard_key(rules, "all", clock.now()))
            yield bests[rules], rank_of(standing) if standing else None
