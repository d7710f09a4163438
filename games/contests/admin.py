import re
from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from core import clock
from core.admin import markup
from core.admin.base import ReadOnlyAdmin
from core.code_guessing import Caller
from games.contests import store
from games.contests.actions import by_staff
from games.contests.models import Contest, Entry
from games.contests.projection import show_boards, show_standing
from games.contests.queries import find_contest, read_code
from games.contests.store import ContestState
from mastermind.instants import to_datetime
from players.admin.search import held_by_player, identified_by, normalize
from players.models import Player

CLEAR_TITLE, END = "games.clear_contest_title", "games.end_contest"
_IN_LINK = re.compile(r"/contests?/([^/?#]+)")


@admin.register(Contest)
class ContestAdmin(ReadOnlyAdmin[Contest]):
    acting_permissions = (CLEAR_TITLE, END)
    list_display = ("code", "titled", "host_name", "progress", "players", "opened")
    list_filter = ("status",)
    page_template = "admin/contests/contest.html"
    search_fields = ("title",)
    search_help_text = (
        "A contest's code or link, part of its title, or a host's or entrant's name, label or id."
    )

    @admin.display(description="title")
    def titled(self, contest: Contest) -> str:
        return markup.name("" if contest.host.deleted_at else contest.title)

    @admin.display(description="host")
    def host_name(self, contest: Contest) -> str:
        return markup.name(contest.host.shown_name)

    @admin.display(description="status")
    def progress(self, contest: Contest) -> str:
        return markup.badge(contest.status)

    def players(self, contest: Contest) -> int:
        return contest.entrants

    def opened(self, contest: Contest) -> str:
        return markup.moment(to_datetime(clock.time_of(contest.id)))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contest]:
        return super().get_queryset(request).select_related("host").defer("codes")

    def search(self, rows: QuerySet[Contest], term: str) -> QuerySet[Contest]:
        link = _IN_LINK.search(term)
        if (code := read_code(link[1] if link else term)) and rows.filter(code=code).exists():
            return rows.filter(code=code)
        entered = Entry.objects.filter(held_by_player(term, "player")).values("contest")
        return rows.filter(
            Q(title__icontains=normalize(term)) | held_by_player(term, "host") | Q(id__in=entered)
        )

    def page_context(self, request: HttpRequest, shown: Contest) -> dict[str, Any]:
        contest = find_contest(shown.code, Caller()).contest
        context = {
            "contest": contest,
            "host": shown.host,
            "opened": clock.time_of(contest.id),
            "ended_early": shown.ended_early,
            "standings": [show_standing(contest, row) for row in store.standings(contest.id)],
            "departed": shown.entries.exclude(status="entered").select_related("player").defer("series"),
        }
        return context | _entrant(contest, request.GET["player"]) if "player" in request.GET else context

    def get_urls(self) -> list[URLPattern]:
        clear = partial(self._perform, by_staff.clear_title, "This contest has no title now.")
        end = partial(self._perform, by_staff.end, "This contest is ended.")
        return [
            self.action_path("clear", CLEAR_TITLE, clear),
            self.action_path("end", END, end),
            *super().get_urls(),
        ]

    def _perform(
        self, action: Callable[[str, int], None], success: str, request: HttpRequest, contest: Contest
    ) -> HttpResponse:
        assert request.user.pk is not None
        action(contest.code, request.user.pk)
        self.announce(request, success)
        return redirect(self.page_url(contest.id))


def _entrant(contest: ContestState, typed_id: str) -> dict[str, Any]:
    players = Player.objects.filter(identified_by(typed_id, "player"))
    entry = Entry.objects.filter(contest=contest.id, player__in=players).select_related("player").first()
    if entry is None:
        raise Http404
    # Staff play too, and anyone's guesses at a host's code give that code away.
    is_hidden = contest.settings.host_codes and contest.status != "finished"
    return {"entrant": entry.player, "boards": None if is_hidden else show_boards(contest, entry.load())}
