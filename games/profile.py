"""Solo play's part of `/me`."""

from dataclasses import dataclass
from uuid import UUID

from games import store
from players.models import Player


@dataclass(frozen=True)
class PersonalBest:
    """The highest stage reached, the highest total ever held, and whether a run was won: each on its own."""

    stage: int
    score: int
    won: bool


@dataclass(frozen=True)
class SoloProfile:
    """`bests` has a key for each rule set played."""

    bests: dict[str, PersonalBest]
    active_run: UUID | None


def solo_profile(player: Player) -> SoloProfile:
    bests = {rules: PersonalBest(*best) for rules, best in store.bests(player.id).items()}
    return SoloProfile(bests, store.live_run_id(player.id))
