from games.api.endpoint import Endpoint
from mastermind.room.commands import PLAYER_COMMANDS
from rooms.api import me, rooms

ROUTES: dict[str, type[Endpoint]] = {
    "/me": me.Me,
    "/rooms": rooms.Rooms,
    "/rooms/{code}": rooms.OneRoom,
    "/rooms/{code}/events": rooms.RoomEvents,
    "/rooms/{code}/boards/{board}/review": rooms.BoardReview,
    **{f"/rooms/{{code}}/{name}": rooms.command_endpoint(name) for name in PLAYER_COMMANDS},
}
