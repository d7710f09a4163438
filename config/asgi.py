import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from config.server.access_log import logged  # noqa: E402
from config.server.handler import LaneHandler  # noqa: E402
from config.server.proxies import as_client_sent_it  # noqa: E402
from rooms.live import duties  # noqa: E402
from rooms.live.consumer import Consumer, RoomConsumer  # noqa: E402

_sockets: list[Any] = [
    re_path(r"^ws/v1/rooms/(?P<code>[^/]+)/?\Z", RoomConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", Consumer.as_asgi()),  # type: ignore[arg-type]
]
_router = ProtocolTypeRouter({"http": LaneHandler(), "websocket": URLRouter(_sockets)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so under its own command line the first request starts the duties.
    duties.ensure_started()
    await logged(_router, as_client_sent_it(scope), receive, send)
