from django.urls import path, register_converter

from core.api.routes import PathParameter
from mastermind.room.commands import PLAYER_COMMANDS
from rooms.api import rooms


class RoomCode(PathParameter):
    description = "A room's code. Case, spaces and hyphens are ignored."


register_converter(RoomCode, "room_code")

urlpatterns = [
    path("rooms", rooms.Rooms.as_view()),
    path("rooms/<room_code:code>", rooms.OneRoom.as_view()),
    path("rooms/<room_code:code>/events", rooms.RoomEvents.as_view()),
    path("rooms/<room_code:code>/keepers", rooms.RoomKeepers.as_view()),
    path("rooms/<room_code:code>/boards/<ordinal:board>/review", rooms.BoardReview.as_view()),
    *(
        path(f"rooms/<room_code:code>/{name}", rooms.command_endpoint(name).as_view())
        for name in PLAYER_COMMANDS
    ),
]
