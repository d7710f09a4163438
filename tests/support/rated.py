"""Rated games, played through the API. Inside this process, the tests stand in for the background jobs."""

from uuid import uuid4

from django.contrib.auth.models import User

from core.code_guessing import Caller
from mastermind.room.commands import Ruling
from mastermind.solver.review import review_board
from rooms.actions.rooms import perform
from rooms.models import Room
from rooms.rated.actions import queue, skill
from rooms.rated.models import Rating
from tests.support.rows import other_than


def rated_game(host, guest, time, rules="distinct"):
    """A game whose countdown is over."""
    for player, wait in ((host, 1), (guest, 10)):
        player.post("/queue", rules=rules)
        time.advance(wait)
    queue.pair_waiting()
    time.advance(5)
    return host.see({"code": host.get("/queue")["room"]})


def beat(winner, loser, time, rules="distinct"):
    return give_up(loser, rated_game(winner, loser, time, rules))


def give_up(player, room):
    """Resigns after one guess, which is the quickest way to a rated result."""
    miss(player, room, 1 if player.see(room)["you"] == "host" else 2)
    return player.do(room, "resign")


def miss(player, room, board, number=1):
    return player.do(room, "guess", board=board, number=number, pegs=other_than(secret_of(room, board)))


def secret_of(room, board):
    return Room.objects.get(code=room["code"]).load().kept_code(board).pegs


def overrule(room, complainer, outcome):
    """Staff rule on a player's complaint. Each player can make one."""
    if complainer:
        complainer.do(room, "dispute", reason="Look again.")
    staff = User.objects.create(username=uuid4().hex)
    perform(room["code"], Caller(), Ruling("upheld", outcome, "Looked.", staff.id))


def rating_of(player, rules="distinct"):
    return player.get("/me")["ratings"].get(rules)


def history_of(player, rules="distinct"):
    """Oldest first."""
    return player.get(f"/players/{player.id}/ratings/{rules}?limit=100")["results"][::-1]


def review_all(monkeypatch):
    """With the real solver, but in this process, which spares starting its child."""
    monkeypatch.setattr("games.reviews.solver_process.review", review_board)
    while skill.review_next():
        pass


def outplay(winner, loser, time, rules="distinct"):
    """A game that both play to its end."""
    room = rated_game(winner, loser, time, rules)
    winner.do(room, "guess", board=1, number=1, pegs=secret_of(room, 1))
    return miss(loser, room, 2)


def settle(*players, time):
    """Lowers their deviations, as a dozen games would."""
    for player in players:
        Rating.objects.update_or_create(
            player_id=player.id, rules="distinct", defaults={"deviation": 100, "measured_at": time.now}
        )


def listed(player, path="/ratings/distinct?limit=3"):
    """The rank and id of each row, over all pages."""
    page = player.get(path)
    rows = [(row["rank"], row["player"]["id"]) for row in page["results"]]
    return rows + (listed(player, page["next"]) if page["next"] else [])


def list_everyone(server):
    """Stands in for the many games that would earn each rating on a running server its place on the list."""
    statements = (
        "from rooms.rated.actions.ranking import relist_player",
        "Rating.objects.update(settled_until=2**50, opponents=5)",
        "for rating in Rating.objects.all(): relist_player(rating.player_id)",
    )
    server.manage("shell", "-c", "\n".join(statements))
