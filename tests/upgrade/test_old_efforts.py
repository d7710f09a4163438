"""Release 830bed9 did not store whether a player tried, so the upgrade judges that from what is left."""

import json
from uuid import UUID

import pytest

from rooms.rated.models import RatedBoard
from tests.support.migrating import RELEASE_830BED9, stored_at

CLUE = {"pegs": ["red", "orange", "yellow", "green"], "answer": {"black": 1, "white": 0}}
DELETED = None
# The winner's guesses, whether they cracked the code, the loser's guesses, and the loser's effort.
PRUNED_GAMES = [
    (2, True, 2, "tried"),
    (3, True, 2, "tried"),
    (6, True, 3, "gave_up"),
    (1, False, 5, "gave_up"),
    (0, False, 0, "gave_up"),
    (DELETED, False, 3, "tried"),
    (DELETED, False, 2, "gave_up"),
]


@pytest.mark.slow
def test_a_loser_gave_up_unless_the_winners_score_cut_them_short(transactional_db):
    def add_board(game, seat, result, guesses, played_out):
        player = apps.get_model("players", "Player").objects.create(name=seat)
        figures = (
            "start_rating",
            "start_deviation",
            "start_volatility",
            "opponent_rating",
            "opponent_deviation",
        )
        apps.get_model("rooms", "RatedBoard").objects.create(
            rating=apps.get_model("rooms", "Rating").objects.create(player=player, rules="distinct"),
            room_id=UUID(int=game),
            seat=seat,
            result=result,
            played_out=played_out,
            clues=json.dumps({"v": 1, "data": [CLUE] * guesses}),
            **dict.fromkeys(("started_at", "finished_at", *figures), 1),
        )

    with stored_at([("rooms", "0005_queue_and_ratings"), *RELEASE_830BED9]) as apps:
        for game, (winners, cracked, losers, _) in enumerate(PRUNED_GAMES):
            add_board(game, "guest", "lost", losers, played_out=False)
            if winners is not DELETED:
                add_board(game, "host", "won", winners, cracked)
    boards = RatedBoard.objects.order_by("room_id")
    assert [board.effort for board in boards.filter(result="lost")] == [game[-1] for game in PRUNED_GAMES]
    assert [(board.opponent_effort, board.rating.opponents) for board in boards.filter(result="won")] == [
        (effort, int(effort == "tried")) for winners, *_, effort in PRUNED_GAMES if winners is not DELETED
    ]
