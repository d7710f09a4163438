from django.http import HttpRequest

from core.api.reading import address_of


def login_address(request: HttpRequest) -> str | None:
    """What failed logins are counted by. An IPv6 network counts as one address, as it does for the API."""
    return address_of(request).partition("/")[0] or None
