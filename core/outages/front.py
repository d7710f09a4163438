"""The front is whatever stands between the clients and this process: a proxy, and the network before it.

This module calls the service through its front, answers such calls, and notes when clients last got through.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.core.signing import BadSignature, Signer

from core import clock

PROXY_QUERY = b"proxy"  # The proxy asks for /healthz?proxy before each request, to find a live process.
_CHECK_QUERY = "check="
_PROOF_HEADER = "mastermind-proof"

Receive = Callable[[], Awaitable[dict[str, Any]]]


def addresses() -> list[str]:
    """The addresses to check. They come from the settings alone, so a client cannot choose one."""
    return list(filter(None, (settings.PROXY_URL, settings.PUBLIC_URL))) if settings.TRUSTED_PROXIES else []


class Clients:
    """When this process last heard a client of the API that had come through the front."""

    def __init__(self) -> None:
        self.request_at = 0
        self.frame_at = 0
        self.have_used_public_url = False

    def note(self, scope: dict[str, Any], receive: Receive) -> Receive:
        """Notes a request or a handshake, and gives a `receive` that notes a socket's frames too."""
        if not (settings.TRUSTED_PROXIES and scope["path"].startswith(("/api/", "/ws/"))):
            return receive
        headers = dict(scope["headers"])
        peer = (scope.get("client") or [""])[0]
        if b"x-forwarded-for" not in headers and peer.removeprefix("::ffff:").startswith(("127.", "::1")):
            return receive  # A program on this machine gets in whether or not the front is up.
        self.request_at = clock.now()
        if settings.PUBLIC_URL and not self.have_used_public_url:
            host = headers.get(b"host", b"").decode("latin-1").lower()
            self.have_used_public_url = host in _spellings_of_host(settings.PUBLIC_URL)

        async def noting_frames() -> dict[str, Any]:
            message = await receive()
            if message["type"] == "websocket.receive":
                self.frame_at = clock.now()
            return message

        return noting_frames if scope["type"] == "websocket" else receive


async def leads_here(url: str, seconds: float) -> bool:
    """Whether a new connection to this address reaches, in time, a process that has our secret key."""
    nonce = secrets.token_hex(16)
    check = f"{url}/healthz?{_CHECK_QUERY}{_signer('check').sign(nonce)}"
    try:
        async with asyncio.timeout(seconds), _client().stream("GET", check) as reply:
            return bool(reply.headers.get(_PROOF_HEADER) == _signer("proof").signature(nonce))
    except (TimeoutError, httpx.HTTPError, httpx.InvalidURL):
        return False


def reply_to_check(scope: dict[str, Any]) -> list[tuple[bytes, bytes]] | None:
    """The headers that answer a check by the proxy or by one of our processes. None for any other request."""
    if scope["path"] != "/healthz" or scope["type"] != "http":
        return None
    headers = [(b"cache-control", b"no-store")]
    if scope["query_string"] == PROXY_QUERY:
        return headers
    try:
        nonce = _signer("check").unsign(scope["query_string"].decode("latin-1").removeprefix(_CHECK_QUERY))
    except BadSignature:
        return None
    return [*headers, (_PROOF_HEADER.encode(), _signer("proof").signature(nonce).encode())]


def _spellings_of_host(url: str) -> tuple[str, str]:
    """With its port and without, since some proxies drop that from the Host header."""
    parts = urlsplit(url)
    return parts.netloc, parts.netloc.removesuffix(f":{parts.port}")


def _signer(purpose: str) -> Signer:
    return Signer(salt=f"front.{purpose}", sep=".")


@cache
def _client() -> httpx.AsyncClient:
    # The signed reply proves who answered and the request holds no secret, so any certificate is accepted.
    return httpx.AsyncClient(
        verify=False, trust_env=False, timeout=None, limits=httpx.Limits(max_keepalive_connections=0)
    )


clients = Clients()
