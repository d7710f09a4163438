"""A request's body, query and headers, read strictly."""

import re
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from pydantic import BeforeValidator
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from games.digests import digest_id
from games.models import Player
from games.queries import authenticate
from games.runtime.rate_limits import network_of
from mastermind.inputs import BodyT, quote, read_body, read_object, require_small
from mastermind.refusal import Refusal

_CURL_DEFAULT = "application/x-www-form-urlencoded"


def _digits(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", text := str(value).strip()):
        raise ValueError("should be a whole number, 0 or more")
    return int(text)


FromDigits = BeforeValidator(_digits)


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None]:
        scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise Refusal("unauthenticated", "Send the header `Authorization: Bearer <token>`.")
        return authenticate(token), None


def body_of(request: HttpRequest, kind: type[BodyT]) -> BodyT:
    return read_body(kind, _json_object(request))


def query_of(request: HttpRequest, kind: type[BodyT]) -> BodyT:
    return read_body(kind, {name: request.GET[name] for name in kind.model_fields if name in request.GET})


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def idempotency_key_of(request: HttpRequest, player: Player) -> UUID | None:
    key = request.headers.get("Idempotency-Key", "").strip()
    return digest_id(player.id, key) if key else None


def _json_object(request: HttpRequest) -> dict[str, Any]:
    # DRF's own parsers take a chunked body for an empty one.
    raw = request.body
    require_small(len(raw))
    if not raw.strip():
        return {}
    media_type = (request.content_type or "application/json").lower()
    is_json = media_type == "application/json" or media_type.endswith("+json")
    if is_json or (media_type == _CURL_DEFAULT and b"{" in raw):
        return read_object(raw)
    detail = f"Send JSON with the header `Content-Type: application/json`, not {quote(media_type)}."
    raise Refusal("unsupported_media_type", detail)
