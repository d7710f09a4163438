"""A quick match: a race that is born in play, so that nobody can change or leave it without a result."""

from dataclasses import replace

from mastermind.pegs import Rules
from mastermind.rating import glicko
from mastermind.rating.effort import Effort, effort_of
from mastermind.rating.glicko import Result, Strength
from mastermind.room import commands, machine
from mastermind.room.draft import World
from mastermind.room.machine import Outcome
from mastermind.room.state import Occupant, Seat, Seating, Stake, Stakes, State, Verdict, other

Entrant = tuple[str, Strength]  # A player's id, and their strength as the game starts.

_SCORES: dict[Result, float] = {"won": glicko.WIN, "drawn": glicko.DRAW, "lost": glicko.LOSS}


def open_quick_match(
    room_id: str, rules: Rules, host: Entrant, guest: Entrant, world: World, rated: bool = True
) -> Outcome:
    settings = commands.Configure(
        mode="race", keeper="server", rules=rules, guess_limit=10, turn_seconds=60, countdown_seconds=5
    )
    seating = Seating(Occupant(host[0]), Occupant(guest[0]))
    lobby = machine.open_room(room_id, settings.with_defaults(), seating, world)
    stakes = Stakes(_stake(host[1], guest[1]), _stake(guest[1], host[1])) if rated else None
    matched = replace(lobby.state, stakes=stakes, quick_match=True)
    started = machine.apply(matched, host[0], commands.Start(), world)
    return Outcome(started.state, lobby.events + started.events)


def result_for(seat: Seat, verdict: Verdict) -> Result:
    if verdict.winner is None:
        return "drawn" if verdict.reason == "draw" else "void"
    return "won" if verdict.winner == seat else "lost"


def effort_in(state: State, seat: Seat) -> Effort:
    clues = {board.breaker: board.clues for board in state.boards}
    return effort_of(clues[seat], clues[other(seat)], any(fault.seat == seat for fault in state.faults))


def strength_after(own: Strength, opponent: Strength, result: Result) -> Strength:
    return own if result == "void" else glicko.rate(own, [(opponent, _SCORES[result])])


def rating_after(stake: Stake, result: Result) -> int:
    return {"won": stake.won, "drawn": stake.drawn, "lost": stake.lost, "void": stake.before}[result]


def _stake(own: Strength, opponent: Strength) -> Stake:
    won, drawn, lost = (round(strength_after(own, opponent, result).rating) for result in _SCORES)
    return Stake(round(own.rating), won, drawn, lost)
