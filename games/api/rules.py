from dataclasses import dataclass

from core.api.endpoint import Endpoint, Operation
from mastermind.pegs import COLORS, HEX, RULE_SETS, SYMBOLS, Color, Rules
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
