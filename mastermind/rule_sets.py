"""The rule sets. Each says how many holes a row has, and what may go in them."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal

from mastermind.code_sets import CodeSet
from mastermind.pegs import COLORS, Color, Pegs
from mastermind.refusal import Refusal

# A rule set's name. This is what is stored and sent.
Rules = Literal["distinct", "classic", "advanced", "kids", "eight", "bulls", "super"]


@dataclass(frozen=True)
class RuleSet:
    name: Rules
    holes: int
    colors: tuple[Color, ...]
    repeats: bool = True
    digits: bool = False  # Clients draw each colour as its place in `colors`, counting from 0.
    extra_guesses: int = 0  # Added to each solo stage's limit.
    rated: bool = False  # Offered in quick match.
    proven: bool = True  # False if it is too big to prove that the solver's stored strategy is the best.

    @cached_property
    def codes(self) -> CodeSet:
        """Every legal row."""
        rows = CodeSet.of_all(self.holes, self.colors)
        return rows if self.repeats else rows.without_repeats()

    def definition(self) -> dict[str, Any]:
        """What clients are told of it, by `GET /rules` and in the schemas."""
        return asdict(self) | {"codes": len(self.codes)}

    def label(self, color: Color) -> str:
        """What players call a colour."""
        return str(self.colors.index(color)) if self.digits and color in self.colors else color

    def why_foreign(self, pegs: Pegs) -> str | None:
        """Why these pegs cannot be put on this rule set's board at all, or None if they can."""
        if len(pegs) != self.holes:
            return f"A row needs {self.holes} pegs under {self.name} rules, not {len(pegs)}."
        for peg in pegs:
            if peg not in self.colors:
                return f"{peg} is not a colour under {self.name} rules. Use {', '.join(self.colors)}."
        return None

    def why_illegal(self, pegs: Pegs) -> str | None:
        """Why this rule set forbids these pegs, or None if it allows them."""
        if reason := self.why_foreign(pegs):
            return reason
        if not self.repeats and len(set(pegs)) < len(pegs):
            return f"{max(pegs, key=pegs.count)} is used more than once, which {self.name} rules forbid."
        return None

    def require_legal(self, pegs: Pegs) -> None:
        if reason := self.why_illegal(pegs):
            raise Refusal("invalid_pegs", reason)


def _first(count: int) -> tuple[Color, ...]:
    return tuple(color for color in COLORS if color != "blank")[:count]


RULE_SETS: dict[Rules, RuleSet] = {
    rule_set.name: rule_set
    for rule_set in (
        RuleSet("distinct", 4, _first(6), repeats=False, rated=True),
        RuleSet("classic", 4, _first(6), rated=True),
        RuleSet("advanced", 4, (*_first(6), "blank"), rated=True),
        RuleSet("kids", 3, _first(6)),
        RuleSet("eight", 4, _first(8), extra_guesses=1),
        RuleSet("bulls", 4, _first(10), repeats=False, digits=True, extra_guesses=1),
        RuleSet("super", 5, _first(8), extra_guesses=2, proven=False),
    )
}
RATED_RULES = tuple(name for name, rule_set in RULE_SETS.items() if rule_set.rated)
MIN_HOLES = min(rule_set.holes for rule_set in RULE_SETS.values())
MAX_HOLES = max(rule_set.holes for rule_set in RULE_SETS.values())


def why_unrated(rules: Rules) -> str | None:
    if rules in RATED_RULES:
        return None
    return f"{rules} has no quick match and no ratings; those are for {', '.join(RATED_RULES)}"
