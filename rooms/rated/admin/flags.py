"""The queue of players who play like a solver, and the evidence on each."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log
from typing import Any, cast

from django.contrib import admin
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from core.admin import marks
from core.admin.base import InspectionAdmin
from games.actions import reviews
from mastermind.instants import to_datetime
from mastermind.pegs import Answer, Rules
from mastermind.rating import solvers
from mastermind.solver.report import GuessReview, Review
from players.admin.search import held_by_player, identified_by
from rooms.models import Room
from rooms.rated.actions import flags
from rooms.rated.models import RatedBoard, SolverFlag
from rooms.rated.queries import ratings_of

DISMISS_PERMISSION = "rooms.dismiss_solverflag"
_LATER_BOARDS = 20


@dataclass(frozen=True)
class WeighedGuess:
    """`chance` is that of a careful player finding a best guess. It is None unless the position is hard."""

    review: GuessReview
    answer: Answer
    chance: float | None


@dataclass(frozen=True)
class WeighedBoard:
    board: RatedBoard
    guesses: list[WeighedGuess]
    has_room: bool


class SolverFlagAdmin(InspectionAdmin[SolverFlag]):
    acting_permissions = (DISMISS_PERMISSION,)
    list_display = ("who", "progress", "boards", "raised")
    list_filter = ("status",)
    ordering = ()
    page_template = "admin/rated/flag.html"
    search_fields = ("player__name",)
    search_help_text = "Part of a name, or a player's or a flag's label or id."

    @admin.display(description="player")
    def who(self, flag: SolverFlag) -> str:
        return marks.name(flag.player.shown_name)

    @admin.display(description="status")
    def progress(self, flag: SolverFlag) -> str:
        return marks.badge(flag.status)

    def raised(self, flag: SolverFlag) -> str:
        return marks.moment(to_datetime(flag.created_at))

    def get_queryset(self, request: HttpRequest) -> QuerySet[SolverFlag]:
        """The open ones, oldest first, and then the rest, newest first."""
        open_since = Case(When(status="open", then="created_at")).asc(nulls_last=True)
        return SolverFlag.objects.select_related("player").order_by(open_since, "-pk")

    def search(self, rows: QuerySet[SolverFlag], term: str) -> QuerySet[SolverFlag]:
        return rows.filter(held_by_player(term, "player") | identified_by(term, "flag"))

    def page_context(self, request: HttpRequest, shown: SolverFlag) -> dict[str, Any]:
        boards = RatedBoard.objects.filter(rating__player=shown.player, evidence__isnull=False)
        boards = boards.select_related("rating").order_by("id")
        run = _weigh(list(boards.filter(id__range=(shown.first_board, shown.last_board))))
        later = _weigh(list(boards.filter(id__gt=shown.last_board).reverse()[:_LATER_BOARDS])[::-1])
        return {
            "flag": shown,
            "player": shown.player,
            "odds": _rough(exp(shown.evidence)),
            "run": run,
            "run_totals": _totals(run),
            "later": later,
            "later_totals": _totals(later),
            "ratings": ratings_of(shown.player_id),
            "other_flags": shown.player.solver_flags.exclude(id=shown.id).order_by("-id"),
        }

    def get_urls(self) -> list[URLPattern]:
        return [self.action_path("dismiss", DISMISS_PERMISSION, self._dismiss), *super().get_urls()]

    def _dismiss(self, request: HttpRequest, flag: SolverFlag) -> HttpResponse:
        assert request.user.pk is not None
        flags.dismiss(flag, request.user.pk)
        self.announce(request, "The flag is closed.")
        return redirect(self.page_url(flag.id))


def _weigh(boards: Sequence[RatedBoard]) -> list[WeighedBoard]:
    played = [(cast(Rules, board.rating.rules), board.load()) for board in boards]
    kept = set(Room.objects.filter(id__in=[board.room_id for board in boards]).values_list("id", flat=True))
    return [
        WeighedBoard(board, _weigh_guesses(rules, [c.answer for c in clues], review), board.room_id in kept)
        for board, (rules, clues), review in zip(boards, played, reviews.find_all(played), strict=True)
    ]


def _weigh_guesses(rules: Rules, answers: Sequence[Answer], review: Review) -> list[WeighedGuess]:
    return [
        WeighedGuess(guess, answer, solvers.chance_of_best(rules, guess))
        for guess, answer in zip(review.guesses, answers, strict=True)
    ]


def _totals(boards: Sequence[WeighedBoard]) -> dict[str, float]:
    hard = [guess for board in boards for guess in board.guesses if guess.chance]
    return {
        "hard": len(hard),
        "found": sum(guess.review.grade == "best" for guess in hard),
        "usual": sum(guess.chance or 0 for guess in hard),
    }


def _rough(number: float) -> int:
    """To one significant figure, which is all that a simulation's odds deserve."""
    return int(round(number, -int(log(number, 10))))
