"""How many lobbies and games in play one player may have."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from mastermind.refusal import Refusal
from mastermind.room import events
from mastermind.room.state import SEATS
from players.models import Player
from rooms import store
from rooms.hooks import Change, Handler


@dataclass(frozen=True)
class Bound:
    most: int
    in_play: bool
    things: str
    advice: str

    def allows_another(self, player_id: str) -> bool:
        return store.count_live(player_id, self.in_play) < self.most

    def enforce(self, player_ids: Iterable[str], actor: str | None) -> None:
        """Call it in the transaction that has just added one for each of these players."""
        for player_id in sorted(player_ids):
            # Concurrent transactions cannot see each other's rooms, so near the limit they lock the player
            # and count again.
            if store.count_live(player_id, self.in_play) > self.most // 2:
                list(Player.objects.filter(id=UUID(player_id)).select_for_update(no_key=True).values("id"))
                if store.count_live(player_id, self.in_play) > self.most:
                    raise self.refusal(is_own=player_id == actor)

    def refusal(self, is_own: bool = True) -> Refusal:
        detail = f"{self.most} {self.things}, which is the most."
        return Refusal(
            "conflict", f"You have {detail} {self.advice}" if is_own else f"The other player has {detail}"
        )


LOBBIES = Bound(50, in_play=False, things="open lobbies", advice="Leave one first.")
GAMES = Bound(200, in_play=True, things="games in play", advice="Finish one first.")


def _people(change: Change) -> list[str]:
    return [person for seat in SEATS if (person := change.after.players.person(seat))]


def _bound_lobbies(change: Change) -> None:
    assert change.actor
    if change.after.status == "lobby":
        LOBBIES.enforce([change.actor], change.actor)
    elif change.after.rematch.code or change.after.players.is_bot("guest"):
        LOBBIES.enforce(_people(change), change.actor)


# These must run after the handlers that store an offer of a rematch and open its lobby, to count those too.
HANDLERS = [
    Handler(Change.brings_together, _bound_lobbies),
    Handler(
        lambda change: change.has(events.GameStarted),
        lambda change: GAMES.enforce(_people(change), change.actor),
    ),
]
