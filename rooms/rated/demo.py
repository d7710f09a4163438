"""For `mastermind demo`: a careful player races one who copies a solver, until the solver is flagged."""

from collections.abc import Iterator
from random import Random
from uuid import UUID

from django.db import transaction

from core import clock
from core.code_guessing import Caller
from core.demo import Sample
from core.digests import digest_id
from mastermind.instants import SECOND
from mastermind.rating.pairing import Seeker
from mastermind.room.commands import MakeGuess
from mastermind.room.draft import World
from mastermind.room.state import Seat
from mastermind.rule_sets import Rules
from mastermind.solver.bots import Level, strategy
from players.actions.players import create_player
from rooms.actions.rooms import perform
from rooms.models import Room
from rooms.rated.actions import queue, skill
from rooms.rated.models import Flag, RatedBoard

_RULES: Rules = "classic"
_ROLES: dict[Seat, tuple[str, Level, int]] = {  # A name, a way to play, and the milliseconds a guess.
    "host": ("Demo Raven", "perfect", 6_204),
    "guest": ("Demo Dove", "medium", 11_371),
}
_MOST_GAMES = 40  # Over twice what any simulated solver has needed.
_GAME_GAP = 9 * 3600 * SECOND  # So that the two never meet too often to be rated.


def play_samples() -> Iterator[Sample]:
    title = "A rated race, the first of several"
    first = Room.objects.filter(idempotency_key=(key := digest_id("demo", title)))
    if is_new := not first.exists():
        _play_until_flagged(key)
    room = first.get()
    yield Sample(room.code, title, is_new)
    if flag := Flag.objects.filter(player=room.host).order_by("id").first():
        yield Sample(str(flag), "Its host, flagged as a solver", is_new)


def _play_until_flagged(key: UUID) -> None:
    """Gives the first room this idempotency key."""
    players = {seat: create_player(name)[0].id for seat, (name, _, _) in _ROLES.items()}
    start = clock.now() - _MOST_GAMES * _GAME_GAP
    for game in range(_MOST_GAMES):
        room_id = _play(players, start + game * _GAME_GAP, None if game else key)
        for board in RatedBoard.objects.filter(room_id=room_id):
            skill.review(board)
        if Flag.objects.filter(player=players["host"]).exists():
            return


# One transaction, so that a running server neither pairs these two with real players nor times them out.
@transaction.atomic
def _play(players: dict[Seat, UUID], start: int, key: UUID | None) -> UUID:
    tickets = {player: queue.join(player, _RULES) for player in players.values()}
    host, guest = (Seeker(str(player), _RULES, ticket.rating, start) for player, ticket in tickets.items())
    code = queue.seat((host, guest), World(start, clock.CHANCE))
    assert code is not None
    Room.objects.filter(code=code).update(idempotency_key=key)
    state, chance = Room.objects.get(code=code).load(), Random()
    while state.owed:
        at, owed = min(
            ((owed.since + _ROLES[owed.seat][2], owed) for owed in state.owed), key=lambda due: due[0]
        )
        board = state.boards[owed.board - 1]
        pegs = strategy(_ROLES[owed.seat][1], _RULES, chance)(board.clues)
        guess = MakeGuess(board=board.board, number=board.answered + 1, pegs=pegs)
        state = perform(code, Caller(str(players[owed.seat])), guess, world=World(at, clock.CHANCE)).state
    return UUID(state.id)
