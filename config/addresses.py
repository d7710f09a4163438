"""The names that the service is reached by: PUBLIC_URL, MASTERMIND_PROXY_URL and ALLOWED_HOSTS."""

import logging
import re
from ipaddress import IPv6Address
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from config.environment import is_web_address, text
from config.hostnames import with_ascii_host

_USUAL_PORTS = {"http": 80, "https": 443}

logger = logging.getLogger(__name__)


def public_url() -> str | None:
    """As a browser writes its origin, which the admin's forms are checked against."""
    url = text("PUBLIC_URL")
    if url is None:
        return None
    host = _host_of(url) if is_web_address(url) else None
    if not host or (parts := urlsplit(url)).query or parts.fragment:
        raise ImproperlyConfigured(
            "Set PUBLIC_URL to a scheme and a host alone, as in https://play.example.com. "
            "A sub-path cannot be served."
        )
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def proxy_url() -> str | None:
    """Where Compose's replicas find their proxy. Clients never use this address."""
    url = text("MASTERMIND_PROXY_URL")
    if url and not is_web_address(url):
        raise ImproperlyConfigured("Set MASTERMIND_PROXY_URL to an address like http://proxy:2020.")
    return url and url.rstrip("/")


def allowed_hosts(url: str | None) -> list[str]:
    public = [host] if url and (host := _host_of(url)) else []
    listed = text("ALLOWED_HOSTS") or ""
    if re.match(r"""\[\s*["']""", listed):  # A list, as Python or JSON writes it.
        listed = listed.strip("[]")
    if entries := re.findall(r"""[^\s,;"']+""", listed):
        return [*_patterns(entries), *public]
    # With no name given, friends on one network arrive by whatever address the machine has.
    return [*public, "localhost", "127.0.0.1", "[::1]"] if public else ["*"]


def _patterns(entries: list[str]) -> list[str]:
    """An entry that no request could match does no harm beside one that works."""
    patterns = {entry: _pattern(entry) for entry in entries}
    usable = list(filter(None, patterns.values()))
    if useless := [entry for entry, pattern in patterns.items() if not pattern]:
        advice = f"Set ALLOWED_HOSTS to names like play.example.com or .example.com, not {useless[0]!r}."
        if not usable:
            raise ImproperlyConfigured(advice)
        logger.warning(advice)
    return usable


def _pattern(entry: str) -> str | None:
    if entry == "*":
        return entry
    scheme, name = re.split(r"(?<=://)", entry, maxsplit=1) if "://" in entry else ("//", entry)
    subdomains = "." if name.startswith((".", "*.")) else ""
    name = name.removeprefix("*").removeprefix(".") if subdomains else name
    host = _host_of(f"{scheme}[{name}]" if _is_ipv6(name) else scheme + name)
    return host and subdomains + host


def _host_of(url: str) -> str | None:
    """As it stands in a Host header, less the port. None if Django would refuse it, or there is a path."""
    try:
        parts = urlsplit(with_ascii_host(url))
        name = parts.hostname or ""
        host = f"[{name}]" if ":" in name else name
    except ValueError:
        return None
    return None if parts.path.strip("/") else split_domain_port(host)[0] or None


def _is_ipv6(name: str) -> bool:
    try:
        IPv6Address(name)
    except ValueError:
        return False
    return True
