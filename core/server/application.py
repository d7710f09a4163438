"""The ASGI application. Import it once Django is set up."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter

from core import background
from core.outages.front import clients, reply_to_check
from core.server.access_log import logged
from core.server.handler import LaneHandler
from core.server.proxies import apply_forwarded_headers
from core.sockets.routes import socket_patterns

_router = ProtocolTypeRouter({"http": LaneHandler(), "websocket": URLRouter(socket_patterns())})


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so under its own command line the first request starts the jobs.
    background.ensure_started()
    if headers := reply_to_check(scope):
        await send({"type": "http.response.start", "status": 204, "headers": headers})
        await send({"type": "http.response.body"})
        return
    receive = clients.note(scope, receive)
    await logged(_router, apply_forwarded_headers(scope), receive, send)
