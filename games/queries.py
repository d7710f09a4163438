from collections.abc import Iterable
from uuid import UUID

from games.digests import token_hash
from games.models import DELETED_NAME, Player, Run
from mastermind.refusal import Refusal


def authenticate(token: str) -> Player:
    try:
        player = Player.objects.get(token_hash=token_hash(token.strip()))
    except Player.DoesNotExist:
        raise unknown_token() from None
    if player.banned_at:
        raise banned()
    return player


def unknown_token() -> Refusal:
    return Refusal("unauthenticated", "This token belongs to no player. Get one from POST /api/v1/players.")


def banned() -> Refusal:
    return Refusal("banned", "Staff have banned this player.")


def names_of(player_ids: Iterable[str]) -> dict[str, str]:
    names = dict.fromkeys(player_ids, DELETED_NAME)
    rows = Player.objects.filter(id__in=list(names), deleted_at=None).values_list("id", "name")
    return names | {str(player_id): name for player_id, name in rows}


def own_run(player: Player, run_id: str | UUID) -> Run:
    try:
        return player.runs.get(id=UUID(str(run_id)))
    except (ValueError, Run.DoesNotExist):
        raise Refusal("not_found", "You have no run with this id.") from None
