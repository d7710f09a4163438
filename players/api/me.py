from core.api.endpoint import Operation
from mastermind.inputs import Body
from players.actions.deletion import delete_player
from players.actions.players import rename
from players.api.base import PlayerEndpoint
from players.api.parts import filled, joined
from players.hooks import profile_parts
from players.names import Name


class Rename(Body):
    name: Name


# The URLs are loaded after every app has registered its parts.
Profile = joined("Profile", profile_parts)


class Me(PlayerEndpoint):
    tag = "players"
    open_to_banned = ("DELETE",)

    @Operation("getMe", "Your name, your bests, and the games that you can resume.", Profile)
    def get(self) -> object:
        return filled(Profile, profile_parts, self.player)

    @Operation("renameMe", "Change your name.", Profile, Rename)
    def patch(self, body: Rename) -> object:
        return filled(Profile, profile_parts, rename(self.player.id, body.name))

    @Operation(
        "deleteMe",
        "Resign your live games, and erase your name, devices, runs and notifications.",
        status=204,
    )
    def delete(self) -> None:
        delete_player(self.player.id)
