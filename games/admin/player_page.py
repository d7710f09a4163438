from collections.abc import Iterator

from core import clock
from games.leaderboards import leaderboard_key, rank_of, standing_of
from games.models import Best
from mastermind.pegs import RULE_SETS
from players.hooks import PagePart
from players.models import Player


def solo_part(player: Player) -> PagePart:
    bests = list(_bests_with_ranks(player))
    return PagePart("admin/games/player_links.html", "admin/games/bests.html", {"bests": bests})


def _bests_with_ranks(player: Player) -> Iterator[tuple[Best, int | None]]:
    bests = {best.rules: best for best in Best.objects.filter(player=player)}
    for rules in RULE_SETS:
        if rules in bests:
            standing = standing_of(player, leaderboard_key(rules, "all", clock.now()))
            yield bests[rules], rank_of(standing) if standing else None
