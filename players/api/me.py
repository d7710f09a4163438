from typing import Annotated

from pydantic import AfterValidator, Field

from core.api.endpoint import Operation
from mastermind.days import find_zone
from mastermind.inputs import Body, quote
from mastermind.refusal import BadValue
from players.actions.deletion import delete_player
from players.actions.profile import change_profile
from players.api.base import PlayerEndpoint
from players.api.parts import combine_types, combine_values
from players.hooks import profile_parts
from players.names import Name


def _known_zone(typed: str) -> str:
    if zone := find_zone(typed):
        return zone
    raise BadValue("not_allowed", f"{quote(typed)} is not an IANA time zone, such as America/Los_Angeles")


class Rename(Body):
    """Only the fields given are changed."""

    name: Name | None = None
    time_zone: Annotated[str, AfterValidator(_known_zone), Field(examples=["Europe/Lisbon"])] | None = None
    """An IANA name. The daily code changes at this zone's midnight."""


# `profile_parts` is complete by now, since views are imported after every app's registrations.
Profile = combine_types("Profile", profile_parts)


class Me(PlayerEndpoint):
    tag = "players"
    open_to_banned = ("DELETE",)

    @Operation("getMe", "Your name, your bests, and the games that you can resume.", Profile)
    def get(self) -> object:
        return combine_values(Profile, profile_parts, self.player)

    @Operation("renameMe", "Change your name or your time zone.", Profile, Rename)
    def patch(self, body: Rename) -> object:
        return combine_values(
            Profile, profile_parts, change_profile(self.player.id, body.name, body.time_zone)
        )

    @Operation(
        "deleteMe",
        "Resign your live games, and erase your name, devices, runs and notifications.",
        status=204,
    )
    def delete(self) -> None:
        delete_player(self.player.id)
