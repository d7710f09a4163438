"""One line for each request, and for each socket as it closes. Never a header, query or body."""

import logging
import time
from typing import Any
from urllib.parse import quote

_LONGEST_PATH = 200
_NORMAL_CLOSE = 1000

logger = logging.getLogger(__name__)


async def logged(application: Any, scope: dict[str, Any], receive: Any, send: Any) -> None:
    started = time.perf_counter()
    status = _NORMAL_CLOSE if scope["type"] == "websocket" else 0

    async def noting_status(message: dict[str, Any]) -> None:
        nonlocal status
        status = message.get("status") or message.get("code") or status
        await send(message)

    try:
        await application(scope, receive, noting_status)
    finally:
        log_request(scope, status, time.perf_counter() - started)


def log_request(scope: dict[str, Any], status: int, seconds: float) -> None:
    fields = {
        "client": (scope.get("client") or ["-"])[0],
        "method": quote(scope.get("method", "SOCKET")),
        "path": quote(scope["path"][:_LONGEST_PATH], errors="replace"),
        "status": status,
        "ms": round(seconds * 1000, 1),
    }
    logger.info("%(client)s %(method)s %(path)s %(status)d %(ms).1f ms", fields, extra={"fields": fields})
