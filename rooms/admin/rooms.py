from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core.admin import markup
from core.admin.base import ReadOnlyAdmin
from rooms.admin.filters import DateFilter, VerdictFilter
from rooms.admin.game import game_context
from rooms.admin.rows import SEARCH_HELP, matching_rooms, names_in, verdict_of
from rooms.models import Room


class RoomAdmin(ReadOnlyAdmin[Room]):
    list_display = ("code", "host_name", "guest_name", "game", "progress", "result", "created")
    list_filter = ("status", "mode", "keeper", ("verdict__reason", VerdictFilter), DateFilter)
    page_template = "admin/rooms/game.html"
    search_fields = ("code",)
    search_help_text = SEARCH_HELP

    @admin.display(description="host")
    def host_name(self, room: Room) -> str:
        return markup.name(names_in(room)["host"])

    @admin.display(description="guest")
    def guest_name(self, room: Room) -> str:
        return markup.name(names_in(room)["guest"])

    def game(self, room: Room) -> str:
        return f"{room.mode}, {room.keeper}"

    @admin.display(description="status")
    def progress(self, room: Room) -> str:
        return markup.badge(room.status)

    @admin.display(description="verdict")
    def result(self, room: Room) -> str:
        return verdict_of(room)

    def created(self, room: Room) -> str:
        return markup.moment(room.created_at)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return super().get_queryset(request).select_related("host", "guest", "verdict").defer("state")

    def search(self, rows: QuerySet[Room], term: str) -> QuerySet[Room]:
        return rows.filter(matching_rooms(term))

    def page_context(self, request: HttpRequest, shown: Room) -> dict[str, Any]:
        return game_context(request, shown)
