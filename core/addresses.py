"""A client's address, as rate limits and queues count it."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    return _network_of(request.META.get("REMOTE_ADDR", ""))


def address_of_scope(scope: Any) -> str:
    return _network_of((scope.get("client") or [""])[0])


@lru_cache(4096)
def _network_of(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose from, so that counts as one address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address
