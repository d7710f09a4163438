from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core import clock
from core.admin import markup
from core.admin.base import ReadOnlyAdmin
from games.solo.leaderboards import leaderboard_key, rank_of, standing_of
from games.solo.models import Best, Run
from games.solo.projection import show_run
from mastermind.rule_sets import RULE_SETS
from mastermind.solo import HINT_COST
from players.admin.search import held_by_player, identified_by
from players.hooks import PagePart
from players.models import Player


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin[Run]):
    list_display = ("run", "played_by", "rules", "progress", "stage", "total", "started")
    list_filter = ("status", "rules")
    page_template = "admin/solo/run.html"
    search_fields = ("player__name",)
    search_help_text = "Part of a player's name, or the label or id of a player or a run."

    def run(self, run: Run) -> str:
        return str(run)

    @admin.display(description="player")
    def played_by(self, run: Run) -> str:
        return markup.name(run.player.shown_name)

    @admin.display(description="status")
    def progress(self, run: Run) -> str:
        return markup.badge(run.status)

    def started(self, run: Run) -> str:
        return markup.moment(run.created_at)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return super().get_queryset(request).select_related("player").defer("state")

    def search(self, rows: QuerySet[Run], term: str) -> QuerySet[Run]:
        return rows.filter(identified_by(term, "run") | held_by_player(term, "player"))

    def page_context(self, request: HttpRequest, shown: Run) -> dict[str, Any]:
        return {
            "run": show_run(shown),
            "player": shown.player,
            "started": shown.created_at,
            "hint_cost": HINT_COST,
        }


def solo_part(player: Player) -> PagePart:
    bests = list(_bests_with_ranks(player))
    return PagePart("admin/solo/player_links.html", "admin/solo/bests.html", {"bests": bests})


def _bests_with_ranks(player: Player) -> Iterator[tuple[Best, int | None]]:
    bests = {best.rules: best for best in Best.objects.filter(player=player)}
    for rules in RULE_SETS:
        if rules in bests:
            standing = standing_of(player, leaderboard_key(rules, "all", clock.now()))
            yield bests[rules], rank_of(standing) if standing else None
