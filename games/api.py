"""The rules of play, and what the routes of several features share."""

from dataclasses import dataclass
from uuid import UUID

from core.api.endpoint import Endpoint, Operation
from mastermind.inputs import fold
from mastermind.pegs import COLORS, HEX, RULE_SETS, SYMBOLS, Color, Rules
from mastermind.refusal import Refusal
from mastermind.room.commands import GUESS_LIMITS
from mastermind.solo import STAGE_LIMITS


@dataclass(frozen=True)
class ColorView:
    """Each colour has its own shape as `symbol`, for colour-blind players."""

    name: Color
    symbol: str
    hex: str


@dataclass(frozen=True)
class RuleBook:
    colors: list[ColorView]
    rules: tuple[Rules, ...]
    stage_limits: tuple[int, ...]
    guess_limits: tuple[int, ...]


class RulesOfPlay(Endpoint):
    @Operation("getRules", "The colours, rule sets and guess limits.", RuleBook)
    def get(self) -> RuleBook:
        colors = [ColorView(color, SYMBOLS[color], HEX[color]) for color in COLORS]
        return RuleBook(colors, RULE_SETS, STAGE_LIMITS, GUESS_LIMITS)


@dataclass(frozen=True)
class RankedPlayer:
    id: UUID
    name: str


def read_rule_set(typed: str) -> Rules:
    """The rule set in a route's path."""
    for rules in RULE_SETS:
        if rules == fold(typed):
            return rules
    raise Refusal("not_found", f"The rule sets are {', '.join(RULE_SETS)}.")
