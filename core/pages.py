"""Whatever is served that is neither an API operation nor the admin."""

import sys

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from core.api.paging import public_url
from core.api.problems import problem_response
from core.database.connections import DATABASE_DOWN
from core.refusals import as_refusal, server_error, unavailable
from core.schemas.documents import document_text
from mastermind.inputs import quote
from mastermind.refusal import Refusal

_POLICY = (
    "default-src 'none'; script-src 'self'; img-src 'self' data:; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@require_safe
def web_client(request: HttpRequest, is_invitation: bool = False) -> HttpResponse:
    # Some browsers do not count a socket to the page's own host as 'self'.
    socket = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
    policy = f"{_POLICY}; style-src 'self'; connect-src 'self' {socket}"
    page = (settings.SOURCE_DIR / "webclient" / "index.html").read_text(encoding="utf-8")
    # The link preview is the same for every room, so a chat service that fetches it learns nothing.
    context = {"is_invitation": is_invitation, "site": public_url(request), "path": request.path}
    page = page.replace("</head>", f"{render_to_string('link_preview.html', context)}</head>", 1)
    return HttpResponse(page, headers={"Content-Security-Policy": policy, "Cache-Control": "no-cache"})


@csrf_exempt
def schema(request: HttpRequest, name: str) -> HttpResponse:
    return _refuse_writes(request) or HttpResponse(document_text(name), "application/json")


@csrf_exempt
def api_docs(request: HttpRequest) -> HttpResponse:
    response = _refuse_writes(request) or render(request, "api_docs.html")
    response["Content-Security-Policy"] = f"{_POLICY}; style-src 'self' 'unsafe-inline'; connect-src 'self'"
    return response


@csrf_exempt
def no_such_route(request: HttpRequest, *_: str) -> HttpResponse:
    detail = f"There is no route {quote(request.path)}. They are listed at /api/v1/docs."
    return problem_response(Refusal("not_found", detail))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem_response(as_refusal(exception))
    return defaults.bad_request(request, exception)


def server_failure(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), DATABASE_DOWN):
        return problem_response(unavailable())
    return (
        problem_response(server_error())
        if request.path.startswith("/api/")
        else defaults.server_error(request)
    )


def _refuse_writes(request: HttpRequest) -> HttpResponse | None:
    if request.method in ("GET", "HEAD"):
        return None
    response = problem_response(Refusal("method_not_allowed", "This route takes GET, HEAD."))
    response["Allow"] = "GET, HEAD"
    return response
