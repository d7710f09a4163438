"""A copy of the web client's token in a cookie, from which it can be restored.

Safari erases a site's storage after a week without a visit, and gives an app on the Home Screen only cookies.
The cookie holds the device's own token, so revoking the token revokes the cookie. The API never reads it.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseForbidden, JsonResponse
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.csrf import csrf_exempt
from rest_framework.request import Request

from core import rate_limits
from core.api.problems import problem_response
from mastermind.refusal import Refusal
from players.api.base import token_of
from players.queries import identify

_COOKIE_LIFETIME = timedelta(days=400)  # The most that browsers allow.


# Django's CSRF check needs a token in the page. `_is_same_origin` does its job from the browser's headers.
@method_decorator(csrf_exempt, name="dispatch")
class WebSession(View):
    http_method_names = ["put", "post", "delete"]

    def dispatch(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase
        try:
            response = super().dispatch(request) if _is_same_origin(request) else _refuse_origin()
        except Refusal as refusal:
            response = problem_response(refusal)
        add_never_cache_headers(response)
        return response

    def put(self, request: HttpRequest) -> HttpResponse:
        """Stores the bearer token in the cookie, or renews it."""
        token = token_of(Request(request))
        _check(token)
        return _setting_cookie(request, token, _COOKIE_LIFETIME)

    def post(self, request: HttpRequest) -> HttpResponse:
        """Gives the cookie's token, or 204 if there is none that works."""
        if not (token := request.COOKIES.get(_cookie_name(request))):
            return HttpResponse(status=204)
        try:
            _check(token)
        except Refusal as refusal:
            if refusal.code != "unauthenticated":
                raise
            return self.delete(request)
        return JsonResponse({"token": token})

    def delete(self, request: HttpRequest) -> HttpResponse:
        return _setting_cookie(request, "", timedelta())


def _check(token: str) -> None:
    """Refuses an unknown token. A banned player's passes, as they can still export or erase their data."""
    player, _ = identify(token)
    rate_limits.spend("reads", str(player.id))


def _is_same_origin(request: HttpRequest) -> bool:
    # Pages cannot forge either header. Browsers send the first only over HTTPS and to localhost.
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    own = f"{request.scheme}://{request.get_host()}"
    return request.headers.get("Origin") in (own, settings.PUBLIC_URL or own)


def _refuse_origin() -> HttpResponse:
    return HttpResponseForbidden("Only this site's own pages may use /session.", content_type="text/plain")


def _cookie_name(request: HttpRequest) -> str:
    # With this prefix, browsers let neither a sibling domain nor a plain HTTP reply plant the cookie.
    return "__Host-mastermind_player" if request.is_secure() else "mastermind_player"


def _setting_cookie(request: HttpRequest, value: str, lifetime: timedelta) -> HttpResponse:
    response = HttpResponse(status=204)
    response.set_cookie(
        _cookie_name(request),
        value,
        max_age=lifetime,
        # `__Host-` demands "/". Otherwise a narrow path keeps it from pages on the host's other ports.
        path="/" if request.is_secure() else "/session",
        secure=request.is_secure(),
        httponly=True,
        samesite="Strict",
    )
    return response
