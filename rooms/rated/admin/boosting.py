"""The evidence that a player's rating was boosted by opponents who lost on purpose."""

from dataclasses import dataclass
from typing import Any

from mastermind.rating import boosting
from mastermind.rating.effort import Effort
from players.models import Player
from rooms.models import Room
from rooms.rated.models import Flag, RatedBoard
from rooms.rated.queries import as_games

_LATER_GAMES = 20
_EFFORTS: dict[Effort, str] = {
    "tried": "tried",
    "threw": "ignored the answers",
    "gave_up": "gave up early",
    "absent": "made no guess",
}


@dataclass(frozen=True)
class WeighedGame:
    """`opponent` is None once they have been pruned."""

    board: RatedBoard
    game: boosting.Game
    opponent: Player | None
    has_room: bool

    @property
    def efforts(self) -> tuple[str, str]:
        return _EFFORTS[self.game.effort], _EFFORTS[self.game.opponent_effort]

    @property
    def evidence(self) -> float:
        return boosting.evidence_of(self.game)


def boosting_evidence(flag: Flag) -> dict[str, Any]:
    rating = RatedBoard.objects.filter(id=flag.first_board).values("rating")[:1]
    boards = RatedBoard.objects.filter(rating=rating, finished_at__isnull=False).order_by("id")
    run = _weigh(flag, list(boards.filter(id__range=(flag.first_board, flag.last_board))))
    later = _weigh(flag, list(boards.filter(id__gt=flag.last_board).reverse()[:_LATER_GAMES])[::-1])
    wins = [each for each in run if each.game.result == "won"]
    fed = [each for each in wins if each.evidence > 0]
    totals = {
        "wins": len(wins),
        "untried": sum(each.game.opponent_effort != "tried" for each in wins),
        "strangers": sum(each.game.is_stranger for each in wins),
        "gain": sum(each.board.gain for each in fed),
        "aborts": sum(each.game.result == "void" and each.evidence > 0 for each in run),
    }
    return {"run": run, "later": later, "totals": totals}


def _weigh(flag: Flag, boards: list[RatedBoard]) -> list[WeighedGame]:
    opponents = Player.objects.in_bulk([board.opponent_id for board in boards if board.opponent_id])
    kept = set(Room.objects.filter(id__in=[board.room_id for board in boards]).values_list("id", flat=True))
    return [
        WeighedGame(board, game, opponents.get(board.opponent_id), board.room_id in kept)
        for board, game in zip(boards, as_games(flag.player_id, boards), strict=True)
    ]
