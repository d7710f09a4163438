from collections import ChainMap
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields, make_dataclass
from uuid import UUID

from core import rate_limits
from core.api.endpoint import Operation
from core.api.paging import public_url
from core.lanes import PAGES
from mastermind.inputs import Body
from players.actions.players import delete_player, rename
from players.api.base import PlayerEndpoint
from players.hooks import export_parts, profile_parts
from players.models import Player
from players.names import Name


class Rename(Body):
    name: Name


def _joined(name: str, parts: Collection[type]) -> type:
    """A dataclass with the player's id and name, and the fields of every part."""
    return make_dataclass(
        name,
        [("id", UUID), ("name", str), *((f.name, f.type) for part in parts for f in fields(part))],
        namespace={"__doc__": " ".join(part.__doc__ or "" for part in parts)},
        frozen=True,
    )


# The URLs are loaded after every app has registered its parts.
Profile, Export = _joined("Profile", profile_parts), _joined("Export", export_parts)


class Me(PlayerEndpoint):
    tag = "players"
    open_to_banned = ("DELETE",)

    @Operation("getMe", "Your name, your bests, and the games that you can resume.", Profile)
    def get(self) -> object:
        return _filled(Profile, profile_parts, self.player)

    @Operation("renameMe", "Change your name.", Profile, Rename)
    def patch(self, body: Rename) -> object:
        return _filled(Profile, profile_parts, rename(self.player.id, body.name))

    @Operation(
        "deleteMe",
        "Resign your live games, and erase your name, devices, runs and notifications.",
        status=204,
    )
    def delete(self) -> None:
        delete_player(self.player.id)


class MyExport(PlayerEndpoint):
    tag = "players"
    open_to_banned = ("GET", "HEAD")

    # A long career takes a while, so it goes in the lane that has no time limit and holds up no game.
    @Operation("exportMe", "All that is held about you, less every live secret.", Export, lane=PAGES)
    def get(self) -> object:
        rate_limits.spend("exports", str(self.player.id))
        return _filled(Export, export_parts, self.player, public_url(self.request))


def _filled(kind: type, parts: Mapping[type, Callable[..., object]], player: Player, *more: str) -> object:
    values = (vars(describe(player, *more)) for describe in parts.values())
    return kind(id=player.id, name=player.name, **ChainMap(*values))
