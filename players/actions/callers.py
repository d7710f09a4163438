"""Maps tokens to players, so that the server can queue all of one player's requests together."""

from collections.abc import Collection

from core.callers import Callers
from core.digests import token_hash
from players.models import Device


def players_of(tokens: Collection[str]) -> dict[str, str]:
    """The player's id for each token. Unknown tokens are left out."""
    by_hash = {token_hash(token): token for token in tokens}
    devices = Device.objects.filter(token_hash__in=by_hash).values_list("token_hash", "player")
    return {by_hash[str(digest)]: str(player_id) for digest, player_id in devices}


callers = Callers(players_of)
