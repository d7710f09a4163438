"""The API's routes, for both the URL table and the OpenAPI document."""

from dataclasses import dataclass
from typing import Any

from games.api.routes import ROUTES as GAME_ROUTES
from mastermind.pegs import RULE_SETS
from rooms.api.routes import ROUTES as ROOM_ROUTES

API_BASE = "/api/v1"
ROUTES = GAME_ROUTES | ROOM_ROUTES


@dataclass(frozen=True)
class PathParameter:
    description: str
    schema: dict[str, Any]

    @property
    def pattern(self) -> str:
        return "[0-9]{1,9}" if self.schema["type"] == "integer" else "[^/]+"


_COUNTED = {"type": "integer", "minimum": 1, "maximum": 10}
_PARAMETERS = {
    "run_id": PathParameter("A run's `id`.", {"type": "string", "format": "uuid"}),
    "code": PathParameter("A room's code. Case, spaces and hyphens are ignored.", {"type": "string"}),
    "rules": PathParameter("A rule set.", {"type": "string", "enum": list(RULE_SETS)}),
    "stage": PathParameter("Counted from 1.", _COUNTED),
    "board": PathParameter("Counted from 1.", _COUNTED),
}


def path_parameter(name: str) -> PathParameter:
    return _PARAMETERS[name]
