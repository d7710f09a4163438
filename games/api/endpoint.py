"""The base of every API view. One `@Operation` drives parsing, rendering and the OpenAPI document."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.http import HttpResponse
from pydantic import TypeAdapter
from rest_framework.request import Request
from rest_framework.views import APIView

from games.api.problems import as_refusal, problem_response
from games.api.reading import BearerToken, body_of, query_of
from games.models import Player
from games.runtime import rate_limits
from mastermind.inputs import Body
from mastermind.refusal import Code, Refusal

Handler = Callable[..., Any]


@dataclass(frozen=True)
class Operation:
    name: str
    summary: str
    reply: Any = None
    body: type[Body] | None = None
    query: type[Body] | None = None
    status: int = 200
    refusals: tuple[Code, ...] = ()  # Beyond those that any request can get.
    idempotency_key: bool = False

    @cached_property
    def reply_shape(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.reply)

    def __call__(self, handler: Handler) -> Handler:
        @wraps(handler)
        def respond(view: "Endpoint", request: Request, **path: str) -> HttpResponse:
            inputs: dict[str, object] = dict(path)
            if request.method not in ("GET", "HEAD") and not view.public:
                rate_limits.spend("commands", str(view.player.id))
            if self.body:
                inputs["body"] = body_of(request._request, self.body)
            if self.query:
                inputs["query"] = query_of(request._request, self.query)
            return self._render(handler(view, **inputs))

        respond.operation = self  # type: ignore[attr-defined]
        return respond

    def _render(self, reply: object) -> HttpResponse:
        content = b"" if self.reply is None else self.reply_shape.dump_json(reply)
        return HttpResponse(content, "application/json", self.status, headers={"Cache-Control": "no-store"})


class Endpoint(APIView):
    http_method_names = ["get", "head", "post", "patch", "delete"]
    authentication_classes = [BearerToken]
    public = False

    @property
    def player(self) -> Player:
        player: object = self.request.user
        assert isinstance(player, Player)
        return player

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # Replies are JSON whatever is accepted, so there is nothing to negotiate.
        if request.method not in self.allowed_methods:
            raise Refusal("method_not_allowed", f"This route takes {', '.join(self.allowed_methods)}.")
        if not self.public:
            self.perform_authentication(request)

    def handle_exception(self, exc: Exception) -> Any:
        return problem_response(as_refusal(exc))
