from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html, format_html_join
from django.utils.timesince import timesince

from core.admin import markup
from core.admin.base import ReadOnlyAdmin
from core.code_guessing import Caller
from mastermind.refusal import Refusal
from mastermind.room import commands
from rooms.actions.rooms import perform
from rooms.admin.game import game_context
from rooms.admin.rows import SEARCH_HELP, matching_rooms, names_in, verdict_of
from rooms.admin.ruling import RULE_PERMISSION, RulingForm
from rooms.models import Dispute, Room


class StatusFilter(admin.ChoicesFieldListFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Dispute]) -> QuerySet[Dispute] | None:
        chosen = super().queryset(request, queryset)
        is_archive = self.lookup_val and "open" not in self.lookup_val
        return chosen.order_by("-opened_at", "pk") if chosen is not None and is_archive else chosen


class DisputeAdmin(ReadOnlyAdmin[Dispute]):
    acting_permissions = (RULE_PERMISSION,)
    kept_fields = ("status", "outcome", "note", "complaints_seen")
    list_display = ("code", "progress", "players", "complaint", "result", "opened")
    list_filter = (("status", StatusFilter), "proven_lie")
    ordering = ("status", "opened_at", "pk")  # "open" sorts before "rejected" and "upheld".
    page_template = "admin/rooms/game.html"
    search_fields = ("room__code",)
    search_help_text = SEARCH_HELP

    @admin.display(description="room")
    def code(self, dispute: Dispute) -> str:
        return dispute.room.code

    @admin.display(description="status")
    def progress(self, dispute: Dispute) -> str:
        return markup.badge(dispute.status)

    def players(self, dispute: Dispute) -> str:
        return format_html("{}<br>{}", *map(markup.name, names_in(dispute.room).values()))

    @admin.display(description="grounds")
    def complaint(self, dispute: Dispute) -> str:
        proof = [markup.badge("proven lie")] if dispute.proven_lie else []
        excerpts = [markup.excerpt(complaint.text) for complaint in dispute.complaints.all()]
        return format_html_join("", "<div>{}</div>", ((ground,) for ground in proof + excerpts))

    @admin.display(description="verdict")
    def result(self, dispute: Dispute) -> str:
        return verdict_of(dispute.room)

    def opened(self, dispute: Dispute) -> str:
        if dispute.status != "open":
            return markup.moment(dispute.opened_at)
        return f"{timesince(dispute.opened_at, depth=1)} ago"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Dispute]:
        disputes = super().get_queryset(request).select_related("room__host", "room__guest", "room__verdict")
        return disputes.defer("room__state").prefetch_related("complaints")

    def search(self, rows: QuerySet[Dispute], term: str) -> QuerySet[Dispute]:
        return rows.filter(room__in=Room.objects.filter(matching_rooms(term)))

    def page_context(self, request: HttpRequest, shown: Dispute) -> dict[str, Any]:
        return game_context(request, shown.room)

    def unsent_context(self, shown: Dispute, typed: dict[str, str]) -> dict[str, Any]:
        return {"form": RulingForm(shown, typed)}

    def get_urls(self) -> list[URLPattern]:
        return [self.action_path("rule", RULE_PERMISSION, self._rule), *super().get_urls()]

    def _rule(self, request: HttpRequest, dispute: Dispute) -> HttpResponse:
        form = RulingForm(dispute, request.POST)
        if form.is_valid():
            assert request.user.pk is not None
            ruling = form.ruling(request.user.pk)
            try:
                self._record(request, dispute, ruling)
                self.announce(request, f"The dispute is {ruling.status}, and {_who_was_told(dispute.room)}.")
                return redirect(self.page_url(dispute.pk))
            except Refusal as refusal:
                form.add_error(None, f"Your ruling was not recorded. {refusal.detail}")
        return self.page(request, dispute, form=form)

    def _record(self, request: HttpRequest, dispute: Dispute, ruling: commands.Ruling) -> None:
        try:
            with transaction.atomic():
                perform(dispute.room.code, Caller(), ruling)
                self.log_change(request, dispute, f"Ruled: {ruling.status}, outcome {ruling.outcome}.")
        except Refusal:
            # After a double click, the ruling that closed the dispute is this very one.
            if dispute.rulings.order_by("id").values(*vars(ruling)).last() != vars(ruling):
                raise


def _who_was_told(room: Room) -> str:
    """A ruling notifies both seats, but a bot, or a player who is banned or deleted, reads nothing."""
    seats = {"host": room.host, "guest": room.guest}
    told = [seat for seat, player in seats.items() if player and not (player.banned_at or player.deleted_at)]
    if len(told) == len(seats):
        return "the players have been told"
    return f"the {told[0]} has been told" if told else "neither player can be told"
