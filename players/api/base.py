"""The base of every route that needs a token."""

from typing import Any
from uuid import UUID

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from core import rate_limits
from core.api.endpoint import Endpoint
from core.callers import bearer_token
from mastermind.inputs import quote
from mastermind.refusal import Refusal
from players.actions.callers import callers
from players.models import Player
from players.queries import banned, identify

_ROWS_PER_READ = 20


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, bool]:
        """Gives the player, and whether they are banned."""
        return identify(token_of(request))


class PlayerEndpoint(Endpoint):
    authentication_classes = [BearerToken]
    callers = callers
    open_to_banned: tuple[str, ...] = ()  # The methods that a banned player may still use.

    @property
    def player(self) -> Player:
        player: object = self.request.user
        assert isinstance(player, Player)
        return player

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.auth and request.method not in self.open_to_banned:
            raise banned()
        rate_limits.spend("reads" if request.method in ("GET", "HEAD") else "commands", str(self.player.id))

    def charge_for_rows(self, rows: int) -> None:
        """Counts a long reply as several reads."""
        if rows > _ROWS_PER_READ:
            rate_limits.spend("reads", str(self.player.id), rows // _ROWS_PER_READ)


def read_id(typed: str, kind: str) -> UUID:
    """The id in a route's path."""
    try:
        return UUID(typed)
    except ValueError:
        raise Refusal("not_found", f"No {kind} has the id {quote(typed)}.") from None


def token_of(request: Request) -> str:
    if token := bearer_token(request.META.get("HTTP_AUTHORIZATION", "")):
        return token
    raise Refusal("unauthenticated", "Send the header `Authorization: Bearer <token>`.")
