from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.timesince import timesince
from django.views.decorators.http import require_POST

from games.admin import marks
from games.admin.base import InspectionAdmin
from mastermind.refusal import Refusal
from rooms.access import Caller
from rooms.actions.rooms import perform
from rooms.admin.game import game_context
from rooms.admin.rows import SEARCH_HELP, matching_rooms, names_in, verdict_of
from rooms.admin.ruling import RULE_PERMISSION, RulingForm
from rooms.models import Dispute, Room

_EXCERPT = 90


class StatusFilter(admin.ChoicesFieldListFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Dispute]) -> QuerySet[Dispute] | None:
        chosen = super().queryset(request, queryset)
        is_archive = self.lookup_val and "open" not in self.lookup_val
        return chosen.order_by("-opened_at", "pk") if chosen is not None and is_archive else chosen


class DisputeAdmin(InspectionAdmin[Dispute]):
    acting_permission = RULE_PERMISSION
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
        return marks.badge(dispute.status)

    def players(self, dispute: Dispute) -> str:
        return format_html("{}<br>{}", *map(marks.name, names_in(dispute.room).values()))

    @admin.display(description="grounds")
    def complaint(self, dispute: Dispute) -> str:
        proof = [marks.badge("proven lie")] if dispute.proven_lie else []
        excerpts = [
            format_html('<q dir="auto">{}</q>', Truncator(complaint.text).chars(_EXCERPT))
            for complaint in dispute.complaints.all()
        ]
        return format_html_join("", "<div>{}</div>", ((ground,) for ground in proof + excerpts))

    @admin.display(description="verdict")
    def result(self, dispute: Dispute) -> str:
        return verdict_of(dispute.room)

    def opened(self, dispute: Dispute) -> str:
        if dispute.status != "open":
            return marks.moment(dispute.opened_at)
        return f"{timesince(dispute.opened_at, depth=1)} ago"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Dispute]:
        disputes = super().get_queryset(request).select_related("room__host", "room__guest", "room__verdict")
        return disputes.defer("room__state").prefetch_related("complaints")

    def search(self, rows: QuerySet[Dispute], term: str) -> QuerySet[Dispute]:
        return rows.filter(room__in=Room.objects.filter(matching_rooms(term)))

    def page_context(self, request: HttpRequest, shown: Dispute) -> dict[str, Any]:
        return game_context(request, shown.room)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.rule_view))
        return [path("<object_id>/rule/", view, name="rooms_dispute_rule"), *super().get_urls()]

    def rule_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        dispute = self.find_to_act_on(request, object_id)
        form = RulingForm(names_in(dispute.room), dispute.complaints.count(), request.POST)
        if form.is_valid():
            try:
                self._rule(request, dispute, form)
                return redirect("admin:rooms_dispute_change", dispute.pk)
            except Refusal as refusal:
                form.add_error(None, f"Your ruling was not recorded. {refusal.detail}")
        return self.page(request, dispute, form=form)

    def _rule(self, request: HttpRequest, dispute: Dispute, form: RulingForm) -> None:
        assert request.user.pk is not None
        ruling = form.ruling(request.user.pk)
        with transaction.atomic():
            perform(dispute.room.code, Caller(), ruling)
            self.log_change(request, dispute, f"Ruled: {ruling.status}, outcome {ruling.outcome}.")
        self.message_user(request, f"The dispute is {ruling.status}, and the players have been told.")
