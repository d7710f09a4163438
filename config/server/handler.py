"""Runs each request in one hop to a worker thread.

Django's own ASGI handler starts a thread for every request and crosses to it once for each middleware.
That costs more than a guess does, and puts no bound on database connections.
"""

from collections.abc import Callable
from typing import IO, Any, TypeVar

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from config import health
from games.api.problems import problem_response, unavailable
from games.runtime import lanes
from games.runtime.arrivals import arrival
from mastermind.refusal import Refusal

T = TypeVar("T")
Reply = tuple[int, list[tuple[bytes, bytes]], bytes]


class LaneHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        try:
            status, headers, content = await self._dispatch(scope, body)
        except (*lanes.DATABASE_DOWN, TimeoutError):
            status, headers, content = refusal_reply(unavailable())
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    async def _dispatch(self, scope: Any, body: IO[bytes]) -> Reply:
        path = scope["path"].rstrip("/")
        # Probes skip the middleware, since a load balancer sends whatever Host it knows a process by.
        if path == "/healthz":
            return _probe(health.healthz)  # It must not queue behind a stuck database.
        if path == "/readyz":
            return await lanes.REQUESTS.run(_as_request, _probe, health.readyz)
        if not path.startswith("/api/"):
            return await lanes.PAGES.run(self._respond, scope, body)
        if path.endswith("/review"):
            # That lane may keep a request for long, which is no way to learn of an outage.
            await lanes.REQUESTS.run(_as_request, health.ping_database)
            return await lanes.REVIEWS.run(self._respond, scope, body)
        with arrival() as arrived:
            return await lanes.REQUESTS.run(self._respond, scope, body, arrived)

    def _respond(self, scope: Any, body: IO[bytes], arrived: int | None = None) -> Reply:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, response = self.create_request(scope, body)
        except (ValueError, LookupError):
            return refusal_reply(Refusal("invalid_request", "The Content-Type header cannot be read."))
        if request is not None:
            request.arrived = arrived  # type: ignore[attr-defined]
            response = self.get_response(request)
        assert response is not None
        try:
            return _reply(response)
        finally:
            response.close()
            body.close()


def _as_request(work: Callable[..., T], *args: object) -> T:
    """Gives the connection back afterwards, as the end of a request does."""
    try:
        return work(*args)
    finally:
        close_old_connections()


def _probe(view: Callable[[HttpRequest], HttpResponse]) -> Reply:
    response = view(HttpRequest())
    response["Content-Length"] = len(response.content)
    return _reply(response)


def refusal_reply(refusal: Refusal) -> Reply:
    """For a refusal that never passes through the middleware."""
    response = problem_response(refusal)
    response["Content-Length"] = len(response.content)
    response["Access-Control-Allow-Origin"] = "*"
    response["Access-Control-Expose-Headers"] = "retry-after"
    return _reply(response)


def _reply(response: HttpResponseBase) -> Reply:
    headers = [(name.encode("ascii"), value.encode("latin-1")) for name, value in response.items()]
    headers += [
        (b"Set-Cookie", cookie.OutputString().encode("ascii")) for cookie in response.cookies.values()
    ]
    return response.status_code, headers, b"".join(response)
