from dataclasses import dataclass
from uuid import UUID

from games.actions.players import create_player
from games.api.endpoint import Endpoint, Operation
from games.api.reading import address_of
from games.names import Name
from games.runtime import rate_limits
from mastermind.inputs import Body
from mastermind.pegs import COLORS, HEX, RULE_SETS, SYMBOLS, Color, Rules
from mastermind.room.commands import GUESS_LIMITS
from mastermind.solo import STAGE_LIMITS


class NewPlayer(Body):
    """A missing name gets a generated one."""

    name: Name | None = None


@dataclass(frozen=True)
class Credentials:
    """The token is shown this once."""

    id: UUID
    name: str
    token: str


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


class Players(Endpoint):
    public = True

    @Operation("createPlayer", "Become a player. No account is needed.", Credentials, NewPlayer, status=201)
    def post(self, body: NewPlayer) -> Credentials:
        rate_limits.spend("players", address_of(self.request))
        player, token = create_player(body.name)
        return Credentials(player.id, player.name, token)


class RulesOfPlay(Endpoint):
    public = True

    @Operation("getRules", "The colours, rule sets and guess limits.", RuleBook)
    def get(self) -> RuleBook:
        colors = [ColorView(color, SYMBOLS[color], HEX[color]) for color in COLORS]
        return RuleBook(colors, RULE_SETS, STAGE_LIMITS, GUESS_LIMITS)
