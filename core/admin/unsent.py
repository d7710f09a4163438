"""Keeps the text of a form that was submitted after the login ended, until the user has logged in again."""

from collections.abc import Iterable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_protect

NOTICE = "Your login had ended, so nothing was recorded. Check the page, then send the form again."
_KEY = "unsent_form"
_MAX_VALUE_LENGTH = 10_000


def is_from_this_login(request: HttpRequest) -> bool:
    """Runs Django's CSRF check. Logging in again, even in another tab, invalidates the forms already open."""
    return csrf_protect(lambda _: HttpResponse())(request).status_code == 200


def typed_into(request: HttpRequest, fields: Iterable[str]) -> dict[str, str]:
    return {field: request.POST.get(field, "")[:_MAX_VALUE_LENGTH] for field in fields}


def log_in_first(request: HttpRequest, page: str, fields: Iterable[str]) -> HttpResponse:
    # Store nothing for a cross-site form: the new session's cookie would replace the user's own.
    if request.method == "POST" and is_from_this_login(request):
        request.session[_KEY] = {"page": page, "typed": typed_into(request, fields)}
    return redirect_to_login(page, reverse("admin:login"))


def take(request: HttpRequest) -> dict[str, str] | None:
    """Removes and returns the text that was kept for this page, if there is any."""
    if request.session.get(_KEY, {}).get("page") != request.path:
        return None
    return dict(request.session.pop(_KEY)["typed"])
