"""The client's address and scheme, from the X-Forwarded headers of as many proxies as are configured."""

import logging
import re
from functools import cache
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from core.api.problems import problem_response
from mastermind.refusal import Refusal

# Some proxies add the client's port: 203.0.113.4:50004, [2001:db8::4]:50004.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
_NOT_UPGRADED = (
    "This address is a WebSocket, but the request asked for no upgrade. "
    "A proxy in front must pass on the Upgrade and Connection headers, over HTTP/1.1."
)

logger = logging.getLogger(__name__)


def apply_forwarded_headers(scope: dict[str, Any]) -> dict[str, Any]:
    # Daphne takes root_path from a header that any client can send.
    scope["root_path"] = ""
    if address := _forwarded_address(scope):
        scope["client"] = [address, 0]
    scheme = _forwarded(scope, b"x-forwarded-proto")[-1:] or ["https" if settings.HTTPS else "http"]
    if scheme[0].lower() in ("https", "wss"):
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    return scope


def not_upgraded(request: HttpRequest) -> HttpResponse:
    """Answers a plain request to a socket's address."""
    if "Sec-WebSocket-Key" in request.headers:
        _warn_once(_NOT_UPGRADED)  # Logged too, since a browser never shows the reply to a handshake.
    return problem_response(Refusal("invalid_request", _NOT_UPGRADED))


def _forwarded_address(scope: dict[str, Any]) -> str | None:
    # Each proxy appends the address that it saw. Whatever stands further left, the client wrote.
    if not (hops := _forwarded(scope, b"x-forwarded-for")):
        return None
    try:
        hop = hops[-settings.TRUSTED_PROXIES]
        parts = _WITH_PORT.fullmatch(hop)
        return str(ip_address(parts[1] or parts[2] if parts else hop))
    except (IndexError, ValueError):
        _warn_once(
            "X-Forwarded-For has no address where MASTERMIND_PROXIES says to look, "
            "so such clients share the proxy's rate limits."
        )
        return None


def _forwarded(scope: dict[str, Any], header: bytes) -> list[str]:
    if not settings.TRUSTED_PROXIES:
        return []
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [hop.strip() for value in values for hop in value.split(",")]


@cache
def _warn_once(message: str) -> None:
    logger.warning(message)
