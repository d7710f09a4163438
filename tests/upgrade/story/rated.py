"""Rated play: a league of six that settles its ratings, two who settle theirs by resigning, and live games.

Each member of the league meets just the other five, one of whom is a solver and one of whom is later deleted.
"""

from itertools import count
from random import Random

from mastermind.pegs import Answer, Clue
from mastermind.solver.bots import strategy
from tests.support.rows import fitting_codes, other_than
from tests.support.services import wait_until

_LEAGUE = ["cleo", "dev", "eli", "cheat", "solver", "retired"]
_COLLUDERS = ["tit", "tat"]
_RULES = "distinct"
_WELL_SETTLED = 107  # A deviation that stays settled through the story's last days.


def play_season(story):
    for role in (*_LEAGUE, *_COLLUDERS):
        story.enter(role)
    for number in count():
        assert number < 30, "The solver was not flagged."
        _play_round(story, number)
        if not _is_settled(story, _COLLUDERS):
            story.players[_COLLUDERS[number % 2]].do(_match(story, _COLLUDERS), "resign")
        elif _is_settled(story, _LEAGUE) and _flagged(story):
            break
    assert _flagged(story) == [story.players["solver"].id.replace("-", "")]


def end_season(story):
    """These rooms are not pruned, so only the cheat is left with no trace of who the retired player was."""
    for role in ("cleo", "dev", "eli", "solver"):
        (room,) = _play_pairs(story, [(role, "retired")], winning_guess=3)
    story.lasting.append(("solver", f"/rooms/{room['code']}/boards/1/review"))
    for role in sorted({*_LEAGUE, *_COLLUDERS} - {"retired"}):
        story.changing.append((role, "/me"))
    story.lasting += [
        (role, f"/players/{story.players[role].id}/ratings/{_RULES}") for role in ("cleo", "tit")
    ]
    story.changing.append(("cleo", f"/ratings/{_RULES}"))
    listed = {row["player"]["id"] for row in story.ada.get(f"/ratings/{_RULES}")["results"]}
    assert listed == {story.players[role].id for role in (*_LEAGUE, *_COLLUDERS)}


def leave_games_under_way(story):
    """In each, the first of the pair has made a guess and the second has not."""
    for role in ("keen", "idle"):
        story.enter(role)
    rooms = {pair: _match(story, pair) for pair in (("cleo", "dev"), ("keen", "idle"))}
    for (role, _), room in rooms.items():
        _guess(story, role, room, lambda code, clues: other_than(code))
    story.notes["rated_rooms"] = {pair[0]: room["code"] for pair, room in rooms.items()}


def _play_round(story, number):
    """Five rounds in a row bring every two together."""
    fixed, *circle = _LEAGUE
    circle = circle[number % 5 :] + circle[: number % 5]
    pairs = [(fixed, circle[0]), (circle[1], circle[4]), (circle[2], circle[3])]
    _play_pairs(story, pairs, winning_guess=2 + number % 2)


def _play_pairs(story, pairs, winning_guess):
    """The lower rating wins, which keeps pairing quick."""
    rooms = {pair: _match(story, pair) for pair in pairs}
    for pair, room in rooms.items():
        winner, loser = sorted(pair, key=lambda role: _rating(story, role)["rating"])
        lengths = {winner: winning_guess, loser: None}
        if "solver" in pair:
            needed = _solve(story, room)
            lengths = {loser: None} if winner == "solver" else {winner: max(1, needed - 1)}
        for role, length in lengths.items():
            _break_code(story, role, room, length)
    wait_until(lambda: not story.site.rows("SELECT 1 FROM rooms_ratedboard WHERE review_at > 0"), seconds=90)
    return rooms.values()


def _match(story, pair):
    players = [story.players[role] for role in pair]
    for player in players:
        player.post("/queue", rules=_RULES)
    code = wait_until(lambda: max(player.get("/queue")["room"] or "" for player in players), pause=0.2)
    return {"code": code, "id": players[0].see({"code": code})["id"]}


def _solve(story, room):
    perfect = strategy("perfect", _RULES, Random(0))
    while not (board := _guess(story, "solver", room, lambda code, clues: perfect(clues)))["cracked"]:
        pass
    return len(board["guesses"])


def _break_code(story, role, room, length):
    """Guesses what fits the clues, and the code itself as guess number `length`, until the game is over."""

    def choose(code, clues):
        others = [pegs for pegs in fitting_codes(_RULES, clues) if list(pegs) != code]
        return code if len(clues) + 1 == length else others[0] if others else other_than(code)

    while _guess(story, role, room, choose)["status"] != "ended":
        pass


def _guess(story, role, room, choose):
    """Waits out the countdown, makes one guess, and gives the board."""
    player = story.players[role]
    seen = player.see(room)
    board = next(board for board in seen["boards"] if board["breaker"] == seen["you"])
    clues = [Clue(tuple(g["pegs"]), Answer(g["black"], g["white"])) for g in board["guesses"]]
    pegs = choose(story.site.kept_codes(room)[board["board"]], clues)
    wait_until(lambda: player.see(room)["server_time"] >= board["opens_at"], pause=0.5)
    after = player.do(room, "guess", board=board["board"], number=len(clues) + 1, pegs=pegs)
    return after["boards"][board["board"] - 1]


def _rating(story, role):
    return story.players[role].get("/me")["ratings"].get(_RULES, {"rating": 1500, "deviation": 350})


def _is_settled(story, roles):
    return all(_rating(story, role)["deviation"] <= _WELL_SETTLED for role in roles)


def _flagged(story):
    return [str(key).replace("-", "") for (key,) in story.site.rows("SELECT player_id FROM rooms_flag")]
