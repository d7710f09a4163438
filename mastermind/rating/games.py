"""Where ratings meet a room: a quick match's settings, its stakes, and how hard each player tried."""

from mastermind.rating import glicko
from mastermind.rating.effort import Effort, effort_of
from mastermind.rating.glicko import Strength
from mastermind.room.commands import Configure
from mastermind.room.state import Result, Seat, Settings, Stake, Stakes, State, other
from mastermind.rule_sets import Rules

_SCORES: dict[Result, float] = {"won": glicko.WIN, "drawn": glicko.DRAW, "lost": glicko.LOSS}


def quick_match_settings(rules: Rules) -> Settings:
    return Configure(
        mode="race", keeper="server", rules=rules, guess_limit=10, turn_seconds=60, countdown_seconds=5
    ).with_defaults()


def stakes_between(host: Strength, guest: Strength) -> Stakes:
    return Stakes(_stake(host, guest), _stake(guest, host))


def strength_after(own: Strength, opponent: Strength, result: Result) -> Strength:
    return own if result == "void" else glicko.rate(own, [(opponent, _SCORES[result])])


def effort_in(state: State, seat: Seat) -> Effort:
    clues = {board.breaker: board.clues for board in state.boards}
    return effort_of(clues[seat], clues[other(seat)], any(fault.seat == seat for fault in state.faults))


def _stake(own: Strength, opponent: Strength) -> Stake:
    won, drawn, lost = (round(strength_after(own, opponent, result).rating) for result in _SCORES)
    return Stake(round(own.rating), won, drawn, lost)
