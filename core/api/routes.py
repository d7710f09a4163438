"""Path parameters that describe themselves for OpenAPI, the list of routes, and optional trailing slashes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import URLResolver, get_resolver, register_converter
from django.urls.converters import StringConverter

from core.api.endpoint import Endpoint
from mastermind.inputs import quote
from mastermind.refusal import Refusal
from mastermind.rule_sets import RULE_SETS

API_BASE = "/api/v1"


class PathParameter(StringConverter):
    """Matches any text and leaves the view to check it, so that a bad value gets a specific error."""

    description: str
    schema: dict[str, Any] = {"type": "string"}


class Ordinal(PathParameter):
    regex = "[-+.0-9]+"  # Whatever looks like a number. `read_ordinal` checks it.
    description = "Counted from 1."
    schema = {"type": "integer", "minimum": 1, "maximum": 10}


class RuleSet(PathParameter):
    description = "A rule set."
    schema = {"type": "string", "enum": list(RULE_SETS)}


class RatedRuleSet(RuleSet):
    description = "A rule set that `GET /rules` gives as `rated`."


class PlayerId(PathParameter):
    description = "A player's `id`."
    schema = {"type": "string", "format": "uuid"}


register_converter(Ordinal, "ordinal")
register_converter(PlayerId, "player_id")
register_converter(RuleSet, "rule_set")
register_converter(RatedRuleSet, "rated_rule_set")


def read_ordinal(typed: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", typed):
        raise Refusal("not_found", f"A number in a path is written in digits alone, not as {quote(typed)}.")
    return int(typed)


@dataclass(frozen=True)
class Route:
    path: str  # As OpenAPI writes it: /api/v1/rooms/{code}.
    endpoint: type[Endpoint]
    parameters: dict[str, Any]


def api_routes() -> Iterator[Route]:
    for group in get_resolver().url_patterns:
        for entry in group.url_patterns if isinstance(group, URLResolver) else ():
            endpoint: Any = getattr(entry.callback, "view_class", object)
            if issubclass(endpoint, Endpoint):
                path = re.sub(r"<\w+:(\w+)>", r"{\1}", f"/{group.pattern}{entry.pattern}")
                yield Route(path, endpoint, entry.pattern.converters)


def optional_slash(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware that ignores a trailing slash on an API route."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith(API_BASE):
            request.path_info = request.path_info.removesuffix("/")
        return get_response(request)

    return middleware
