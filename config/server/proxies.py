"""Who the client is. Forwarding headers count only as far as the configured number of proxies."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings


def as_client_sent_it(scope: dict[str, Any]) -> dict[str, Any]:
    # Daphne takes root_path from a header that any client can send.
    scope["root_path"] = ""
    if address := _forwarded_address(scope):
        scope["client"] = [address, 0]
    scheme = _forwarded(scope, b"x-forwarded-proto")[-1:] or ["https" if settings.HTTPS else "http"]
    if scheme[0] in ("https", "wss"):
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    return scope


def _forwarded_address(scope: dict[str, Any]) -> str | None:
    # Each proxy appends the address that it saw. Whatever stands further left, the client wrote.
    hops = _forwarded(scope, b"x-forwarded-for")
    try:
        return str(ip_address(hops[-settings.TRUSTED_PROXIES]))
    except (IndexError, ValueError):
        return None


def _forwarded(scope: dict[str, Any], header: bytes) -> list[str]:
    if not settings.TRUSTED_PROXIES:
        return []
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [hop.strip() for value in values for hop in value.split(",")]
