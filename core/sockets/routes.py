"""The kinds of socket, for both the router and the AsyncAPI document."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.urls import re_path

from core.sockets.consumer import Consumer
from mastermind.inputs import Body


@dataclass(frozen=True)
class SocketRoute:
    name: str
    address: str  # As AsyncAPI writes it: /ws/v1/rooms/{code}.
    consumer: type[Consumer]
    client_frames: Mapping[str, type[Body]]
    server_frames: Sequence[Any]
    operation_ids: tuple[str, str]  # From the client, and from the server.
    parameters: Mapping[str, str] = field(default_factory=dict)  # Their descriptions.


SOCKET_ROUTES: list[SocketRoute] = []


def socket_patterns() -> list[Any]:
    consumers = {_pattern(route.address): route.consumer for route in SOCKET_ROUTES} | {"": Consumer}
    return [re_path(pattern, consumer.as_asgi()) for pattern, consumer in consumers.items()]  # type: ignore[arg-type]


def _pattern(address: str) -> str:
    return "^" + re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", address[1:]) + r"/?\Z"
