"""`/me` lives here because it speaks of both runs and rooms."""

from dataclasses import dataclass
from uuid import UUID

from games.actions.players import rename
from games.api.endpoint import Endpoint, Operation
from games.models import Player
from games.names import Name
from mastermind.inputs import Body
from rooms.actions.players import delete_player
from rooms.queries import LIVE, rooms_of


class Rename(Body):
    name: Name


@dataclass(frozen=True)
class PersonalBest:
    """The highest stage reached and the highest total ever held, each on its own."""

    stage: int
    score: int


@dataclass(frozen=True)
class Profile:
    """`bests` has a key for each rule set played."""

    id: UUID
    name: str
    bests: dict[str, PersonalBest]
    active_run: UUID | None
    active_rooms: list[str]


class Me(Endpoint):
    @Operation("getMe", "Your name, your bests, and the games that you can resume.", Profile)
    def get(self) -> Profile:
        return _profile(self.player)

    @Operation("renameMe", "Change your name.", Profile, Rename)
    def patch(self, body: Rename) -> Profile:
        return _profile(rename(self.player.id, body.name))

    @Operation(
        "deleteMe", "Resign your live games, end your token, and erase your name and runs.", status=204
    )
    def delete(self) -> None:
        delete_player(self.player.id)


def _profile(player: Player) -> Profile:
    live_rooms = rooms_of(player.id).filter(status__in=LIVE).order_by("-id")
    return Profile(
        id=player.id,
        name=player.name,
        bests={best.rules: PersonalBest(best.stage, best.score) for best in player.bests.all()},
        active_run=next(iter(player.runs.filter(status="playing").values_list("id", flat=True)), None),
        active_rooms=list(live_rooms.values_list("code", flat=True)),
    )
